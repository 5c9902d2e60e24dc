package dev.gatun.frame.extract;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.parts.FieldValues;
import dev.gatun.frame.parts.PlacementParts;
import dev.gatun.frame.parts.SourceParts;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two states that a frame lies between: the live one, and a retained one that is read in place.
 */
public final class BlendedStates {
  final WorldView world;
  final StateReader live;

  private final Simulation simulation;
  private final EngineHistory.Cursor cursor;
  private final StateReader retained;
  private long tick = -1;
  private long oldestTick;
  private double fraction;
  private boolean wentBack;
  private boolean timeMoved;

  BlendedStates(Simulation simulation) {
    this.simulation = simulation;
    world = simulation.view();
    live = new StateReader(world);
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

  public WorldView world() {
    return world;
  }

  /** The moment shown, in ticks. */
  public double ticks() {
    return Math.max(0, tick - 1 + fraction);
  }

  long tick() {
    return tick;
  }

  boolean wentBack() {
    return wentBack;
  }

  boolean timeMoved() {
    return timeMoved;
  }

  /** The state before the latest step of a placement. */
  long earlierTick(PlacementParts placement) {
    return tick - Math.floorMod(tick - placement.stepPhase(), placement.stepTicks()) - 1;
  }

  /** How far to go back from the current pose toward the earlier one, from 0 to 1. */
  float lag(PlacementParts placement) {
    long earlier = earlierTick(placement);
    if (fraction >= 1 || earlier < oldestTick) {
      return 0;
    }
    return (float) (1 - ((double) (tick - earlier - 1) + fraction) / placement.stepTicks());
  }

  StateReader earlier(PlacementParts placement) {
    cursor.at(earlierTick(placement));
    return retained;
  }

  /**
   * An entity's location in a state, or 0 if there it was not alive or lacked a field of the
   * placement.
   */
  int find(StateReader state, long entity, PlacementParts placement) {
    int location = state.locate(entity);
    boolean whole =
        location != 0
            && hasAll(state, entity, location, placement.position())
            && hasAll(state, entity, location, placement.rotation())
            && has(state, entity, location, placement.teleports());
    return whole ? location : 0;
  }

  private boolean hasAll(StateReader state, long entity, int location, List<SourceParts> sources) {
    for (int i = 0; i < sources.size(); i++) {
      if (!has(state, entity, location, sources.get(i).field())) {
        return false;
      }
    }
    return true;
  }

  private static boolean has(StateReader state, long entity, int location, @Nullable Field field) {
    return field == null || state.has(entity, location, field);
  }

  double value(StateReader state, long entity, int location, SourceParts source) {
    Field field = source.field();
    return field == null
        ? source.offset()
        : value(source, field, state.bits(entity, location, field));
  }

  double value(SourceParts source, Field field, long bits) {
    return FieldValues.of(field, bits, live.numbers()) * source.factor() + source.offset();
  }
}
