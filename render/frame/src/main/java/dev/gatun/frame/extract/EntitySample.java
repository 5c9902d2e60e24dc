package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.drawing.Placement;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** One entity at a moment: its placement's sources in the two states, and its lag. It is reused. */
final class EntitySample {
  /** The most sources of a placement. */
  static final int SOURCES = InstanceBuffer.SIZE;

  final double[] now = new double[SOURCES];
  final double[] then = new double[SOURCES];
  float lag;
  boolean teleported;

  /** The later state's number: after the moment's, if the entity is not to be shown before. */
  long tick;

  // The two states, and the entity's location in each. They are the same if it is not blended.
  StateReader later;
  StateReader earlier;
  int laterAt;
  int earlierAt;

  private final BlendedStates states;
  private final Vector3d earlierPosition = new Vector3d();
  private final Quaterniond earlierRotation = new Quaterniond();

  EntitySample(BlendedStates states) {
    this.states = states;
    later = states.live;
    earlier = states.live;
  }

  /**
   * Reads an entity, from no state before {@code firstTick}. One that is born after the moment
   * waits where it is born. Returns false if no state from then on has it with these fields.
   */
  boolean take(long entity, Placement placement, DrawnTime moment, long firstTick) {
    tick = Math.max(moment.tick, firstTick) - 1;
    do {
      later = states.at(++tick);
      laterAt = states.find(later, entity, placement);
    } while (laterAt == 0 && tick < states.tick());
    if (laterAt == 0) {
      return false;
    }
    read(later, entity, laterAt, placement, now);
    boolean blends =
        tick == moment.tick
            && moment.blends(placement)
            && moment.earlierTick(placement) >= firstTick;
    earlier = blends ? states.at(moment.earlierTick(placement)) : later;
    earlierAt = blends ? states.find(earlier, entity, placement) : 0;
    teleported = false;
    if (earlierAt != 0) {
      read(earlier, entity, earlierAt, placement, then);
      teleported =
          distance(now, then) > placement.snapDistance()
              || Teleports.marks(placement.teleports(), entity, earlier, earlierAt, later, laterAt)
              || (states.teleports.begin(later, laterAt)
                  && states.teleports.teleported(earlier, laterAt));
    }
    lag = moment.lag(placement);
    if (earlierAt == 0 || teleported) {
      earlier = later;
      earlierAt = laterAt;
      System.arraycopy(now, 0, then, 0, SOURCES);
      lag = 0;
    }
    for (int axis = 0; moment.ahead > 0 && axis < 3; axis++) {
      double further = (now[axis] - then[axis]) * moment.ahead / placement.stepTicks();
      now[axis] += further;
      then[axis] += further;
    }
    return true;
  }

  /** Gives the blended pose, by exact slerp. */
  void pose(Placement placement, Vector3d position, Quaterniond rotation) {
    position.set(now);
    toRotation(placement, now, rotation);
    if (lag > 0) {
      position.lerp(earlierPosition.set(then), lag);
      rotation.slerp(toRotation(placement, then, earlierRotation), lag).normalize();
    }
  }

  /** Gives each source blended by itself, which is near the pose and can be subtracted. */
  void blendInto(Placement placement, double[] sources) {
    align(placement, now, then);
    for (int i = 0; i < placement.sources(); i++) {
      sources[i] = now[i] + (then[i] - now[i]) * lag;
    }
  }

  /** Writes a rotation's sources in the one of their equal forms that is nearest to another's. */
  static void align(Placement placement, double[] near, double[] sources) {
    int q = InstanceBuffer.ROTATION;
    if (placement.rotation().size() == 1) {
      sources[q] -= Math.TAU * Math.rint((sources[q] - near[q]) / Math.TAU);
    } else if (placement.rotation().size() == 4) {
      double dot = 0;
      for (int i = q; i < SOURCES; i++) {
        dot += near[i] * sources[i];
      }
      for (int i = q; dot < 0 && i < SOURCES; i++) {
        sources[i] = -sources[i];
      }
    }
  }

  static double distance(double[] a, double[] b) {
    return Vector3d.distance(a[0], a[1], a[2], b[0], b[1], b[2]);
  }

  private void read(
      StateReader state, long entity, int location, Placement placement, double[] into) {
    for (int i = 0; i < placement.sources(); i++) {
      into[i] = states.value(state, entity, location, placement.source(i));
    }
  }

  private static Quaterniond toRotation(Placement placement, double[] pose, Quaterniond into) {
    return switch (placement.rotation().size()) {
      case 0 -> into.identity();
      case 1 -> into.rotationY(pose[3]);
      // Adding zero turns -0 into 0, so that standing still faces forward.
      case 2 -> into.rotationY(Math.atan2(pose[3], pose[4] + 0.0));
      default ->
          into.set(pose[3], pose[4], pose[5], pose[6]).lengthSquared() > 0
              ? into.normalize()
              : into.identity();
    };
  }
}
