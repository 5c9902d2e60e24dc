package dev.gatun.bench.core;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One capture, with its bookkeeping and the freeing of the oldest tick. The tick is not timed. */
public class Capture extends Measured {
  /** A world that has stepped, and awaits its capture. */
  @State(Scope.Thread)
  public abstract static class Stepped {
    private final Workload work;
    private long bytes;

    Stepped(Workload.Pattern pattern, int entities) {
      work = new Workload(pattern, entities);
    }

    @Setup(Level.Invocation)
    public void step() {
      work.standard.world.step();
    }

    long capture() {
      bytes = work.standard.history.capture();
      return bytes;
    }

    @TearDown
    public void verify() {
      check(
          bytes >= work.pattern.leastBytes,
          "a capture of at least " + work.pattern.leastBytes + " bytes, not " + bytes);
      work.checkRoundTrip(HISTORY_TICKS - 1);
      work.standard.close();
    }
  }

  public static class All extends Stepped {
    public All() {
      super(Workload.Pattern.ALL, ENTITIES);
    }
  }

  public static class Near extends Stepped {
    public Near() {
      super(Workload.Pattern.NEAR, ENTITIES);
    }
  }

  public static class NearInLargeWorld extends Stepped {
    public NearInLargeWorld() {
      super(Workload.Pattern.NEAR, 10 * ENTITIES);
    }
  }

  public static class Scattered extends Stepped {
    public Scattered() {
      super(Workload.Pattern.SCATTERED, ENTITIES);
    }
  }

  public static class Churn extends Stepped {
    public Churn() {
      super(Workload.Pattern.CHURN, ENTITIES);
    }
  }

  /** A world that is left to the benchmark to step. */
  @State(Scope.Thread)
  public abstract static class WholeTicks {
    final Workload work;

    WholeTicks(Workload.Pattern pattern) {
      work = new Workload(pattern, ENTITIES);
    }

    @TearDown
    public void verify() {
      work.checkRoundTrip(HISTORY_TICKS - 1);
      work.standard.close();
    }
  }

  public static class NearTicks extends WholeTicks {
    public NearTicks() {
      super(Workload.Pattern.NEAR);
    }
  }

  public static class ScatteredTicks extends WholeTicks {
    public ScatteredTicks() {
      super(Workload.Pattern.SCATTERED);
    }
  }

  public static class AllTicks extends WholeTicks {
    public AllTicks() {
      super(Workload.Pattern.ALL);
    }
  }

  public static class ChurnTicks extends WholeTicks {
    public ChurnTicks() {
      super(Workload.Pattern.CHURN);
    }
  }

  @Benchmark
  public void nearWithItsTick(NearTicks world) {
    world.work.standard.stepAndCapture();
  }

  @Benchmark
  public void scatteredWithItsTick(ScatteredTicks world) {
    world.work.standard.stepAndCapture();
  }

  @Benchmark
  public void allWithItsTick(AllTicks world) {
    world.work.standard.stepAndCapture();
  }

  @Benchmark
  public long all(All world) {
    return world.capture();
  }

  @Benchmark
  public long near(Near world) {
    return world.capture();
  }

  @Benchmark
  public long nearInLargeWorld(NearInLargeWorld world) {
    return world.capture();
  }

  @Benchmark
  public long scattered(Scattered world) {
    return world.capture();
  }

  @Benchmark
  public long churn(Churn world) {
    return world.capture();
  }

  /**
   * The tick of {@link #churn} with its capture, since sparse writers pay for history as they
   * write.
   */
  @Benchmark
  public void churnWithItsTick(ChurnTicks world) {
    world.work.standard.stepAndCapture();
  }
}
