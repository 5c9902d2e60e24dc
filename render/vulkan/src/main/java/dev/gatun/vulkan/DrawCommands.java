package dev.gatun.vulkan;

import static org.lwjgl.vulkan.VK10.VK_INDEX_TYPE_UINT16;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdDrawIndexed;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;

import dev.gatun.frame.Batches;
import dev.gatun.frame.CameraView;
import dev.gatun.frame.Environment;
import dev.gatun.frame.FrameView;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Records a frame's draws: for each camera the meshes, the sky behind them and the billboards; then
 * the overlay.
 */
final class DrawCommands {
  private final Pipelines pipelines;
  private final MeshBuffers meshes;
  private final float[] pushed = new float[Pipelines.PUSHED_FLOATS];
  private final Vector3d air = new Vector3d();

  DrawCommands(Pipelines pipelines, MeshBuffers meshes) {
    this.pipelines = pipelines;
    this.meshes = meshes;
  }

  void drawScene(VkCommandBuffer commands, RenderTarget target, FrameView view, CameraView camera) {
    target.viewport(commands, camera.x(), camera.y(), camera.width(), camera.height());
    pushCamera(commands, camera, view.environment());

    pipelines.bind(commands, Pipelines.Kind.MESH, target.samples);
    Batches instances = view.instances();
    int indices = 0;
    for (int batch = 0; batch < instances.size(); batch++) {
      if (batch == 0 || instances.mesh(batch) != instances.mesh(batch - 1)) {
        indices = meshes.bind(commands, instances.mesh(batch));
      }
      vkCmdDrawIndexed(commands, indices, instances.count(batch), 0, 0, instances.first(batch));
    }

    pipelines.bind(commands, Pipelines.Kind.SKY, target.samples);
    vkCmdDraw(commands, 3, 1, 0, 0);

    pipelines.bind(commands, Pipelines.Kind.BILLBOARD, target.samples);
    Batches billboards = view.billboards();
    for (int batch = 0; batch < billboards.size(); batch++) {
      vkCmdDraw(commands, 4, billboards.count(batch), 0, billboards.first(batch));
    }
  }

  void drawOverlay(VkCommandBuffer commands, RenderTarget target, Overlay overlay, long geometry) {
    target.viewport(commands, 0, 0, target.width, target.height);
    set(0, target.width, target.height, overlay.atlas().width(), overlay.atlas().height());
    vkCmdPushConstants(commands, pipelines.layout, Pipelines.STAGES, 0, pushed);
    pipelines.bind(commands, Pipelines.Kind.OVERLAY, target.samples);
    MeshBuffers.bind(commands, geometry, overlay.vertices().byteSize(), VK_INDEX_TYPE_UINT16);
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
