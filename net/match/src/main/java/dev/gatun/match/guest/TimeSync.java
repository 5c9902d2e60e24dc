package dev.gatun.match.guest;

import dev.gatun.match.Mode;
import dev.gatun.match.connection.Link;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.time.FrameAdvantage;
import dev.gatun.match.time.Pace;
import dev.gatun.rollback.wire.Packet;

/**
 * Keeps a guest's clock where it and the host roll back equally far for each other, or else just
 * ahead of a server's. Guests that are each level with the host are level among themselves too.
 */
final class TimeSync {
  /** A peer that is further behind than this runs extra ticks. */
  private static final long SLACK_NANOS = 100_000_000;

  /** How long a smoothed lateness takes to forget a jump. */
  private static final long FORGET_NANOS = 600_000_000;

  /** The most that a spectator stays behind the agreed commands, against their uneven arrival. */
  private static final long BUFFER_NANOS = 200_000_000;

  private final MatchRound match;
  private final Link link;
  private final FrameAdvantage advantage = new FrameAdvantage();
  private final Pace pace;
  private long hostTick = -1;
  private int hostDelay;
  private boolean hostWaits;

  /**
   * The host's tick up to which the lateness that it reports still shows this guest's last jump.
   */
  private double staleUntil;

  TimeSync(MatchRound match, Link link) {
    this.match = match;
    this.link = link;
    pace = new Pace(match.app.ticksPerSecond());
  }

  void write(Packet pulse) {
    advantage.write(pulse.put(match.tick()));
  }

  void read(Packet pulse) {
    hostTick = Math.max(hostTick, pulse.tick());
    hostDelay = pulse.upTo(match.app.ticksPerSecond());
    hostWaits = pulse.flag();
    advantage.read(pulse);
  }

  /** Notes that the host's own commands came for the ticks from {@code first} up to {@code end}. */
  void heard(long first, long end) {
    if (end == first || !plays()) {
      return;
    }
    double seconds = (double) (end - first) / match.app.ticksPerSecond();
    if (leadsAServer()) {
      seconds = advantage.measure(Math.max(match.tick() - target(), -margin()), seconds);
    } else if (match.tick() >= catchUpTick()) {
      seconds = advantage.measure((double) (match.tick() - first), seconds);
    } else {
      // This guest is about to jump, so how late they are now says nothing.
      staleUntil = hostTick + match.ticksIn(link.roundTripNanos() + FORGET_NANOS);
    }
    if (hostTick < staleUntil) {
      pace.update(match.tick() + 1 - target(), 0);
    } else {
      pace.update(frameAdvantage(), seconds);
    }
  }

  /** A server never rolls back, so there is only this guest's distance from its target. */
  double frameAdvantage() {
    return !plays() ? 0 : leadsAServer() ? advantage.lateTicks() : advantage.ticks();
  }

  private boolean plays() {
    return match.seated && !match.locals.isEmpty();
  }

  private boolean leadsAServer() {
    return plays() && match.settings.mode() == Mode.SERVER;
  }

  /**
   * The host's tick is half a trip old, and a command takes the other half to reach it. Between
   * peers this is only a rough guess, by which to catch up. A host that waits for this guest goes
   * on only when its next commands have come, so the guest must start out behind.
   */
  private double target() {
    double trip = match.ticksIn(link.roundTripNanos());
    return leadsAServer()
        ? hostTick + trip - match.inputDelay() + margin()
        : hostTick + ((hostWaits ? -trip : trip) + hostDelay - match.inputDelay()) / 2;
  }

  private double margin() {
    return match.margin(link.jitterNanos());
  }

  private double slack() {
    return Math.max(2, match.ticksIn(SLACK_NANOS));
  }

  double speed() {
    return plays() ? pace.speed() : 1;
  }

  long levelTick() {
    return plays() ? (long) target() : 0;
  }

  long catchUpTick() {
    if (plays()) {
      return (long) (target() - (leadsAServer() ? margin() : slack()));
    }
    long agreed = Math.min(hostTick, match.logs.agreedEnd());
    return match.seated ? agreed - (long) Math.ceil(match.ticksIn(BUFFER_NANOS)) : agreed;
  }

  /** Whether this guest has run what the host had, but for the host's own prediction. */
  boolean hasCaughtUp() {
    return hostTick >= 0
        && match.tick() + slack() >= Math.min(hostTick, match.logs.agreedEnd())
        && match.tick() + Math.max(2, match.ticksIn(2_000_000_000)) >= hostTick;
  }
}
