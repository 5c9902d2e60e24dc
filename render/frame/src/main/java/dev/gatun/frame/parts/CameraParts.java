package dev.gatun.frame.parts;

import dev.gatun.ecs.WorldView;
import dev.gatun.frame.drawing.CameraRig;
import dev.gatun.frame.drawing.Placement;
import java.util.List;
import java.util.function.ToLongFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A display's camera, with the settings that a frame reads. */
public final class CameraParts implements CameraRig {
  /**
   * Whom a camera follows. The display is gone while there is no such entity.
   *
   * @param entity finds the entity, or {@code Entity.NONE}
   * @param placement where that entity is, and, if it has a rotation, how the camera turns with it
   */
  public record Subject(ToLongFunction<WorldView> entity, PlacementParts placement) {}

  private final Vector3d eye = new Vector3d(0, 20, 30);
  private final Vector3d target = new Vector3d();
  private double fieldOfViewDegrees = 50;
  private @Nullable Subject subject;

  @Override
  public CameraRig from(double x, double y, double z) {
    return set(eye, x, y, z);
  }

  @Override
  public CameraRig lookAt(double x, double y, double z) {
    return set(target, x, y, z);
  }

  @Override
  public CameraRig fieldOfView(double degrees) {
    if (!(degrees >= 1 && degrees <= 170)) {
      throw new IllegalArgumentException(
          "A field of view must be 1 to 170 degrees, not " + degrees + ".");
    }
    fieldOfViewDegrees = degrees;
    return this;
  }

  @Override
  public CameraRig follow(ToLongFunction<WorldView> entity, Placement placement) {
    subject = new Subject(entity, (PlacementParts) placement);
    return this;
  }

  @Override
  public CameraRig standStill() {
    subject = null;
    return this;
  }

  @Override
  public Vector3dc eye() {
    return eye;
  }

  @Override
  public Vector3dc target() {
    return target;
  }

  @Override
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
