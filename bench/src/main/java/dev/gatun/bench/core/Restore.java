package dev.gatun.bench.core;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Going back eight ticks. Running and capturing them is not timed. */
public class Restore extends Measured {
  private static final int DEPTH = 8;

  /** A world that has just run the ticks to undo. */
  @State(Scope.Thread)
  public static class Ahead {
    @Param({"ALL", "NEAR", "SCATTERED"})
    Workload.Pattern variant = Workload.Pattern.ALL;

    private Workload work;
    private long bytes;

    @Setup
    public void create() {
      work = new Workload(variant);
    }

    /** One more than is undone, so that the ring turns as it does in a game. */
    @Setup(Level.Invocation)
    public void run() {
      for (int tick = 0; tick <= DEPTH; tick++) {
        work.standard.stepAndCapture();
      }
    }

    long restore() {
      bytes = work.standard.history.restore(work.standard.world.tick() - DEPTH);
      return bytes;
    }

    @TearDown
    public void verify() {
      check(
          bytes >= (long) DEPTH * variant.leastBytes,
          "a restore across " + DEPTH + " ticks of changes");
      work.checkRoundTripAndClose(DEPTH);
    }
  }

  /** A world whose every field has changed since its last capture. */
  @State(Scope.Thread)
  public static class Changed {
    final Workload work = new Workload(Workload.Pattern.ALL);
    private float captured;

    /** One tick stays, so that the ring turns as it does in a game. */
    @Setup(Level.Invocation)
    public void change() {
      work.standard.stepAndCapture();
      captured = lastValue();
      work.standard.world.step();
      check(lastValue() != captured, "a tick to change the world");
    }

    @TearDown(Level.Invocation)
    public void verify() {
      check(lastValue() == captured, "the captured values back");
    }

    private float lastValue() {
      return work.standard
          .world
          .view()
          .get(work.standard.handles[ENTITIES - 1], StandardWorld.FIELDS.getLast());
    }

    @TearDown
    public void close() {
      work.checkRoundTripAndClose(DEPTH);
    }
  }

  /** Captures the present, and goes back one tick. */
  @Benchmark
  public long withItsCapture(Changed state) {
    StandardWorld standard = state.work.standard;
    return standard.history.capture() + standard.history.restore(standard.world.tick() - 1);
  }

  @Benchmark
  public long eightTicks(Ahead world) {
    return world.restore();
  }
}
