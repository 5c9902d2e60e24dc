package dev.gatun.frame.extract;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The states that a frame lies between: the live one, and a retained one that is read in place.
 * With prediction areas, the entities outside lie between two earlier ones.
 */
public final class BlendedStates {
  /** A reader of one retained state at a time. */
  private record Retained(EngineHistory.Cursor cursor, StateReader reader) {}

  public final WorldView world;
  final StateReader live;
  final Teleports teleports;
  final DrawnTime moment = new DrawnTime();
  final AreaPicture areas;
  final EntitySample sample;

  private final Simulation simulation;

  /** One without areas. With them, one for each retained state, by its number modulo the size. */
  private final List<Retained> retained = new ArrayList<>();

  private boolean wentBack;
  private boolean timeMoved;
  private long areasVersion;

  BlendedStates(Simulation simulation, List<Layer> layers) {
    this.simulation = simulation;
    world = simulation.view();
    live = new StateReader(world);
    teleports = new Teleports(world, live, layers);
    areas = EngineHistory.of(simulation).shared(AreaPicture.class, AreaPicture::new);
    sample = new EntitySample(this);
  }

  /**
   * Aims at the present. A fraction of 1 shows the current state exactly, whatever a layer's step.
   */
  void update(double fraction) {
    live.requireOpen();
    long now = simulation.tick();
    long oldest = simulation.history().oldestTick();
    wentBack = now < moment.tick;
    timeMoved = now != moment.tick || fraction != moment.fraction;
    moment.set(now, fraction, oldest);
    areas.update(this, oldest);
    // Sides can change while time stands still.
    timeMoved |= areas.isActive && areas.version != areasVersion;
    areasVersion = areas.version;
    while (retained.size() < (areas.isActive ? now - oldest + 1 : 1)) {
      EngineHistory.Cursor cursor = EngineHistory.of(simulation).newCursor();
      retained.add(new Retained(cursor, new StateReader(cursor.at(now))));
    }
  }

  /** The moment shown, in ticks. */
  public double ticks() {
    return moment.ticks();
  }

  /** The number of the current state, as of the latest frame. */
  public long tick() {
    return moment.tick;
  }

  boolean wentBack() {
    return wentBack;
  }

  boolean timeMoved() {
    return timeMoved;
  }

  /** A state. Without areas, a retained one is good only until another is asked for. */
  StateReader at(long tick) {
    if (tick == moment.tick) {
      return live;
    }
    Retained state = retained.get((int) (tick % retained.size()));
    state.cursor.at(tick);
    return state.reader;
  }

  /** Whether the entities of a table may be drawn at two different times in this frame. */
  boolean hasOutside(int table) {
    return areas.isActive && live.mayLeaveOut(table);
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
    if (hasOutside(live.tableAt(location))) {
      Crossings crossings = areas.of(placement, this);
      Crossings.Tracked tracked = crossings.follow(this, entity, location);
      if (tracked == null) {
        sample.take(entity, placement, areas.outside, 0);
      } else {
        sample.take(
            entity, placement, tracked.isInside ? moment : areas.outside, tracked.firstTick);
        crossings.apply(tracked, sample);
      }
    } else {
      sample.take(entity, placement, moment, 0);
    }
    sample.pose(placement, position, rotation);
    return true;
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
    return live.numbers().valueOf(field, bits) * source.factor() + source.offset();
  }
}
