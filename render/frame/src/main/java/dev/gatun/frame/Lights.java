package dev.gatun.frame;

import java.util.Objects;
import org.joml.Vector3dc;

/**
 * The point lights that the budget allows, those that reach nearest to the leading camera first. It
 * belongs to the thread that has its {@link FrameView}.
 */
public final class Lights {
  private static final int MOST = Quality.ULTRA.maxLights();

  private final int[] instances = new int[MOST];
  private final double[] gaps = new double[MOST];

  // Copies, since the next frame may be composed while this one is drawn.
  private final float[] positions = new float[3 * MOST];
  private final float[] ranges = new float[MOST];
  private final int[] materials = new int[MOST];
  private int size;

  Lights() {}

  void select(Batches all, InstanceBuffer from, Vector3dc camera, int limit) {
    size = 0;
    for (int batch = 0; batch < all.size(); batch++) {
      for (int light = all.first(batch); light < all.first(batch) + all.count(batch); light++) {
        double gap =
            camera.distance(from.get(light, 0), from.get(light, 1), from.get(light, 2))
                - from.get(light, InstanceBuffer.SIZE);
        if ((size < limit || gap < gaps[size - 1]) && from.material(light) >= 0) {
          size = Math.min(limit, size + 1);
          int at = size - 1;
          for (; at > 0 && gaps[at - 1] > gap; at--) {
            gaps[at] = gaps[at - 1];
            instances[at] = instances[at - 1];
          }
          gaps[at] = gap;
          instances[at] = light;
        }
      }
    }
    for (int light = 0; light < size; light++) {
      for (int axis = 0; axis < 3; axis++) {
        positions[3 * light + axis] = from.get(instances[light], InstanceBuffer.POSITION + axis);
      }
      ranges[light] = from.get(instances[light], InstanceBuffer.SIZE);
      materials[light] = from.material(instances[light]);
    }
  }

  /** The number of lights. */
  public int size() {
    return size;
  }

  /** A light's x, y or z, for an axis of 0, 1 or 2. */
  public float position(int light, int axis) {
    return positions[3 * Objects.checkIndex(light, size) + Objects.checkIndex(axis, 3)];
  }

  /** The distance at which a light has faded to nothing. */
  public float range(int light) {
    return ranges[Objects.checkIndex(light, size)];
  }

  /** The number of the material whose colour and glow a light has. */
  public int material(int light) {
    return materials[Objects.checkIndex(light, size)];
  }
}
