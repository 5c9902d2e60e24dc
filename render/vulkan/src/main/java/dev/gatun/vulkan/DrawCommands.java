package dev.gatun.vulkan;

import static org.lwjgl.vulkan.VK10.VK_INDEX_TYPE_UINT16;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdDrawIndexed;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;

import dev.gatun.frame.Batches;
import dev.gatun.frame.CameraView;
import dev.gatun.frame.Environment;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Surface;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Records a frame's draws: for each camera the meshes, the sky behind them and the billboards; then
 * the overlay.
 */
final class DrawCommands {
  private final Pipelines pipelines;
  private final MeshBuffers meshes;
  private final float[] pushed = new float[Pipelines.PUSHED_FLOATS];
  private final long[] textureSet = {0};
  private final Vector3d air = new Vector3d();

  DrawCommands(Pipelines pipelines, MeshBuffers meshes) {
    this.pipelines = pipelines;
    this.meshes = meshes;
  }

  void drawScene(VkCommandBuffer commands, RenderTarget target, FrameView view, CameraView camera) {
    target.viewport(commands, camera.x(), camera.y(), camera.width(), camera.height());
    pushCamera(commands, camera, view.environment());

    Batches instances = view.instances();
    for (int first = 0, end = 0; first < instances.size(); first = end) {
      while (end < instances.size() && instances.mesh(end) == instances.mesh(first)) {
        end++;
      }
      drawMesh(commands, target, instances, first, end);
    }

    pipelines.bind(commands, Pipelines.Kind.SKY, target.samples);
    vkCmdDraw(commands, 3, 1, 0, 0);

    pipelines.bind(commands, Pipelines.Kind.BILLBOARD, target.samples);
    Batches billboards = view.billboards();
    for (int batch = 0; batch < billboards.size(); batch++) {
      vkCmdDraw(commands, 4, billboards.count(batch), 0, billboards.first(batch));
    }
  }

  /** Draws a run of batches that share their mesh, one part after another. */
  private void drawMesh(
      VkCommandBuffer commands, RenderTarget target, Batches instances, int first, int end) {
    MeshBuffers.Uploaded mesh = meshes.bind(commands, instances.mesh(first));
    for (int number = 0; number < mesh.mesh().parts().size(); number++) {
      Mesh.Part part = mesh.mesh().parts().get(number);
      Surface surface = part.surface();
      boolean textured = surface.texture() != null;
      pipelines.bind(
          commands, textured ? Pipelines.Kind.TEXTURED : Pipelines.Kind.MESH, target.samples);
      VK13.vkCmdSetCullMode(
          commands, surface.doubleSided() ? VK10.VK_CULL_MODE_NONE : VK10.VK_CULL_MODE_BACK_BIT);
      set(16, surface.alphaCutoff(), surface.unlit() ? 1 : 0, 0, 0);
      vkCmdPushConstants(commands, pipelines.layout, Pipelines.STAGES, 0, pushed);
      if (textured) {
        textureSet[0] = mesh.textures().set(number);
        VK10.vkCmdBindDescriptorSets(
            commands, VK10.VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines.layout, 1, textureSet, null);
      }
      for (int batch = first; batch < end; batch++) {
        vkCmdDrawIndexed(
            commands,
            part.indexCount(),
            instances.count(batch),
            part.firstIndex(),
            0,
            instances.first(batch));
      }
    }
  }

  void drawOverlay(VkCommandBuffer commands, RenderTarget target, Overlay overlay, long geometry) {
    target.viewport(commands, 0, 0, target.width, target.height);
    set(0, target.width, target.height, overlay.atlas().width(), overlay.atlas().height());
    vkCmdPushConstants(commands, pipelines.layout, Pipelines.STAGES, 0, pushed);
    pipelines.bind(commands, Pipelines.Kind.OVERLAY, target.samples);
    MeshBuffers.bind(commands, geometry, 0, overlay.vertices().byteSize(), VK_INDEX_TYPE_UINT16);
    int first = 0;
    for (Overlay.Draw draw : overlay.draws()) {
      target.clip(commands, draw.x(), draw.y(), draw.width(), draw.height());
      vkCmdDrawIndexed(commands, draw.indexCount(), 1, first, 0, 0);
      first += draw.indexCount();
    }
  }

  private void pushCamera(VkCommandBuffer commands, CameraView camera, Environment environment) {
    Vector3dc position = camera.position();
    Quaterniondc facing = camera.facing();
    double radius = environment.airHeight() > 0 ? environment.airRadius() : 1;
    position.sub(environment.airCentre(), air).div(radius);
    set(0, position.x(), position.y(), position.z(), camera.isParallel() ? 1 : 0);
    set(4, facing.x(), facing.y(), facing.z(), facing.w());
    set(8, camera.halfWidth(), camera.halfHeight(), camera.height(), radius);
    set(12, air.x, air.y, air.z, environment.airHeight() / radius);
    vkCmdPushConstants(commands, pipelines.layout, Pipelines.STAGES, 0, pushed);
  }

  private void set(int at, double x, double y, double z, double w) {
    pushed[at] = (float) x;
    pushed[at + 1] = (float) y;
    pushed[at + 2] = (float) z;
    pushed[at + 3] = (float) w;
  }
}
