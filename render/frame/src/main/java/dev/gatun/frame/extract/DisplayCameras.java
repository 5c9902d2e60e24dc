package dev.gatun.frame.extract;

import dev.gatun.frame.drawing.CameraRig;
import dev.gatun.frame.parts.DrawingContents;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Which displays exist in this state, and their blended poses. */
public final class DisplayCameras {
  private static final CameraRig FALLBACK = new CameraRig();

  private final DrawingContents drawing;
  private final BlendedStates states;
  private final Vector3d position = new Vector3d();
  private final Quaterniond rotation = new Quaterniond();
  private final Vector3d ahead = new Vector3d();

  DisplayCameras(DrawingContents drawing, BlendedStates states) {
    this.drawing = drawing;
    this.states = states;
  }

  /** One bit for each display that exists. */
  public int existing() {
    int bits = 0;
    for (int display = 0; display < drawing.cameras.length; display++) {
      CameraRig rig = drawing.cameras[display];
      bits |= rig != null && findSubject(rig) ? 1 << display : 0;
    }
    return bits;
  }

  /**
   * Gives the pose of a display, and returns its field of view in degrees. For display -1, the view
   * is from above and in front of the origin.
   */
  public double pose(int display, Vector3d eye, Quaterniond facing) {
    CameraRig rig = display < 0 ? FALLBACK : Objects.requireNonNull(drawing.cameras[display]);
    findSubject(rig);
    rig.target().sub(rig.eye(), ahead);
    lookAlong(ahead, facing).premul(rotation);
    rotation.transform(rig.eye(), eye).add(position);
    return rig.fieldOfViewDegrees();
  }

  /**
   * The facing, with no roll, of a camera that looks along a direction. Straight down, -Z is up the
   * screen.
   */
  public static Quaterniond lookAlong(Vector3d ahead, Quaterniond facing) {
    double level = Math.sqrt(ahead.x * ahead.x + ahead.z * ahead.z);
    return facing
        .rotationY(level > 0 ? Math.atan2(-ahead.x, -ahead.z) : 0)
        .rotateX(Math.atan2(ahead.y, level));
  }

  private boolean findSubject(CameraRig rig) {
    CameraRig.Subject subject = rig.subject();
    position.zero();
    rotation.identity();
    return subject == null
        || states.blend(
            subject.entity().applyAsLong(states.world), subject.placement(), position, rotation);
  }
}
