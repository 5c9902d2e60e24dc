package dev.gatun.host.botmatch;

import dev.gatun.ecs.Tick;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.match.Match;
import dev.gatun.match.Refusal;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.engine.RandomAreas;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small match with faults, all of which follow from a seed. Times count ticks of elapsed time.
 *
 * @param machines those who come, by the seat that they ask for. One beyond the game's seats
 *     watches
 * @param server the machine that hosts, in the modes in which no player does
 * @param timeout after which a silent peer is dropped. Some outages are longer
 * @param inputDelay or null for the mode's own
 */
record Scenario(
    NetworkMode mode,
    GameOptions game,
    List<Machine> machines,
    Machine server,
    Duration timeout,
    @Nullable Duration inputDelay,
    List<Outage> outages,
    List<SeatChange> seatChanges) {
  static final int MAX_ROUND_TRIP_MILLIS = 800;
  static final double MAX_LOSS = 0.4;

  private static final double MAX_DRIFT = 0.03;
  private static final double MAX_DISORDER = 0.1;
  private static final int MAX_OUTAGES = 3;
  private static final int MAX_SEAT_CHANGES = 4;
  private static final int FRAMES_PER_AREA_CHANGE = 4;

  /**
   * One peer's link, whether other guests can reach it, its clock's seconds in a true second, and
   * its frame rate.
   */
  record Machine(Conditions link, boolean reachable, double clockRate, int framesPerSecond) {
    static Machine draw(RandomGenerator random) {
      int tripMillis = (int) Math.round(MAX_ROUND_TRIP_MILLIS * severity(random));
      Conditions link =
          Conditions.PERFECT
              .withLatency(
                  Duration.ofMillis(tripMillis),
                  Duration.ofMillis(random.nextInt(tripMillis / 6 + 1)))
              .withLoss(MAX_LOSS * severity(random))
              .withDisorder(MAX_DISORDER * severity(random), MAX_DISORDER * severity(random));
      double clockRate = 1 + random.nextDouble(-MAX_DRIFT, MAX_DRIFT);
      return new Machine(
          link, random.nextInt(4) > 0, clockRate, List.of(60, 60, 30, 20).get(random.nextInt(4)));
    }

    Duration worstTrip() {
      return link.roundTrip().plus(link.jitter().multipliedBy(2));
    }

    void set(PeerClock clock) {
      clock.rate = clockRate;
      // Half a step short, so that drift cannot make it miss a step of the match's loop.
      clock.leastFrameNanos = 1_000_000_000L / framesPerSecond - BotMatch.FRAME_NANOS / 2;
    }

    @Override
    public String toString() {
      return Report.format(
          "%d ms, jitter %d ms, loss %.0f%%, clock %+.1f%%, %d fps%s",
          link.roundTrip().toMillis(),
          link.jitter().toMillis(),
          100 * link.loss(),
          100 * (clockRate - 1),
          framesPerSecond,
          reachable ? "" : ", only through the host");
    }
  }

  /** At that time a peer gives up the seat if it has it, and otherwise asks for it. */
  record SeatChange(int peer, long time, int seat) {}

  /** From 0 to 1. Most links are fair and some are at the limit, as one bad link spoils a match. */
  private static double severity(RandomGenerator random) {
    return Math.min(1, 1.1 * Math.pow(random.nextDouble(), 3));
  }

  /** Faults begin within the options' ticks, and the match lasts until all are over. */
  static Scenario draw(long seed, NetworkMode mode, GameOptions options, int ticksPerSecond) {
    RandomGenerator random = new SplittableRandom(seed);
    GameOptions game = options.copy();
    game.seed = seed;
    game.threads = 1;
    game.players = random.nextInt(Math.min(2, options.players), options.players + 1);
    // A seat may stay free, or somebody may watch.
    int comers = Math.max(2, game.players + random.nextInt(-1, 2));
    List<Machine> machines = Stream.generate(() -> Machine.draw(random)).limit(comers).toList();
    Duration timeout =
        machines.stream()
            .map(machine -> BotMatch.Plan.timeout(machine.worstTrip(), machine.link.loss()))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    boolean delays = mode != NetworkMode.REPLICATED && random.nextBoolean();
    Duration inputDelay =
        delays ? Duration.ofMillis(random.nextInt(mode == NetworkMode.LOCKSTEP ? 600 : 100)) : null;
    Scenario scenario =
        new Scenario(
            mode,
            game,
            machines,
            Machine.draw(random),
            timeout,
            inputDelay,
            new ArrayList<>(),
            new ArrayList<>());
    scenario.drawOutages(random, timeout.toMillis() * ticksPerSecond / 1000);
    scenario.drawSeatChanges(random);
    long lastFault =
        LongStream.concat(
                scenario.outages.stream().mapToLong(Outage::to),
                scenario.seatChanges.stream().mapToLong(SeatChange::time))
            .max()
            .orElse(0);
    game.ticks = Math.max(options.ticks, lastFault + options.ticks / 4);
    return scenario;
  }

  /** Who hosts: the first player, or a server. */
  private int hostPeer() {
    return mode == NetworkMode.LOCKSTEP || mode == NetworkMode.ROLLBACK ? 0 : Tick.HOST;
  }

  private void drawOutages(RandomGenerator random, long timeoutTicks) {
    for (int peer = 1; peer < machines.size(); peer++) {
      if (random.nextInt(4) == 0) {
        outages.add(Outage.lateJoin(peer, random.nextLong(game.ticks)));
      }
    }
    for (int left = random.nextInt(MAX_OUTAGES + 1); left > 0; left--) {
      int peer = random.nextInt(hostPeer(), machines.size());
      List<Outage.Kind> kinds =
          List.of(
              Outage.Kind.CUT,
              Outage.Kind.HITCH,
              Outage.Kind.CUT,
              Outage.Kind.HITCH,
              Outage.Kind.CRASH);
      Outage.Kind kind = kinds.get(random.nextInt(kinds.size() - (peer == hostPeer() ? 1 : 0)));
      long from = random.nextLong(game.ticks);
      long length = 1 + Math.round(1.5 * (double) timeoutTicks * Math.pow(random.nextDouble(), 2));
      outages.add(new Outage(peer, from, from + length, kind));
    }
  }

  /** A seat that somebody will come or come back for with a new client stays theirs. */
  private void drawSeatChanges(RandomGenerator random) {
    int[] peers = IntStream.range(0, machines.size()).filter(peer -> !comesLater(peer)).toArray();
    int[] seats = IntStream.range(0, game.players).filter(seat -> !comesLater(seat)).toArray();
    boolean possible = peers.length > 0 && seats.length > 0;
    for (int left = possible ? random.nextInt(MAX_SEAT_CHANGES + 1) : 0; left > 0; left--) {
      int peer = peers[random.nextInt(peers.length)];
      // A replicated client that asks for a taken seat is turned away, so it asks for its own.
      boolean own = mode == NetworkMode.REPLICATED || random.nextBoolean();
      int seat = own ? peer : seats[random.nextInt(seats.length)];
      if (seat < game.players) {
        seatChanges.add(new SeatChange(peer, random.nextLong(game.ticks), seat));
      }
    }
    seatChanges.sort(Comparator.comparingLong(SeatChange::time));
  }

  private boolean comesLater(int peer) {
    return isLate(peer) || crashes(peer);
  }

  private boolean isLate(int peer) {
    return Outage.isLate(peer, outages);
  }

  private boolean crashes(int peer) {
    return outages.stream()
        .anyMatch(out -> out.player() == peer && out.kind() == Outage.Kind.CRASH);
  }

  /** Plays it. Beside what {@code match} checks, no honest peer's packet may be refused. */
  Report play() {
    try (MatchCheck check = open()) {
      BotMatch match = check.match;
      (hostPeer() == Tick.HOST ? server : machines.getFirst()).set(match.hostClock);
      for (int peer = 0; peer < machines.size(); peer++) {
        BotGuest guest = match.guest(peer);
        if (guest != null) {
          machines.get(peer).set(guest.clock);
          guest.link = machines.get(peer).link;
          guest.reachable = machines.get(peer).reachable;
          guest.maxClients =
              Math.max(
                  guest.maxClients, crashes(peer) ? MatchCheck.CLIENTS_PER_ENTRY * MAX_OUTAGES : 1);
        }
      }
      Queue<SeatChange> due = new ArrayDeque<>(seatChanges);
      RandomGenerator random = new SplittableRandom(~game.seed);
      boolean hasAreas = random.nextInt(4) > 0;
      long[] areaChanges = {0};
      match.afterFrame =
          () -> {
            changeSeats(match, due);
            areaChanges[0] += hasAreas && changeAnArea(match, random) ? 1 : 0;
          };
      Report report = check.play(_ -> {}).put("areaChanges", areaChanges[0]);
      if (mode == NetworkMode.REPLICATED) {
        report.put("seatChanges", (long) seatChanges.size() - due.size());
      }
      for (Refusal reason :
          List.of(Refusal.MALFORMED, Refusal.WRONG_PLAYER, Refusal.FAR_TICK, Refusal.FLOOD)) {
        if (match.host.refused(reason) > 0) {
          check.fail(
              "The host refused "
                  + match.host.refused(reason)
                  + " honest packets as "
                  + reason
                  + ".");
        }
      }
      return report;
    }
  }

  /** Now and then changes a peer's prediction areas, if the game allows them, and says so. */
  private boolean changeAnArea(BotMatch match, RandomGenerator random) {
    JoinedGame peer = match.player(random.nextInt(machines.size()));
    if (random.nextInt(FRAMES_PER_AREA_CHANGE) == 0
        && peer != null
        && !peer.isOver()
        && peer.simulation() instanceof Match played
        && played.predictionAreas().isSupported()) {
      RandomAreas.change(played.predictionAreas(), game.players, random);
      return true;
    }
    return false;
  }

  private void changeSeats(BotMatch match, Queue<SeatChange> due) {
    while (!due.isEmpty() && due.element().time <= match.elapsedTicks()) {
      SeatChange change = due.remove();
      JoinedGame peer = match.player(change.peer);
      BotGuest guest = match.guest(change.peer);
      if (mode == NetworkMode.REPLICATED && guest != null) {
        boolean watches = Objects.requireNonNull(guest.config.seats).length == 0;
        guest.rejoin(watches ? new int[] {change.seat} : new int[0]);
      } else if (peer != null && !peer.isOver()) {
        peer.toggleSeat(change.seat);
      }
    }
  }

  private MatchCheck open() {
    ServeConfig host = new ServeConfig(mode, game);
    host.timeout = timeout;
    host.onEvent = PeerEvent::rethrow;
    host.startWith =
        (int)
            IntStream.range(0, Math.min(game.players, machines.size()))
                .filter(peer -> !isLate(peer))
                .count();
    LocalNetwork network = new LocalNetwork.Simulated(game.seed, Conditions.PERFECT);
    BotMatch.Plan plan = new BotMatch.Plan(host, network, outages, machines.size());
    if (mode == NetworkMode.REPLICATED) {
      return new ReplicationCheck(plan, () -> {});
    }
    host.seats = hostPeer() == Tick.HOST ? new int[0] : new int[] {0};

    host.matchOptions = session -> Optional.ofNullable(inputDelay).ifPresent(session::inputDelay);
    return new HashCheck(plan, timeout);
  }

  /** What was drawn, for people. */
  String describe() {
    Report text =
        new Report()
            .line(
                "Seed %d: %s with %d seats, for %d ticks. The timeout is %d ms.",
                game.seed, mode, game.players, game.ticks, timeout.toMillis());
    for (int peer = 0; peer < machines.size(); peer++) {
      text.line("peer %d%s: %s", peer, peer == hostPeer() ? ", the host" : "", machines.get(peer));
    }
    Optional.ofNullable(inputDelay)
        .ifPresent(delay -> text.line("input delay %d ms", delay.toMillis()));
    Stream.concat(outages.stream(), seatChanges.stream())
        .forEach(fault -> text.text(fault.toString()));
    return text.text();
  }
}
