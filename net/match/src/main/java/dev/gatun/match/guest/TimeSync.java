package dev.gatun.match.guest;

import dev.gatun.match.Mode;
import dev.gatun.match.connection.Link;
import dev.gatun.match.session.MatchRound;

/** Keeps a guest's clock level with the host's, or just ahead of a server's. */
final class TimeSync {
  /** A peer that is further behind than this runs extra ticks. */
  private static final long SLACK_NANOS = 100_000_000;

  /** The most that a spectator stays behind the agreed commands, against their uneven arrival. */
  private static final long BUFFER_NANOS = 200_000_000;

  private final MatchRound match;
  private final Link link;
  private long hostTick = -1;

  /** By how many ticks this guest is ahead of its target, smoothed. */
  private double lead;

  TimeSync(MatchRound match, Link link) {
    this.match = match;
    this.link = link;
  }

  void hear(long tick) {
    hostTick = Math.max(hostTick, tick);
    double bound = 8 * match.tolerance();
    lead += (Math.clamp(match.tick() - target(), -bound, bound) - lead) / 8;
  }

  private boolean plays() {
    return match.seated && !match.locals.isEmpty();
  }

  private boolean leadsAServer() {
    return plays() && match.settings.mode() == Mode.SERVER;
  }

  /** The host's tick is half a trip old, and a command takes the other half to reach it. */
  private double target() {
    return leadsAServer()
        ? hostTick + match.ticksIn(link.roundTripNanos()) - match.inputDelay + margin()
        : hostTick + match.ticksIn(link.roundTripNanos() / 2);
  }

  /** Enough for jitter, and for two datagrams in a row to be lost. */
  private double margin() {
    return 1 + Math.max(2, match.ticksIn(33_000_000)) + match.ticksIn(link.jitterNanos());
  }

  double speed() {
    if (plays() && lead > match.tolerance()) {
      return MatchRound.SLOW;
    }
    return leadsAServer() && lead < -match.tolerance() ? MatchRound.FAST : 1;
  }

  long catchUpTick() {
    if (plays()) {
      return (long)
          (target() - (leadsAServer() ? margin() : Math.max(2, match.ticksIn(SLACK_NANOS))));
    }
    long agreed = Math.min(hostTick, match.logs.agreedEnd());
    return match.seated ? agreed - (long) Math.ceil(match.ticksIn(BUFFER_NANOS)) : agreed;
  }

  /** Whether this guest has run what the host had, but for the host's own prediction. */
  boolean hasCaughtUp() {
    return hostTick >= 0
        && match.tick() + Math.max(2, match.ticksIn(SLACK_NANOS))
            >= Math.min(hostTick, match.logs.agreedEnd())
        && match.tick() + Math.max(2, match.ticksIn(2_000_000_000)) >= hostTick;
  }
}
