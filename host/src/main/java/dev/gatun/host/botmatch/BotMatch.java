package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.host.network.ServedGame;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A host and a {@link BotGuest} for each other seat, in one process and in any mode. It runs
 * everybody's frames on its own clock.
 */
public final class BotMatch implements AutoCloseable {
  /** Peers run at 60 frames a second. */
  public static final long FRAME_NANOS = Math.ceilDiv(1_000_000_000L, 60);

  /**
   * What to play.
   *
   * @param outages counted in ticks of elapsed time
   */
  public record Plan(ServeConfig host, LocalNetwork network, List<Outage> outages) {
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
      return new Plan(server, new LocalNetwork.Simulated(game.seed, delayed(roundTrip)), List.of());
    }

    /** Lets a peer predict for twice the round trip, and dial for as long as an outage lasts. */
    static void suit(SessionBuilder session, Duration worstTrip) {
      session
          .patience(Duration.ofDays(1))
          .predictionLimit(Duration.ofMillis(Math.clamp(2 * worstTrip.toMillis(), 500, 2000)));
    }
  }

  final ServedGame host;

  /** The guests, in the order of their seats. */
  final List<BotGuest> guests = new ArrayList<>();

  private final Plan plan;
  private final List<Integer> guestSeats = new ArrayList<>();
  private final List<Outage> hostOutages;
  private long nowNanos;
  private long playedNanos;

  /** Opens the host. The guests dial in the first frame. */
  public BotMatch(Plan plan) {
    this.plan = plan;
    plan.host.nanoTime = () -> nowNanos;
    host = plan.host.serve(plan.network.host());
    List<Integer> hostSeats =
        IntStream.of(Objects.requireNonNull(plan.host.seats)).boxed().toList();
    hostOutages = outagesOf(hostSeats);
    for (int seat = 0; seat < plan.host.game.players; seat++) {
      if (!hostSeats.contains(seat)) {
        guestSeats.add(seat);
        guests.add(new BotGuest(plan.host.forGuest(seat), plan.network, outagesOf(List.of(seat))));
      }
    }
  }

  private List<Outage> outagesOf(List<Integer> seats) {
    return plan.outages.stream().filter(outage -> seats.contains(outage.player())).toList();
  }

  private static Conditions delayed(Duration roundTrip) {
    return Conditions.PERFECT.withLatency(roundTrip, Duration.ZERO);
  }

  /** The peer that came for a seat, which may be the host, or null while there is none. */
  @Nullable JoinedGame player(int seat) {
    int guest = guestSeats.indexOf(seat);
    return guest < 0 ? (JoinedGame) host : guests.get(guest).client();
  }

  /** Runs frames until the first guest has its first state, or has been refused. */
  public JoinedGame awaitStart() {
    do {
      frame();
    } while (guests.getFirst().isDialling());
    return guests.getFirst().clients.getFirst();
  }

  /** Runs one frame of every peer. */
  void frame() {
    advanceHost(FRAME_NANOS);
    for (int i = 0; i < guests.size(); i++) {
      guests.get(i).frame(FRAME_NANOS);
    }
  }

  /** Lets time pass on the network and the host, for a caller that drives the guests itself. */
  public void advanceHost(long elapsedNanos) {
    plan.network.setOutage(Transport.HOST, Outage.covering(hostOutages, elapsedTicks()) != null);
    for (int i = 0; i < guests.size(); i++) {
      guests.get(i).connect(elapsedTicks(), elapsedNanos);
    }
    plan.network.advanceNanos(elapsedNanos);
    nowNanos += elapsedNanos;
    playedNanos += host.simulation() == null ? 0 : elapsedNanos;
    host.frame(elapsedNanos);
  }

  private double elapsedTicks() {
    Simulation game = host.simulation();
    return game == null ? Outage.BEFORE_START : seconds() * game.settings().ticksPerSecond();
  }

  /** Changes the delay of every guest's link, on a simulated network. */
  public void setRoundTrip(Duration roundTrip) {
    for (int guest = 1; guest <= plan.network.guests; guest++) {
      ((LocalNetwork.Simulated) plan.network).network.setConditions(guest, delayed(roundTrip));
    }
  }

  /** Whether the match has started, and somebody is out or has yet to come. */
  boolean hasOutage() {
    return host.simulation() != null && Outage.covering(plan.outages, elapsedTicks()) != null;
  }

  /** The time since the start. */
  double seconds() {
    return playedNanos / 1e9;
  }

  @Override
  public void close() {
    guests.forEach(BotGuest::close);
    host.close();
  }
}
