package dev.gatun.match.connection;

/** A limit on a rate: a bucket that fills steadily, and holds two seconds' worth. */
public final class RateLimit {
  private static final long BURST_NANOS = 2_000_000_000;

  private final long nanosEach;
  private long spentUntilNanos;

  /** A full bucket. */
  public RateLimit(int perSecond, long nowNanos) {
    nanosEach = 1_000_000_000L / perSecond;
    spentUntilNanos = nowNanos;
  }

  /** Takes one, if there is one. */
  public boolean take(long nowNanos) {
    return take(1, nowNanos);
  }

  /** Takes this many, or none if there are fewer. */
  public boolean take(long count, long nowNanos) {
    long debt = Math.max(0, spentUntilNanos - nowNanos) + count * nanosEach;
    if (debt > BURST_NANOS) {
      return false;
    }
    spentUntilNanos = nowNanos + debt;
    return true;
  }
}
