package dev.gatun.bench.tick;

import static dev.gatun.bench.tick.PlainFlock.AGENTS;
import static dev.gatun.bench.tick.PlainFlock.RADIUS;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.column.FloatColumn;
import dev.gatun.rollback.App;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A tick in which each agent is pushed by about ten neighbours. Gatun's includes its capture. */
@Warmup(iterations = 8, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class Flocking extends Measured {
  private static final SpatialGrid GRID =
      new SpatialGrid(Query.all(Positions.TYPE), Positions.X, Positions.Y, RADIUS);

  private static final SystemSpec PUSH_BY_LOOKUPS =
      SystemSpec.named("push")
          .reads(Positions.TYPE)
          .writes(Velocities.TYPE)
          .looksUp(Positions.TYPE)
          .searches(GRID)
          .perChunk(Flocking::pushByLookups);

  private static final SystemSpec PUSH_FASTEST =
      SystemSpec.named("push")
          .reads(Positions.TYPE)
          .writes(Velocities.TYPE)
          .perMember(GRID, Flocking::push);

  private static final SystemSpec MOVE =
      SystemSpec.named("move")
          .reads(Velocities.TYPE)
          .writes(Positions.TYPE)
          .perChunk(
              (chunk, tick) -> {
                move(chunk.write(Positions.X), chunk.read(Velocities.X), tick);
                move(chunk.write(Positions.Y), chunk.read(Velocities.Y), tick);
              });

  private static void push(SystemChunk chunk, int row, Search around, Tick tick) {
    float ownX = chunk.get(row, Positions.X);
    float ownY = chunk.get(row, Positions.Y);
    float pushX = 0;
    float pushY = 0;
    Neighbours near = around.inCellOrder().within(RADIUS);
    for (int i = 0; i < near.size(); i++) {
      float dx = ownX - near.get(i, Positions.X);
      float dy = ownY - near.get(i, Positions.Y);
      float weight = PlainFlock.weight(dx, dy);
      pushX += dx * weight;
      pushY += dy * weight;
    }
    chunk.set(row, Velocities.X, PlainFlock.pushed(chunk.get(row, Velocities.X), pushX));
    chunk.set(row, Velocities.Y, PlainFlock.pushed(chunk.get(row, Velocities.Y), pushY));
  }

  private static void pushByLookups(SystemChunk chunk, Tick tick) {
    FloatColumn x = chunk.read(Positions.X);
    FloatColumn y = chunk.read(Positions.Y);
    FloatColumn.Writable vx = chunk.write(Velocities.X);
    FloatColumn.Writable vy = chunk.write(Velocities.Y);
    for (int row = 0; row < chunk.size(); row++) {
      float ownX = x.get(row);
      float ownY = y.get(row);
      float pushX = 0;
      float pushY = 0;
      Neighbours near = tick.neighbours(GRID).within(ownX, ownY, RADIUS);
      for (int i = 0; i < near.size(); i++) {
        long other = near.entity(i);
        float dx = ownX - tick.start().get(other, Positions.X);
        float dy = ownY - tick.start().get(other, Positions.Y);
        float weight = PlainFlock.weight(dx, dy);
        pushX += dx * weight;
        pushY += dy * weight;
      }
      vx.set(row, PlainFlock.pushed(vx.get(row), pushX));
      vy.set(row, PlainFlock.pushed(vy.get(row), pushY));
    }
  }

  private static void move(FloatColumn.Writable position, FloatColumn velocity, Tick tick) {
    position.addScaled(velocity, tick.seconds());
    position.clamp(0, PlainFlock.SIDE);
  }

  /** A world that starts as a copy of a plain flock. */
  @State(Scope.Thread)
  public abstract static class InGatun {
    final App app;
    private final PlainFlock twin;
    private final long[] handles = new long[AGENTS];

    InGatun(SystemSpec push, PlainFlock twin) {
      this.twin = twin;
      app = App.builder(rules -> rules.systems(push, MOVE).setUp(this::spawn)).build();
    }

    private void spawn(WorldEditor world) {
      Archetype archetype = Archetype.of(Positions.TYPE, Velocities.TYPE);
      for (int agent = 0; agent < AGENTS; agent++) {
        handles[agent] = world.spawn(archetype);
        Positions.of(world, handles[agent]).x(twin.x[agent]).y(twin.y[agent]);
        Velocities.of(world, handles[agent]).x(twin.vx[agent]).y(twin.vy[agent]);
      }
    }

    /**
     * Runs both sides on from here. They add pushes in different orders, so they differ a little.
     */
    @TearDown
    public void verify() {
      for (int agent = 0; agent < AGENTS; agent++) {
        twin.x[agent] = app.view().get(handles[agent], Positions.X);
        twin.y[agent] = app.view().get(handles[agent], Positions.Y);
        twin.vx[agent] = app.view().get(handles[agent], Velocities.X);
        twin.vy[agent] = app.view().get(handles[agent], Velocities.Y);
      }
      for (int tick = 0; tick < 3; tick++) {
        app.step();
        twin.step();
      }
      double speed = 0;
      float apart = 0;
      for (int agent = 0; agent < AGENTS; agent++) {
        speed += Math.hypot(twin.vx[agent], twin.vy[agent]) / AGENTS;
        apart =
            Math.max(
                apart,
                Math.abs(twin.x[agent] - app.view().get(handles[agent], Positions.X))
                    + Math.abs(twin.y[agent] - app.view().get(handles[agent], Positions.Y))
                    + Math.abs(twin.vx[agent] - app.view().get(handles[agent], Velocities.X))
                    + Math.abs(twin.vy[agent] - app.view().get(handles[agent], Velocities.Y)));
      }
      check(speed > 0.01, "agents that move, not at a speed of " + speed);
      check(apart < 0.001, "the same values on both sides, not " + apart + " apart");
      app.close();
    }
  }

  public static class Fastest extends InGatun {
    public Fastest() {
      super(PUSH_FASTEST, new PlainFlock());
    }
  }

  public static class ByLookups extends InGatun {
    public ByLookups() {
      super(PUSH_BY_LOOKUPS, new PlainFlock());
    }
  }

  @State(Scope.Thread)
  public static class OnArrays {
    final PlainFlock flock = new PlainFlock();

    @TearDown
    public void verify() {
      new InGatun(PUSH_BY_LOOKUPS, flock) {}.verify();
    }
  }

  @Benchmark
  public boolean fastest(Fastest state) {
    return state.app.step();
  }

  @Benchmark
  public boolean lookups(ByLookups state) {
    return state.app.step();
  }

  @Benchmark
  public void arrays(OnArrays state) {
    state.flock.step();
  }
}
