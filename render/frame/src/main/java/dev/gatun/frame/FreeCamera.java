package dev.gatun.frame;

import dev.gatun.frame.astronomy.SurfaceAxes;
import dev.gatun.frame.extract.DisplayCameras;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A camera that a host flies. Until it is placed, the first frame that uses it puts it where the
 * viewport's display is. Among planets its pose is in axes that follow the dominant body. It
 * belongs to the thread that composes frames.
 */
public final class FreeCamera {
  final Vector3d position = new Vector3d();
  final Quaterniond facing = new Quaterniond();
  final SurfaceAxes axes = new SurfaceAxes();
  double fieldOfViewDegrees = 50;
  double mapHeight;
  boolean placed;

  private final Vector3d step = new Vector3d();

  /** A camera that is not yet placed. */
  public FreeCamera() {}

  /** Puts the camera in the scene's own axes, looking at a point. */
  public FreeCamera place(Vector3dc eye, Vector3dc target) {
    if (!eye.isFinite() || !target.isFinite()) {
      throw new IllegalArgumentException(
          "A camera's points must be finite, not " + eye + " and " + target + ".");
    }
    DisplayCameras.lookAlong(target.sub(eye, step), facing);
    position.set(eye);
    axes.reset();
    placed = true;
    return this;
  }

  /** Makes the next frame place the camera at its display again. */
  public void unplace() {
    placed = false;
  }

  /**
   * Projects in parallel, showing this many units from bottom to top, or with perspective if it is
   * 0.
   */
  public FreeCamera parallel(double height) {
    if (!(height >= 0) || Double.isInfinite(height)) {
      throw new IllegalArgumentException(
          "The height in view must be finite and 0 or more, not " + height + ".");
    }
    mapHeight = height;
    return this;
  }

  /** The height that {@link #parallel} set. */
  public double parallelHeight() {
    return mapHeight;
  }

  /** Moves along the camera's own axes. */
  public void move(double right, double up, double forward) {
    position.add(facing.transform(right, up, -forward, step));
  }

  /** Turns left about the axes' up, and tilts up, by radians. */
  public void look(double left, double up) {
    facing.rotateLocalY(left).rotateX(up).normalize();
  }

  /** Applies {@link FrameOutputs#rebaseRotation}, so that the picture does not jump. */
  public void turn(Quaterniondc rebaseRotation) {
    facing.premul(rebaseRotation).normalize();
  }

  /** Takes a share, from 0 to 1, of the roll away, which a rebase may have left. */
  public void level(double share) {
    facing.transformInverse(0, 1, 0, step);
    facing.rotateZ(-Math.atan2(step.x, step.y) * share * (step.x * step.x + step.y * step.y));
  }

  /** Where the camera is, in its axes. */
  public Vector3dc position() {
    return position;
  }

  /** How it is turned in its axes. It looks along its own -Z. */
  public Quaterniondc facing() {
    return facing;
  }
}
