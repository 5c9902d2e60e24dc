package dev.gatun.bench.tick;

import static dev.gatun.bench.tick.NanoflannUnits.RANGE;
import static dev.gatun.bench.tick.NanoflannUnits.TEAM_SIZE;
import static dev.gatun.bench.tick.NanoflannUnits.UNITS;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.rollback.App;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A tick in which each unit finds its nearest enemy in range, and then moves. Both sides build
 * their index in it, and Gatun's includes its capture.
 */
@Warmup(iterations = 8, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class Targeting extends Measured {
  @ComponentRecord
  record Unit(byte team, @Handle long target) {}

  private static final SpatialGrid GRID =
      new SpatialGrid(Query.all(Positions.TYPE, Units.TYPE), Positions.X, Positions.Y, RANGE)
          .carrying(Units.TEAM);

  private static final SystemSpec AIM =
      SystemSpec.named("aim").writes(Units.TYPE).perMember(GRID, Targeting::aim);

  private static final SystemSpec MOVE =
      SystemSpec.named("move")
          .reads(Velocities.TYPE)
          .writes(Positions.TYPE)
          .perChunk(
              (chunk, tick) -> {
                float seconds = NanoflannUnits.seconds(tick.number());
                chunk.write(Positions.X).addScaled(chunk.read(Velocities.X), seconds);
                chunk.write(Positions.Y).addScaled(chunk.read(Velocities.Y), seconds);
              });

  private static void aim(SystemChunk chunk, int row, Search around, Tick tick) {
    chunk.set(
        row, Units.TARGET, around.whereNot(Units.TEAM, chunk.get(row, Units.TEAM)).nearest(RANGE));
  }

  /** A world that starts as a copy of the baseline's units. */
  @State(Scope.Thread)
  public static class InGatun {
    final App app;
    private final NanoflannUnits twin;
    private final long[] handles = new long[UNITS];

    public InGatun() {
      this(new NanoflannUnits());
    }

    InGatun(NanoflannUnits twin) {
      this.twin = twin;
      app = App.builder(rules -> rules.systems(AIM, MOVE).setUp(this::spawn)).build();
    }

    private void spawn(WorldEditor world) {
      Archetype archetype = Archetype.of(Positions.TYPE, Velocities.TYPE, Units.TYPE);
      for (int row = 0; row < UNITS; row++) {
        // A game's rows are not sorted by team.
        int unit = row % 2 * TEAM_SIZE + row / 2;
        handles[unit] = world.spawn(archetype);
        world.set(handles[unit], Units.TEAM, unit / TEAM_SIZE);
        Positions.of(world, handles[unit]).x(twin.position(unit, 0)).y(twin.position(unit, 1));
        Velocities.of(world, handles[unit]).x(twin.velocity(unit, 0)).y(twin.velocity(unit, 1));
      }
    }

    /** Runs both sides on for a tick. Only rounding may make them choose different enemies. */
    @TearDown
    public void verify() throws Throwable {
      WorldView now = app.view();
      for (int unit = 0; unit < UNITS; unit++) {
        twin.place(unit, now.get(handles[unit], Positions.X), now.get(handles[unit], Positions.Y));
      }
      twin.step(app.tick());
      app.step();
      WorldView start = app.history().at(app.tick() - 1);
      int found = 0;
      for (int unit = 0; unit < UNITS; unit++) {
        long self = handles[unit];
        long ours = now.get(self, Units.TARGET);
        long theirs = twin.target(unit) < 0 ? Entity.NONE : handles[twin.target(unit)];
        check(
            Math.abs(distance(start, self, ours) - distance(start, self, theirs)) < 1e-5,
            "both sides to find the same enemy");
        check(
            Math.abs(now.get(self, Positions.X) - twin.position(unit, 0)) < 1e-4
                && Math.abs(now.get(self, Positions.Y) - twin.position(unit, 1)) < 1e-4,
            "both sides to move alike");
        found += ours == Entity.NONE ? 0 : 1;
      }
      check(found > 0.95 * UNITS && found < UNITS, "most units, but not all, to find an enemy");
      app.close();
    }

    private static double distance(WorldView view, long from, long to) {
      return to == Entity.NONE
          ? RANGE
          : Math.hypot(
              view.get(from, Positions.X) - view.get(to, Positions.X),
              view.get(from, Positions.Y) - view.get(to, Positions.Y));
    }
  }

  @State(Scope.Thread)
  public static class InNanoflann {
    final NanoflannUnits units = new NanoflannUnits();
    long tick;

    @TearDown
    public void verify() throws Throwable {
      new InGatun(units).verify();
    }
  }

  @Benchmark
  public boolean gatun(InGatun state) {
    return state.app.step();
  }

  @Benchmark
  public void nanoflann(InNanoflann state) throws Throwable {
    state.units.step(state.tick++);
  }
}
