package dev.gatun.bench.core;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.FloatColumn;
import dev.gatun.rollback.history.History;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Spawning, and reading by handle. */
public class SpawnAndLookup extends Measured {
  private static final Archetype MOVER = Archetype.of(Positions.TYPE, Velocities.TYPE);

  /** A new world for each spawn, so that taking its memory is part of the time. */
  @State(Scope.Thread)
  public static class Empty {
    World world;

    @Setup(Level.Invocation)
    public void create() {
      world = World.builder().components(Positions.TYPE, Velocities.TYPE).build();
      History.of(world, HISTORY_TICKS);
    }

    @TearDown(Level.Invocation)
    public void verify() {
      long[] sum = {0};
      world
          .view()
          .readChunks(
              Query.all(Positions.TYPE, Velocities.TYPE),
              chunk -> {
                for (int row = 0; row < chunk.size(); row++) {
                  sum[0] += (long) chunk.get(row, Positions.X);
                }
              });
      checkSumOfAll(sum[0]);
      world.close();
    }
  }

  /** A standard world, and its handles in random order. */
  @State(Scope.Thread)
  public static class Full {
    final StandardWorld standard = new StandardWorld(ENTITIES, 1);
    final long[] shuffled =
        IntStream.of(shuffledNumbers()).mapToLong(number -> standard.handles[number]).toArray();
    long sum;

    @Setup
    public void number() {
      standard.numberEntities();
    }

    @TearDown
    public void verify() {
      checkSumOfAll(sum);
      standard.close();
    }
  }

  /** A standard world in which everything has just moved, each entity from its own place. */
  @State(Scope.Thread)
  public static class Moved {
    final StandardWorld standard =
        new StandardWorld(ENTITIES, 1, StandardWorld.move().perChunk(StandardWorld::moveByKernels));
    private long readTick;
    private long sum;

    @Setup
    public void place() {
      standard.numberEntities();
    }

    @Setup(Level.Invocation)
    public void step() {
      standard.stepAndCapture();
    }

    /** In the order of the rows, where no cache miss hides the cost of a read. */
    void read(WorldView view, long tick) {
      long bits = 0;
      for (long entity : standard.handles) {
        bits += Float.floatToRawIntBits(view.get(entity, Positions.X));
        bits += Float.floatToRawIntBits(view.get(entity, Positions.Y));
      }
      sum = bits;
      readTick = tick;
    }

    @TearDown
    public void verify() {
      long timed = sum;
      long tick = readTick;
      standard.stepAndCapture();
      read(standard.world.view(), standard.world.tick());
      check(sum != timed, "a tick to change what is read");
      standard.history.restore(tick);
      read(standard.world.view(), tick);
      check(sum == timed, "the values that a restore gives");
      standard.close();
    }
  }

  @Benchmark
  public void readPast(Moved state) {
    long tick = state.standard.world.tick() - 1;
    state.read(state.standard.history.at(tick), tick);
  }

  @Benchmark
  public void readLive(Moved state) {
    state.read(state.standard.world.view(), state.standard.world.tick());
  }

  @Benchmark
  public void spawn(Empty state) {
    state.world.edit(
        editor ->
            editor.spawn(
                MOVER,
                ENTITIES,
                (chunk, before) -> {
                  FloatColumn.Writable x = chunk.write(Positions.X);
                  for (int row = 0; row < chunk.size(); row++) {
                    x.set(row, (float) (before + row));
                  }
                  chunk.write(Velocities.X).fill(1);
                  chunk.write(Velocities.Y).fill(1);
                  chunk.write(Velocities.Z).fill(1);
                }));
  }

  @Benchmark
  public void lookup(Full state) {
    WorldView view = state.standard.world.view();
    long sum = 0;
    for (long entity : state.shuffled) {
      sum += (long) view.get(entity, Positions.X);
    }
    state.sum = sum;
  }
}
