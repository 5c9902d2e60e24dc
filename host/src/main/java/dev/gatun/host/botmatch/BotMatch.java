package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.host.network.ServedGame;
import dev.gatun.match.LinkFigures;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A host and a guest for each other seat, in one process and in any mode. It connects the guests,
 * cuts their links as planned, and runs everybody's frames on its own clock.
 */
public final class BotMatch implements AutoCloseable {
  /** Peers run at 60 frames a second. */
  public static final long FRAME_NANOS = Math.ceilDiv(1_000_000_000L, 60);

  /** A player's link is cut between two times, counted in ticks since the start. */
  record Outage(int player, long fromTick, long toTick) {}

  /**
   * What to play.
   *
   * @param lateJoins for each late player, the host's tick at which they begin to connect
   */
  public record Plan(
      ServeConfig host, LocalNetwork network, List<Outage> outages, Map<Integer, Long> lateJoins) {
    /**
     * Player 0 as the client of a server whose bots have the other seats, as with {@code serve
     * --bots}. A command that makes a system throw ends the run, so that its author sees it.
     */
    public static Plan againstServer(GameOptions game, AppBuilder builder, Duration roundTrip) {
      ServeConfig server = new ServeConfig(NetworkMode.SERVER, game);
      server.games = _ -> builder;
      server.seats = IntStream.range(1, game.players).toArray();
      // Nobody can be lost here, however long a frame takes.
      server.timeout = Duration.ofMinutes(10);
      server.matchOptions = session -> suit(session, roundTrip);
      server.onEvent =
          event -> {
            if (event.cause() != null) {
              throw event.cause();
            }
          };
      Conditions link = Conditions.PERFECT.withLatency(roundTrip, Duration.ZERO);
      return new Plan(
          server,
          new LocalNetwork.Simulated(new SimulatedNetwork(game.seed, link)),
          List.of(),
          Map.of());
    }

    /** Lets a peer predict for twice the round trip, and dial for as long as an outage lasts. */
    static void suit(SessionBuilder session, Duration worstTrip) {
      session
          .patience(Duration.ofDays(1))
          .predictionLimit(Duration.ofMillis(Math.clamp(2 * worstTrip.toMillis(), 500, 2000)));
    }
  }

  final ServedGame host;

  /** The connections that guests have opened. */
  int connections;

  private final Plan plan;
  private final @Nullable JoinedGame[] players;
  private final int[] peerNumbers;
  private long nowNanos;
  private long playedNanos;
  private boolean someoneIsOut;

  /** Opens the host. The guests dial in the first frame. */
  public BotMatch(Plan plan) {
    this.plan = plan;
    plan.host().nanoTime = () -> nowNanos;
    host = plan.host().serve(plan.network().host());
    players = new JoinedGame[plan.host().game.players];
    peerNumbers = new int[players.length];
    for (int seat : Objects.requireNonNull(plan.host().seats)) {
      players[seat] = (JoinedGame) host;
    }
  }

  /** The peer that has a seat, which may be the host, or null while nobody is connected for it. */
  public @Nullable JoinedGame player(int seat) {
    return players[seat];
  }

  /** Runs frames until a guest has the first state, or has been refused. */
  public JoinedGame awaitStart(int seat) {
    JoinedGame guest = players[seat];
    for (;
        guest == null || (guest.simulation() == null && !guest.isOver());
        guest = players[seat]) {
      frame();
    }
    return guest;
  }

  /** Runs one frame of every peer. */
  public void frame() {
    advanceHost(FRAME_NANOS);
    for (int seat = 0; seat < players.length; seat++) {
      JoinedGame guest = players[seat];
      if (guest != null && peerNumbers[seat] != Transport.HOST) {
        guest.frame(FRAME_NANOS);
      }
    }
  }

  /** Lets time pass on the network and the host, for a caller that drives the guests itself. */
  public void advanceHost(long elapsedNanos) {
    Simulation game = host.simulation();
    someoneIsOut = false;
    for (int seat = 0; seat < players.length; seat++) {
      boolean out = game != null && isOut(seat, seconds() * game.settings().ticksPerSecond());
      if (players[seat] == null && !out && isDue(seat, game) && !host.isSeatTaken(seat)) {
        peerNumbers[seat] = ++connections;
        players[seat] = plan.host().forGuest(seat).join(plan.network().addGuest());
      }
      if (players[seat] != null) {
        plan.network().setOutage(peerNumbers[seat], out);
      }
      someoneIsOut |= out;
    }
    plan.network().advanceNanos(elapsedNanos);
    nowNanos += elapsedNanos;
    playedNanos += game == null ? 0 : elapsedNanos;
    host.frame(elapsedNanos);
  }

  private boolean isDue(int seat, @Nullable Simulation game) {
    Long late = plan.lateJoins().get(seat);
    return late == null || (game != null && game.tick() >= late);
  }

  private boolean isOut(int seat, double tick) {
    for (int i = 0; i < plan.outages().size(); i++) {
      Outage outage = plan.outages().get(i);
      if (outage.player() == seat && tick >= outage.fromTick() && tick < outage.toTick()) {
        return true;
      }
    }
    return false;
  }

  /** Changes the delay of every guest's link, on a simulated network. */
  public void setRoundTrip(Duration roundTrip) {
    SimulatedNetwork network = ((LocalNetwork.Simulated) plan.network()).network();
    for (int guest = 1; guest <= connections; guest++) {
      network.setConditions(guest, Conditions.PERFECT.withLatency(roundTrip, Duration.ZERO));
    }
  }

  boolean hasOutage() {
    return someoneIsOut;
  }

  /** The time since the start. */
  double seconds() {
    return playedNanos / 1e9;
  }

  /** Closes a guest. Another takes its place once the seat is free. */
  void disconnect(int seat) {
    JoinedGame guest = players[seat];
    players[seat] = null;
    if (guest != null && peerNumbers[seat] != Transport.HOST) {
      guest.close();
    }
  }

  /** The last columns of a player's row in a report. */
  static String linkColumns(LinkFigures link) {
    return String.format(
        Locale.ROOT,
        "  %7d ms  %3.0f%%  %.1f, %.1f",
        link.roundTrip().toMillis(),
        100 * link.loss(),
        link.bytesReceivedPerSecond() / 1e3,
        link.bytesSentPerSecond() / 1e3);
  }

  @Override
  public void close() {
    IntStream.range(0, players.length).forEach(this::disconnect);
    host.close();
  }
}
