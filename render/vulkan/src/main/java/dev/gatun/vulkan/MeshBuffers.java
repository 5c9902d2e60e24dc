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
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;

/** The GPU's copy of each mesh, by its number in the frame's assets. Each is uploaded once. */
final class MeshBuffers {
  /** The buffer holds the vertices, then their texture coordinates, and then the indices. */
  record Uploaded(
      Mesh mesh,
      MeshTextures textures,
      MappedBuffer buffer,
      long texCoordOffset,
      long indexOffset) {
    void close() {
      textures.close();
      buffer.close();
    }
  }

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final List<Uploaded> uploaded = new ArrayList<>();

  MeshBuffers(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    gpu.onClose(() -> uploaded.forEach(Uploaded::close));
  }

  /** Textures are uploaded by the commands of {@code slot}, which must be idle. */
  void update(BoundAssets assets, FrameSlot slot) {
    for (int number = 0; number < assets.meshCount(); number++) {
      Mesh mesh = assets.mesh(number);
      if (number == uploaded.size()) {
        uploaded.add(upload(mesh, slot));
      } else if (!uploaded.get(number).mesh.equals(mesh)) {
        Uploaded old = uploaded.set(number, upload(mesh, slot));
        gpu.waitUntilIdle();
        old.close();
      }
    }
  }

  private Uploaded upload(Mesh mesh, FrameSlot slot) {
    long texCoordOffset = (long) Float.BYTES * mesh.vertices().remaining();
    long indexOffset = texCoordOffset + (long) Float.BYTES * mesh.texCoords().remaining();
    MappedBuffer buffer =
        new MappedBuffer(
            gpu,
            indexOffset + (long) Integer.BYTES * mesh.indices().remaining(),
            VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    ByteBuffer bytes = buffer.memory.asByteBuffer().order(ByteOrder.nativeOrder());
    bytes.asFloatBuffer().put(mesh.vertices()).put(mesh.texCoords());
    bytes.position((int) indexOffset).asIntBuffer().put(mesh.indices());
    try {
      MeshTextures textures = new MeshTextures(gpu, pipelines, mesh, slot);
      return new Uploaded(mesh, textures, buffer, texCoordOffset, indexOffset);
    } catch (RuntimeException failure) {
      buffer.close();
      throw failure;
    }
  }

  Uploaded bind(VkCommandBuffer commands, int number) {
    Uploaded mesh = uploaded.get(number);
    bind(commands, mesh.buffer.handle, mesh.texCoordOffset, mesh.indexOffset, VK_INDEX_TYPE_UINT32);
    return mesh;
  }

  static void bind(
      VkCommandBuffer commands, long buffer, long texCoordOffset, long indexOffset, int indexType) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdBindVertexBuffers(
          commands, 0, stack.longs(buffer, buffer), stack.longs(0, texCoordOffset));
    }
    vkCmdBindIndexBuffer(commands, buffer, indexOffset, indexType);
  }
}
