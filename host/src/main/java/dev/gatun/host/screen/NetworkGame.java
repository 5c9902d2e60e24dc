package dev.gatun.host.screen;

import dev.gatun.frame.SimulationSettings;
import dev.gatun.host.botmatch.BotMatch;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.ReplicationGuest;
import dev.gatun.host.network.WorkDone;
import dev.gatun.rollback.FixedClock;
import dev.gatun.rollback.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A seat or a spectator's view in a networked game.
 *
 * @param localServer the match that the peer is part of, if its server is in this process. That
 *     runs on simulated time, and so waits while the game is paused
 */
record NetworkGame(JoinedGame peer, @Nullable BotMatch localServer, BooleanSupplier isStopped)
    implements ShownGame {
  private static final int USUAL_LATENCY_TICKS = 4;

  /**
   * Joins a server in this process behind a simulated delay, so that the rollbacks are real ones.
   *
   * @param usualLatency whether to take a few ticks for the round trip, whatever the plan says
   */
  static NetworkGame against(BotMatch.Plan plan, boolean usualLatency) {
    BotMatch match = new BotMatch(plan);
    try {
      JoinedGame peer = match.awaitStart();
      Usage.refuseIf(
          peer.simulation() == null,
          "The player could not join the bots' server: %s",
          peer.failure().orElse("it stalled"));
      NetworkGame game = new NetworkGame(peer, match, () -> false);
      if (usualLatency) {
        // Only a game that was built knows its tick rate.
        match.setRoundTrip(
            Duration.ofSeconds(USUAL_LATENCY_TICKS).dividedBy(game.ticksPerSecond()));
      }
      return game;
    } catch (RuntimeException failure) {
      match.close();
      throw failure;
    }
  }

  @Override
  public Simulation simulation() {
    return Objects.requireNonNull(peer.simulation());
  }

  @Override
  public int player() {
    return peer.players().isEmpty() ? SimulationSettings.SPECTATOR : peer.players().getFirst();
  }

  @Override
  public boolean canChangeSeat() {
    return localServer == null && !(peer instanceof ReplicationGuest);
  }

  @Override
  public void toggleSeat() {
    peer.toggleSeat();
  }

  @Override
  public List<String> status() {
    return localServer == null ? peer.status() : List.of();
  }

  @Override
  public WorkDone work() {
    return peer.work();
  }

  @Override
  public boolean beforeTicks(long elapsedNanos) {
    for (long left = elapsedNanos; left > 0 && localServer != null; left -= BotMatch.FRAME_NANOS) {
      localServer.advanceHost(Math.min(left, BotMatch.FRAME_NANOS));
    }
    return !peer.playBots();
  }

  /** The server in this process must drop the ticks that a slow frame drops, or it runs away. */
  @Override
  public long maxFrameNanos() {
    long usualSteps = FixedClock.DEFAULT_MAX_STEPS * 1_000_000_000L / ticksPerSecond();
    return localServer == null
        ? Long.MAX_VALUE
        : Math.max(usualSteps, FixedClock.DEFAULT_MAX_STEPS * BotMatch.FRAME_NANOS);
  }

  @Override
  public boolean canPause() {
    return localServer != null;
  }

  @Override
  public boolean isOver() {
    return peer.isOver() || isStopped.getAsBoolean();
  }

  @Override
  public Optional<String> failure() {
    return peer.failure();
  }

  @Override
  public void close() {
    if (localServer == null) {
      peer.close();
    } else {
      localServer.close();
    }
  }
}
