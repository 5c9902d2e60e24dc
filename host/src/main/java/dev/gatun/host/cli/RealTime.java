package dev.gatun.host.cli;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** The loop of everything that runs on the wall clock. */
public final class RealTime {
  private RealTime() {}

  /** Runs frames of at least this length until {@code done}, and tells each the elapsed time. */
  public static void runUntil(BooleanSupplier done, long frameNanos, LongConsumer frame) {
    for (long before = System.nanoTime(); !done.getAsBoolean(); ) {
      LockSupport.parkNanos(before + frameNanos - System.nanoTime());
      long now = System.nanoTime();
      frame.accept(now - before);
      before = now;
    }
  }

  /** Waits until {@code done}, or for as long as the limit. */
  public static void await(BooleanSupplier done, Duration limit) {
    long start = System.nanoTime();
    runUntil(
        () -> done.getAsBoolean() || System.nanoTime() - start > limit.toNanos(),
        10_000_000,
        _ -> {});
  }
}
