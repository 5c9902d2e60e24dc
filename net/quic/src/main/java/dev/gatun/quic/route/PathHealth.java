package dev.gatun.quic.route;

import java.security.SecureRandom;

/** What the traffic on one path has shown, and so when to ping it. Times are in nanoseconds. */
final class PathHealth {
  static final long MILLI = 1_000_000;

  /** Between pings of a path that is in doubt. */
  static final long RETRY = 100 * MILLI;

  /** Between pings otherwise. It also keeps a home router from forgetting the path. */
  private static final long KEEP_ALIVE = 1000 * MILLI;

  private static final long MAX_ROUND_TRIP = 2000 * MILLI;
  private static final long FORGET = 10_000 * MILLI;
  private static final long LONG_AGO = Long.MIN_VALUE / 2;
  private static final long NOT_WAITING = Long.MAX_VALUE;
  private static final SecureRandom RANDOM = new SecureRandom();

  final Path path;

  /** Sent on this path only, so a pong that repeats it proves that the peer receives there. */
  final long challenge = RANDOM.nextLong();

  /** Whether this end was told to use the path, and so never forgets it. */
  boolean kept;

  long roundTrip;
  long heardAt = LONG_AGO;

  /** When the peer last used or named this path. */
  long mentionedAt;

  private long pingedAt = LONG_AGO;
  private long answeredAt = LONG_AGO;

  /** When the first packet left that nothing has followed from the peer. */
  private long waitingSince = NOT_WAITING;

  PathHealth(Path path, long now) {
    this.path = path;
    mentionedAt = now;
  }

  boolean isDirect() {
    return path instanceof Path.Direct;
  }

  void sent(long now) {
    waitingSince = Math.min(waitingSince, now);
  }

  void pinged(long now) {
    pingedAt = now;
    sent(now);
  }

  void heard(long now) {
    heardAt = now;
    mentionedAt = now;
    waitingSince = NOT_WAITING;
  }

  void answered(long pingSentAt, long now) {
    long sample = Math.clamp(now - pingSentAt, 0, MAX_ROUND_TRIP);
    roundTrip = hasAnswered() ? (3 * roundTrip + sample) / 4 : sample;
    answeredAt = now;
    heard(now);
  }

  /** Makes the path count as broken until its next pong. */
  void suspect(long now) {
    answeredAt = Math.min(answeredAt, now - 2 * (KEEP_ALIVE + MAX_ROUND_TRIP) - 1);
  }

  boolean hasAnswered() {
    return answeredAt != LONG_AGO;
  }

  /** Silence shows a dead path soonest, and missing pongs show one that works only inwards. */
  boolean works(long now) {
    return silence(now) <= 2 * (RETRY + roundTrip)
        && now - answeredAt <= 2 * (KEEP_ALIVE + roundTrip)
        && !path.isClosed();
  }

  boolean mayPing(long now) {
    return now - pingedAt >= RETRY;
  }

  boolean needsPing(long now) {
    boolean inDoubt =
        silence(now) > RETRY + roundTrip || now - answeredAt > KEEP_ALIVE + RETRY + roundTrip;
    return now - pingedAt >= (inDoubt ? RETRY : KEEP_ALIVE);
  }

  boolean isStale(long now) {
    return path.isClosed() || (!kept && now - mentionedAt > FORGET);
  }

  private long silence(long now) {
    return waitingSince == NOT_WAITING ? 0 : now - waitingSince;
  }
}
