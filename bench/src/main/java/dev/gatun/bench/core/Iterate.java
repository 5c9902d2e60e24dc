package dev.gatun.bench.core;

import static dev.gatun.bench.core.StandardWorld.move;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.FloatColumn;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.ComponentRecord;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A whole step of a world with one system, marking included. The capture after it is not timed. */
public class Iterate extends Measured {
  private static final int COMPUTE_ROUNDS = 24;

  @ComponentRecord(tier = Tier.COLD, view = "SwitchedOff")
  record Off() {}

  /** How the system moves the rows. */
  public enum Variant {
    KERNEL,
    /** By kernels, with a random hundredth of the rows switched off by a cold tag. */
    KERNEL_WITH_ROWS_OFF,
    LOOP,
    COMPUTE_ON_ONE_THREAD,
    COMPUTE_ON_TWO_THREADS
  }

  /** A standard world with one system that moves it. */
  @State(Scope.Thread)
  public static class Moving {
    @Param Variant variant = Variant.KERNEL;
    StandardWorld standard;

    /** The numbers of the entities that must not move. */
    final BitSet off = new BitSet();

    @Setup
    public void create() {
      SystemSpec system =
          switch (variant) {
            case KERNEL -> move().perChunk(StandardWorld::moveByKernels);
            case KERNEL_WITH_ROWS_OFF ->
                move().without(SwitchedOff.TYPE).perChunk(StandardWorld::moveByKernels);
            case LOOP -> move().perChunk(Iterate::moveByLoop);
            case COMPUTE_ON_ONE_THREAD, COMPUTE_ON_TWO_THREADS ->
                move().perChunk(Iterate::moveLaboriously);
          };
      standard =
          new StandardWorld(ENTITIES, variant == Variant.COMPUTE_ON_TWO_THREADS ? 2 : 1, system);
      if (variant == Variant.KERNEL_WITH_ROWS_OFF) {
        Arrays.stream(shuffledNumbers(), 0, ENTITIES / 100).forEach(off::set);
        standard.world.edit(
            editor ->
                off.stream()
                    .forEach(number -> editor.add(standard.handles[number], SwitchedOff.TYPE)));
        standard.history.capture();
      }
    }

    @TearDown(Level.Invocation)
    public void capture() {
      standard.history.capture();
    }

    @TearDown
    public void verify() {
      WorldView view = standard.world.view();
      float moved = view.get(standard.handles[off.nextClearBit(0)], Positions.X);
      checkMoved(moved, standard.world.tick());
      for (int i = 0; i < ENTITIES; i++) {
        for (FloatField axis : List.of(Positions.X, Positions.Y, Positions.Z)) {
          check(
              view.get(standard.handles[i], axis) == (off.get(i) ? 0 : moved),
              "each row to move unless it is off");
        }
      }
      standard.close();
    }
  }

  /** The same fields as plain arrays. */
  @State(Scope.Thread)
  public static class FloatArrays {
    final float[][] positions = new float[3][ENTITIES];
    final float[][] velocities = new float[3][ENTITIES];
    long ticks;

    @Setup
    public void fill() {
      for (float[] axis : velocities) {
        Arrays.fill(axis, 1);
      }
    }

    @TearDown
    public void verify() {
      for (float[] axis : positions) {
        checkMoved(axis[ENTITIES - 1], ticks);
      }
    }
  }

  @Benchmark
  public void gatun(Moving state) {
    state.standard.world.step();
  }

  @Benchmark
  public void floatArrays(FloatArrays state) {
    for (int axis = 0; axis < 3; axis++) {
      float[] position = state.positions[axis];
      float[] velocity = state.velocities[axis];
      for (int i = 0; i < position.length; i++) {
        position[i] += velocity[i] * SECONDS;
      }
    }
    state.ticks++;
  }

  private static void moveByLoop(Chunk chunk, Tick tick) {
    moveAxis(chunk.write(Positions.X), chunk.read(Velocities.X), tick.seconds());
    moveAxis(chunk.write(Positions.Y), chunk.read(Velocities.Y), tick.seconds());
    moveAxis(chunk.write(Positions.Z), chunk.read(Velocities.Z), tick.seconds());
  }

  private static void moveAxis(FloatColumn.Writable position, FloatColumn velocity, float seconds) {
    for (int row = 0, rows = position.size(); row < rows; row++) {
      position.set(row, position.get(row) + velocity.get(row) * seconds);
    }
  }

  /** Newton's method for the root of each speed: a chain of divisions, which no cache speeds up. */
  private static void moveLaboriously(Chunk chunk, Tick tick) {
    FloatColumn speed = chunk.read(Velocities.X);
    FloatColumn.Writable x = chunk.write(Positions.X);
    for (int row = 0; row < chunk.size(); row++) {
      float root = 100;
      for (int round = 0; round < COMPUTE_ROUNDS; round++) {
        root = (root + speed.get(row) / root) / 2;
      }
      x.set(row, x.get(row) + root * tick.seconds());
    }
    chunk.write(Positions.Y).copy(x);
    chunk.write(Positions.Z).copy(x);
  }
}
