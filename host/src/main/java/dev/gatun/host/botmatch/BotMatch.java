package dev.gatun.host.botmatch;

import dev.gatun.ecs.Tick;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.PeerEvent;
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
   * @param participants how many come. Each asks for the seat of its number, or watches if the game
   *     has no such seat
   */
  public record Plan(
      ServeConfig host, LocalNetwork network, List<Outage> outages, int participants) {
    /** With somebody for every seat. */
    Plan(ServeConfig host, LocalNetwork network, List<Outage> outages) {
      this(host, network, outages, host.game.players);
    }

    /** A silent bot is dropped sooner than a person would be. */
    static Duration timeout(Duration worstTrip, double loss) {
      double heardShare = Math.min(1, 1.25 * (1 - loss));
      return Duration.ofMillis((long) (Math.max(1000, 5 * worstTrip.toMillis()) / heardShare));
    }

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
      server.onEvent = PeerEvent::rethrow;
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
  final PeerClock hostClock = new PeerClock();

  /** The guests, in the order of their seats. */
  final List<BotGuest> guests = new ArrayList<>();

  /** Runs after each {@link #frame}. */
  Runnable afterFrame = () -> {};

  private final Plan plan;
  private final List<Integer> guestSeats = new ArrayList<>();
  private final List<Outage> hostOutages;

  private long playedNanos;

  /** Opens the host. The guests dial in the first frame. */
  public BotMatch(Plan plan) {
    this.plan = plan;
    plan.host.nanoTime = hostClock;
    host = plan.host.serve(plan.network.host());
    List<Integer> hostSeats =
        IntStream.of(Objects.requireNonNull(plan.host.seats)).boxed().toList();
    hostOutages = outagesOf(hostSeats.isEmpty() ? List.of(Tick.HOST) : hostSeats);
    for (int seat = 0; seat < plan.participants; seat++) {
      if (!hostSeats.contains(seat)) {
        guestSeats.add(seat);
        PeerConfig config =
            seat < plan.host.game.players ? plan.host.forGuest(seat) : plan.host.forGuest();
        guests.add(new BotGuest(config, plan.network, outagesOf(List.of(seat))));
        config.nanoTime = guests.getLast().clock;
      }
    }
  }

  private List<Outage> outagesOf(List<Integer> seats) {
    return plan.outages.stream().filter(outage -> seats.contains(outage.player())).toList();
  }

  private static Conditions delayed(Duration roundTrip) {
    return Conditions.PERFECT.withLatency(roundTrip, Duration.ZERO);
  }

  int participants() {
    return plan.participants;
  }

  /** The guest that came for a seat, or null if the host did. */
  @Nullable BotGuest guest(int seat) {
    return guestSeats.contains(seat) ? guests.get(guestSeats.indexOf(seat)) : null;
  }

  /** The peer that came for a seat, which may be the host, or null while there is none. */
  @Nullable JoinedGame player(int seat) {
    BotGuest guest = guest(seat);
    return guest == null ? (JoinedGame) host : guest.client();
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
      guests.get(i).frame();
    }
    afterFrame.run();
  }

  /** Lets time pass on the network and the host, for a caller that drives the guests itself. */
  public void advanceHost(long elapsedNanos) {
    double time = elapsedTicks();
    plan.network.setOutage(Transport.HOST, Outage.isUnderWay(Outage.Kind.CUT, hostOutages, time));
    for (int i = 0; i < guests.size(); i++) {
      guests.get(i).connect(time, elapsedNanos);
    }
    plan.network.advanceNanos(elapsedNanos);
    hostClock.advance(elapsedNanos, Outage.isUnderWay(Outage.Kind.HITCH, hostOutages, time));
    playedNanos += host.simulation() == null ? 0 : elapsedNanos;
    hostClock.frame(host);
  }

  /** The time by which outages are planned. */
  double elapsedTicks() {
    Simulation game = host.simulation();
    return game == null ? Outage.BEFORE_START : seconds() * game.settings().ticksPerSecond();
  }

  /** Changes the delay of every guest's link, on a simulated network. */
  public void setRoundTrip(Duration roundTrip) {
    for (int guest = 1; guest <= plan.network.guests; guest++) {
      plan.network.setConditions(guest, delayed(roundTrip), true);
    }
  }

  /** Whether the match has started, and somebody is out or has yet to come. */
  boolean hasOutage() {
    return host.simulation() != null
        && Outage.isUnderWay(Outage.Kind.CUT, plan.outages, elapsedTicks());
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
