package dev.gatun.match.connection;

/** A limit on a rate: a bucket that fills steadily, and by default holds two seconds' worth. */
public final class RateLimit {
  private final long burstNanos;

  private final long nanosEach;
  private long spentUntilNanos;

  /** A full bucket. */
  public RateLimit(int perSecond, long nowNanos) {
    this(perSecond, 2L * perSecond, nowNanos);
  }

  /** A full bucket that holds {@code burst}. */
  public RateLimit(int perSecond, long burst, long nowNanos) {
    nanosEach = 1_000_000_000L / perSecond;
    burstNanos = burst * nanosEach;
    spentUntilNanos = nowNanos;
  }

  /** Takes one, if there is one. */
  public boolean take(long nowNanos) {
    return take(1, nowNanos);
  }

  /** Takes this many, or none if there are fewer. */
  public boolean take(long count, long nowNanos) {
    long debt = Math.max(0, spentUntilNanos - nowNanos) + count * nanosEach;
    if (debt > burstNanos) {
      return false;
    }
    spentUntilNanos = nowNanos + debt;
    return true;
  }
}
