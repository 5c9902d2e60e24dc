package dev.gatun.vulkan;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_INDEX_TYPE_UINT32;
import static org.lwjgl.vulkan.VK10.vkCmdBindIndexBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdBindVertexBuffers;

import dev.gatun.frame.BoundAssets;
import dev.gatun.frame.asset.Mesh;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;

/** The GPU's copy of each mesh, by its number in the frame's assets. Each is uploaded once. */
final class MeshBuffers {
  private record Uploaded(Mesh mesh, MappedBuffer buffer, long indexOffset, int indexCount) {}

  private final Gpu gpu;
  private final List<Uploaded> uploaded = new ArrayList<>();

  MeshBuffers(Gpu gpu) {
    this.gpu = gpu;
    gpu.onClose(() -> uploaded.forEach(mesh -> mesh.buffer.close()));
  }

  void update(BoundAssets assets) {
    for (int number = 0; number < assets.meshCount(); number++) {
      Mesh mesh = assets.mesh(number);
      if (number == uploaded.size()) {
        uploaded.add(upload(mesh));
      } else if (!uploaded.get(number).mesh.equals(mesh)) {
        Uploaded old = uploaded.set(number, upload(mesh));
        gpu.waitUntilIdle();
        old.buffer.close();
      }
    }
  }

  private Uploaded upload(Mesh mesh) {
    FloatBuffer vertices = mesh.vertices();
    IntBuffer indices = mesh.indices();
    long indexOffset = (long) Float.BYTES * vertices.remaining();
    MappedBuffer buffer =
        new MappedBuffer(
            gpu,
            indexOffset + (long) Integer.BYTES * indices.remaining(),
            VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    ByteBuffer bytes = buffer.memory.asByteBuffer().order(ByteOrder.nativeOrder());
    bytes.asFloatBuffer().put(vertices);
    bytes.position((int) indexOffset).asIntBuffer().put(indices);
    return new Uploaded(mesh, buffer, indexOffset, indices.capacity());
  }

  /** Returns the number of the mesh's indices. */
  int bind(VkCommandBuffer commands, int number) {
    Uploaded mesh = uploaded.get(number);
    bind(commands, mesh.buffer.handle, mesh.indexOffset, VK_INDEX_TYPE_UINT32);
    return mesh.indexCount;
  }

  static void bind(VkCommandBuffer commands, long buffer, long indexOffset, int indexType) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdBindVertexBuffers(commands, 0, stack.longs(buffer), stack.longs(0));
    }
    vkCmdBindIndexBuffer(commands, buffer, indexOffset, indexType);
  }
}
