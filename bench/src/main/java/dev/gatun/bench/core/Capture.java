package dev.gatun.bench.core;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One capture, with its bookkeeping and the freeing of the oldest tick. */
public class Capture extends Measured {
  /** A world that is left to the benchmark to step. */
  @State(Scope.Thread)
  public static class Unstepped {
    @Param Workload.Pattern variant = Workload.Pattern.ALL;
    Workload work;

    @Setup
    public void create() {
      work = new Workload(variant);
    }

    @TearDown
    public void verify() {
      work.checkRoundTripAndClose(HISTORY_TICKS - 1);
    }
  }

  /** A world that has stepped, and awaits its capture. */
  public static class Stepped extends Unstepped {
    long bytes;

    @Setup(Level.Invocation)
    public void step() {
      work.standard.world.step();
    }

    @TearDown
    public void verifyBytes() {
      check(
          bytes >= variant.leastBytes,
          "a capture of at least " + variant.leastBytes + " bytes, not " + bytes);
    }
  }

  @Benchmark
  public long alone(Stepped world) {
    world.bytes = world.work.standard.history.capture();
    return world.bytes;
  }

  /** Sparse writers pay for history as they write, and the capture alone does not show that. */
  @Benchmark
  public void withItsTick(Unstepped world) {
    world.work.standard.stepAndCapture();
  }
}
