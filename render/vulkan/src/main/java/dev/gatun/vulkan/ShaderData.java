package dev.gatun.vulkan;

import dev.gatun.frame.BoundAssets;
import dev.gatun.frame.Environment;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.Lights;
import dev.gatun.frame.Quality;
import dev.gatun.frame.asset.Material;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.joml.Quaterniondc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Writes materials and the environment as {@code common.glsl} lays them out: in groups of four
 * floats.
 */
final class ShaderData {
  static final long ENVIRONMENT_BYTES = 16L * (6 + 2 * Quality.ULTRA.maxLights());

  private final Vector3f colour = new Vector3f();
  private MemorySegment target = MemorySegment.NULL;
  private long written;
  private @Nullable BoundAssets assets;
  private long materialRevision;

  static long materialBytes(BoundAssets assets) {
    return 32L * assets.materialCount();
  }

  /**
   * Skips materials that have not changed, so pass the same memory each time unless it had to grow.
   */
  void writeMaterials(BoundAssets current, MemorySegment memory) {
    if (current.equals(assets) && current.materialRevision() == materialRevision) {
      return;
    }
    assets = current;
    materialRevision = current.materialRevision();
    begin(memory);
    for (int number = 0; number < current.materialCount(); number++) {
      Material material = current.material(number);
      put(Material.linear(material.colour(), colour), material.glow());
      put(material.roughness(), material.hollow(), 0, 0);
    }
  }

  void writeEnvironment(FrameView view, MemorySegment memory) {
    Environment environment = view.environment();
    Lights lights = view.lights();
    begin(memory);
    put(colour.set(environment.sunDirection()), view.settings().exposure());
    put(environment.sun(), lights.size());
    put(environment.ambient(), environment.quality().skySamples());
    put(environment.zenith(), environment.hasStars() ? 1 : 0);
    put(environment.horizon(), environment.planetMaterial());
    Quaterniondc stars = environment.starRotation();
    put(stars.x(), stars.y(), stars.z(), stars.w());
    for (int light = 0; light < lights.size(); light++) {
      Material material = view.assets().material(lights.material(light));
      put(
          lights.position(light, 0),
          lights.position(light, 1),
          lights.position(light, 2),
          lights.range(light));
      put(Material.linear(material.colour(), colour).mul((float) material.glow()), 0);
    }
  }

  private void begin(MemorySegment memory) {
    target = memory;
    written = 0;
  }

  private void put(Vector3fc first, double last) {
    put(first.x(), first.y(), first.z(), last);
  }

  private void put(double x, double y, double z, double w) {
    target.setAtIndex(ValueLayout.JAVA_FLOAT, written++, (float) x);
    target.setAtIndex(ValueLayout.JAVA_FLOAT, written++, (float) y);
    target.setAtIndex(ValueLayout.JAVA_FLOAT, written++, (float) z);
    target.setAtIndex(ValueLayout.JAVA_FLOAT, written++, (float) w);
  }
}
