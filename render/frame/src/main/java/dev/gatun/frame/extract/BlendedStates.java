package dev.gatun.frame.extract;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.parts.FieldValues;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The two states that a frame lies between: the live one, and a retained one that is read in place.
 */
public final class BlendedStates {
  public final WorldView world;
  final StateReader live;
  final Teleports teleports;

  private final Simulation simulation;
  private final EngineHistory.Cursor cursor;
  private final StateReader retained;
  private final double[] pose = new double[InstanceBuffer.SIZE];
  private final Vector3d earlierPosition = new Vector3d();
  private final Quaterniond earlierRotation = new Quaterniond();
  private long tick = -1;
  private long oldestTick;
  private double fraction;
  private boolean wentBack;
  private boolean timeMoved;

  BlendedStates(Simulation simulation, List<Layer> layers) {
    this.simulation = simulation;
    world = simulation.view();
    live = new StateReader(world);
    teleports = new Teleports(world, live, layers);
    cursor = EngineHistory.of(simulation).newCursor();
    retained = new StateReader(cursor.at(simulation.tick()));
  }

  /**
   * Aims at the present. A fraction of 1 shows the current state exactly, whatever a layer's step.
   */
  void update(double nextFraction) {
    live.requireOpen();
    long now = simulation.tick();
    wentBack = now < tick;
    timeMoved = now != tick || nextFraction != fraction;
    tick = now;
    fraction = nextFraction;
    oldestTick = simulation.history().oldestTick();
  }

  /** The moment shown, in ticks. */
  public double ticks() {
    return Math.max(0, tick - 1 + fraction);
  }

  /** The number of the current state, as of the latest frame. */
  public long tick() {
    return tick;
  }

  boolean wentBack() {
    return wentBack;
  }

  boolean timeMoved() {
    return timeMoved;
  }

  /** The state before the latest step of a placement. */
  long earlierTick(Placement placement) {
    return tick - Math.floorMod(tick - placement.stepPhase(), placement.stepTicks()) - 1;
  }

  /** How far to go back from the current pose toward the earlier one, from 0 to 1. */
  float lag(Placement placement) {
    long earlier = earlierTick(placement);
    if (fraction >= 1 || earlier < oldestTick) {
      return 0;
    }
    return (float) (1 - ((double) (tick - earlier - 1) + fraction) / placement.stepTicks());
  }

  StateReader earlier(Placement placement) {
    cursor.at(earlierTick(placement));
    return retained;
  }

  /**
   * Gives one entity's pose in this frame, in doubles and by exact slerp: for cameras, painters and
   * picking. Returns false if the entity is not alive or lacks the fields.
   */
  public boolean blend(long entity, Placement placement, Vector3d position, Quaterniond rotation) {
    int location = find(live, entity, placement);
    if (location == 0) {
      return false;
    }
    readPose(live, entity, location, placement, position, rotation);
    float lag = lag(placement);
    int before = lag > 0 ? findEarlier(earlier(placement), entity, location, placement) : 0;
    if (before != 0 && !(teleports.begin(location) && teleports.teleported(retained, location))) {
      readPose(retained, entity, before, placement, earlierPosition, earlierRotation);
      if (earlierPosition.distance(position) <= placement.snapDistance()) {
        position.lerp(earlierPosition, lag);
        rotation.slerp(earlierRotation, lag).normalize();
      }
    }
    return true;
  }

  private void readPose(
      StateReader state,
      long entity,
      int location,
      Placement placement,
      Vector3d position,
      Quaterniond rotation) {
    for (int i = 0; i < placement.sources(); i++) {
      pose[i] = value(state, entity, location, placement.source(i));
    }
    position.set(pose);
    switch (placement.rotation().size()) {
      case 0 -> rotation.identity();
      case 1 -> rotation.rotationY(pose[3]);
      // Adding zero turns -0 into 0, so that standing still faces forward.
      case 2 -> rotation.rotationY(Math.atan2(pose[3], pose[4] + 0.0));
      default -> {
        if (rotation.set(pose[3], pose[4], pose[5], pose[6]).lengthSquared() > 0) {
          rotation.normalize();
        } else {
          rotation.identity();
        }
      }
    }
  }

  /**
   * The earlier location of an entity that is now at {@code location}, or 0 if it is new or has
   * teleported.
   */
  int findEarlier(StateReader earlier, long entity, int location, Placement placement) {
    int before = find(earlier, entity, placement);
    Field teleports = placement.teleports();
    boolean teleported =
        before != 0
            && teleports != null
            && earlier.bits(entity, before, teleports) != live.bits(entity, location, teleports);
    return teleported ? 0 : before;
  }

  /**
   * An entity's location in a state, or 0 if there it was not alive or lacked a field of the
   * placement.
   */
  int find(StateReader state, long entity, Placement placement) {
    int location = state.locate(entity);
    boolean whole = location != 0 && has(state, entity, location, placement.teleports());
    for (int i = 0; whole && i < placement.sources(); i++) {
      whole = has(state, entity, location, placement.source(i).field());
    }
    return whole ? location : 0;
  }

  private static boolean has(StateReader state, long entity, int location, @Nullable Field field) {
    return field == null || state.has(entity, location, field);
  }

  double value(StateReader state, long entity, int location, Source source) {
    Field field = source.field();
    return field == null
        ? source.offset()
        : value(source, field, state.bits(entity, location, field));
  }

  double value(Source source, Field field, long bits) {
    return FieldValues.of(field, bits, live.numbers()) * source.factor() + source.offset();
  }
}
