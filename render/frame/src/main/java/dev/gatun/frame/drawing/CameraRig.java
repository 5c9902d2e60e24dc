package dev.gatun.frame.drawing;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Ranges;
import java.util.List;
import java.util.function.ToLongFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The camera of one display. It is no part of the simulation, so controls may move it in any frame,
 * on the thread that composes. Its two points are in the scene's axes, or relative to the entity
 * that it follows, and must be finite.
 */
public final class CameraRig {
  /**
   * Whom a camera follows. The display is gone while there is no such entity.
   *
   * @param entity finds the entity, or {@code Entity.NONE}
   * @param placement where that entity is, and, if it has a rotation, how the camera turns with it
   */
  public record Subject(ToLongFunction<WorldView> entity, Placement placement) {}

  private final Vector3d eye = new Vector3d(0, 20, 30);
  private final Vector3d target = new Vector3d();
  private double fieldOfViewDegrees = 50;
  private @Nullable Subject subject;

  /**
   * A camera above and in front of the origin. A display gets its own from {@link Drawing#camera}.
   */
  public CameraRig() {}

  /** Sets where the camera stands. */
  public CameraRig from(double x, double y, double z) {
    return set(eye, x, y, z);
  }

  /** Sets what it looks at. */
  public CameraRig lookAt(double x, double y, double z) {
    return set(target, x, y, z);
  }

  /** Sets the vertical field of view, from 1 to 170 degrees. The default is 50. */
  public CameraRig fieldOfView(double degrees) {
    fieldOfViewDegrees = Ranges.require("A field of view, in degrees,", degrees, 1, 170);
    return this;
  }

  /**
   * Makes the camera move with an entity, blended as that entity is. The display is gone while
   * {@code entity} gives {@code Entity.NONE}. A placement with a rotation turns the camera too.
   */
  public CameraRig follow(ToLongFunction<WorldView> entity, Placement placement) {
    subject = new Subject(entity, placement);
    return this;
  }

  /** Makes the camera follow nobody. */
  public CameraRig standStill() {
    subject = null;
    return this;
  }

  /** Where the camera stands. */
  public Vector3dc eye() {
    return eye;
  }

  /** What it looks at. */
  public Vector3dc target() {
    return target;
  }

  /** The vertical field of view, in degrees. */
  public double fieldOfViewDegrees() {
    return fieldOfViewDegrees;
  }

  /** Whom it follows, or null. */
  public @Nullable Subject subject() {
    return subject;
  }

  private CameraRig set(Vector3d point, double x, double y, double z) {
    if (!Double.isFinite(x + y + z)) {
      throw new IllegalArgumentException(
          "A camera's points must be finite, not " + List.of(x, y, z) + ".");
    }
    point.set(x, y, z);
    return this;
  }
}
