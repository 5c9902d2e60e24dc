package dev.gatun.rollback;

import dev.gatun.ecs.engine.Ranges;

/**
 * Turns elapsed time into whole steps, and never reads a clock itself. Not thread-safe.
 *
 * <p>It counts in whole nanoseconds, so the number of steps depends only on the total, however that
 * was sliced. The exception is a frame that owes more steps than the bound: the rest is dropped,
 * because running it later would turn one hitch into many.
 */
public final class FixedClock {
  /** The usual bound on the steps of one frame. */
  public static final int DEFAULT_MAX_STEPS = 8;

  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final int ticksPerSecond;
  private final int maxStepsPerFrame;

  /** Nanoseconds times the tick rate, so that one step is exactly a billion. */
  private long accumulated;

  private long droppedSteps;

  /** A clock of 1 to 10,000 ticks a second, which gives 1 to 10,000 steps a frame at most. */
  public FixedClock(int ticksPerSecond, int maxStepsPerFrame) {
    this.ticksPerSecond = Ranges.require("ticksPerSecond", ticksPerSecond, 1, 10_000);
    this.maxStepsPerFrame = Ranges.require("maxStepsPerFrame", maxStepsPerFrame, 1, 10_000);
  }

  /** Adds one frame's time, and returns the steps to run for it. */
  public int advanceNanos(long elapsedNanos) {
    Ranges.elapsed(elapsedNanos);
    long rest = accumulated + elapsedNanos % NANOS_PER_SECOND * ticksPerSecond;
    long steps = elapsedNanos / NANOS_PER_SECOND * ticksPerSecond + rest / NANOS_PER_SECOND;
    droppedSteps = Math.max(0, steps - maxStepsPerFrame);
    accumulated = droppedSteps > 0 ? 0 : rest % NANOS_PER_SECOND;
    return (int) (steps - droppedSteps);
  }

  int maxStepsPerFrame() {
    return maxStepsPerFrame;
  }

  /** The same for a time in seconds. */
  public int advanceSeconds(double elapsedSeconds) {
    return advanceNanos(toNanos(elapsedSeconds));
  }

  /** Rounds up, so that sixty frames of a sixtieth of a second make sixty steps, and not 59. */
  static long toNanos(double elapsedSeconds) {
    if (!(elapsedSeconds >= 0) || Double.isInfinite(elapsedSeconds)) {
      throw new IllegalArgumentException(
          "Elapsed time must be finite and not negative, but is "
              + elapsedSeconds
              + " s. Measure it with System.nanoTime().");
    }
    return (long) Math.ceil(elapsedSeconds * NANOS_PER_SECOND - 1e-3);
  }

  /** How far time has gone toward the next step, from 0 up to 1, for interpolation. */
  public double fraction() {
    return (double) accumulated / NANOS_PER_SECOND;
  }

  /** The steps that the latest frame owed beyond the bound, and that will never run. */
  public long droppedSteps() {
    return droppedSteps;
  }
}
