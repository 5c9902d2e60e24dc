package dev.gatun.host.server;

import dev.gatun.host.network.ServedGame;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One numbered place on a server: a thread that hosts one match after another. Whatever a match
 * throws ends here. Other threads read the volatile fields, and may ask for an end.
 */
final class MatchSlot {
  /** How long an ending match waits for its guests to confirm the end. */
  static final Duration ENDING = Duration.ofSeconds(10);

  private static final long NAP_NANOS = 2_000_000;
  private static final long EMPTY_LOBBY_NAP_NANOS = 20_000_000;
  private static final long REOPEN_NANOS = 1_000_000_000;

  final Thread thread;
  volatile Server.State state = Server.State.WAITING;
  volatile int guests;

  /** When the latest frame began. */
  volatile long heartbeatNanos = System.nanoTime();

  /** Whether the thread is in a frame, as opposed to building a world or completing a replay. */
  volatile boolean inFrame;

  /** The watchdog's verdict. */
  volatile boolean stuck;

  /** No new match opens, and one that has not started is closed. */
  volatile boolean draining;

  /** The match that is running is to end now. */
  volatile boolean ending;

  private final ServerConfig config;
  private final Metrics.OfMatch metrics;
  private final int number;
  private @Nullable RunningMatch first;
  private long rounds;

  /** Opens the first match on the caller's thread, so that a bad config fails at once. */
  MatchSlot(ServerConfig config, Metrics.OfMatch metrics, int number) {
    this.config = config;
    this.metrics = metrics;
    this.number = number;
    first = new RunningMatch(config, metrics, number, rounds++);
    thread = Thread.ofPlatform().daemon().name("gatun-match-" + number).unstarted(this::run);
  }

  private void run() {
    try {
      do {
        MatchOutcome outcome = host();
        metrics.closed(outcome);
        config.onOutcome().accept(outcome);
        if (outcome.failure() != null && config.repeats()) {
          // A game that always fails must not take a core, or fill the log.
          LockSupport.parkNanos(REOPEN_NANOS);
        }
      } while (config.repeats() && !draining);
    } finally {
      state = Server.State.CLOSED;
    }
  }

  private MatchOutcome host() {
    RunningMatch hosted;
    try {
      heartbeatNanos = System.nanoTime();
      hosted = first == null ? new RunningMatch(config, metrics, number, rounds++) : first;
      first = null;
    } catch (RuntimeException | Error unopened) {
      return MatchOutcome.failed(number, MatchOutcome.describe(unopened), unopened);
    }
    try {
      play(hosted);
    } catch (RuntimeException | Error thrown) {
      hosted.fail(thrown);
    }
    inFrame = false;
    heartbeatNanos = System.nanoTime();
    state = Server.State.ENDING;
    guests = 0;
    ending = false;
    return hosted.close();
  }

  private void play(RunningMatch hosted) {
    ServedGame match = hosted.match;
    long emptyNanos = 0;
    while (!match.isOver() && !ending && emptyNanos < config.idle().toNanos()) {
      if (draining && !hosted.hasStarted()) {
        return;
      }
      state = hosted.hasStarted() ? Server.State.PLAYING : Server.State.WAITING;
      long elapsedNanos = frame(hosted);
      emptyNanos = hosted.hasStarted() && guests == 0 ? emptyNanos + elapsedNanos : 0;
    }
    if (!match.isOver() && hosted.hasStarted()) {
      state = Server.State.ENDING;
      match.end();
      for (long waited = 0; !match.isOver() && waited < ENDING.toNanos(); ) {
        waited += frame(hosted);
      }
    }
  }

  private long frame(RunningMatch hosted) {
    LockSupport.parkNanos(hosted.hasStarted() || guests > 0 ? NAP_NANOS : EMPTY_LOBBY_NAP_NANOS);
    long now = System.nanoTime();
    long elapsedNanos = now - heartbeatNanos;
    heartbeatNanos = now;
    inFrame = true;
    hosted.frame(elapsedNanos);
    inFrame = false;
    guests = hosted.guests;
    return elapsedNanos;
  }
}
