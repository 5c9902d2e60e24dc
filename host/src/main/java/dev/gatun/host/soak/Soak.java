package dev.gatun.host.soak;

import dev.gatun.host.botmatch.BotGuest;
import dev.gatun.host.botmatch.BotMatch;
import dev.gatun.host.botmatch.LocalNetwork;
import dev.gatun.host.botmatch.Outage;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.RealTime;
import dev.gatun.host.cli.Report;
import dev.gatun.host.file.Destination;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.host.server.MatchOutcome;
import dev.gatun.host.server.Server;
import dev.gatun.host.server.ServerConfig;
import dev.gatun.quic.QuicPort;
import dev.gatun.replay.DesyncException;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One server that stays up, and round after round of matches on it. Each replay is played straight
 * through, and the server and every client are compared with it at their last state. The footprint
 * is taken between rounds, when the process should hold the same every time.
 */
public final class Soak implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** A longer gap means that the process was suspended. It does not count as soaking. */
  private static final long MAX_FRAME_NANOS = 1_000_000_000;

  private static final long STALL_NANOS = Duration.ofMinutes(2).toNanos();
  private static final long FAREWELL_NANOS = Duration.ofSeconds(3).toNanos();

  /**
   * What to play.
   *
   * @param modes those of the matches that run at once. Each round has other seeds
   * @param games builds the game that the options describe
   * @param length how long each match is played, at least
   */
  public record Script(
      List<NetworkMode> modes, GameOptions options, Supplier<AppBuilder> games, Duration length) {}

  private final Script script;
  private final SoakReport report = new SoakReport();
  private final Map<Integer, MatchOutcome> outcomes = new ConcurrentHashMap<>();

  private final SplittableRandom random;
  private final Path folder;
  private final QuicPort port;
  private final Server server;
  private final AtomicLong plantedFailures = new AtomicLong();
  private long round;

  /** The time by which the faults of the present guests are planned. */
  private long faultNanos;

  /** Starts the server, on loopback. */
  public Soak(Script script) throws IOException {
    this.script = script;
    random = new SplittableRandom(script.options().seed);
    port = LocalNetwork.loopbackPort();
    folder = Files.createTempDirectory("gatun-soak");
    try {
      server =
          new Server(
              new ServerConfig(
                  script.modes().size() + 1,
                  true,
                  ServerConfig.FOREVER,
                  port::open,
                  this::host,
                  id -> Optional.of(nextReplay(id.number())),
                  (_, _) -> {},
                  this::hear));
    } catch (RuntimeException unopened) {
      port.close();
      Files.delete(folder);
      throw unopened;
    }
  }

  /** The last round's replay has been compared by now. */
  private Destination nextReplay(int number) {
    Path file = folder.resolve(number + ".replay");
    try {
      Files.deleteIfExists(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return new Destination(file, false);
  }

  /** A match that starts with its first player. The one after the script's own is made to fail. */
  private ServeConfig host(ServerConfig.MatchId id) {
    ServeConfig match = new ServeConfig(mode(id.number()), script.options());
    match.games = _ -> script.games().get();
    match.seed += id.round() * script.modes().size() + id.number();
    // The round in the token keeps a straggler out of the next one.
    match.token = folder.getFileName() + "-" + id.round();
    match.timeout = SoakGuest.TIMEOUT;
    match.matchOptions = session -> session.patience(PATIENCE);
    match.startWith = 1;
    if (id.number() == script.modes().size()) {
      match.onStart = PlantedFailure::plantIn;
    }
    return match;
  }

  private NetworkMode mode(int number) {
    return script.modes().get(Math.min(number, script.modes().size() - 1));
  }

  private void hear(MatchOutcome outcome) {
    if (outcome.cause() instanceof PlantedFailure) {
      plantedFailures.incrementAndGet();
    } else {
      outcomes.put(outcome.number(), outcome);
    }
  }

  /** Plays whole rounds until the time is up, {@code stop} says so, or a match stalls or fails. */
  public Report run(Duration time, BooleanSupplier stop, Consumer<String> log) throws IOException {

    boolean well;
    do {
      well =
          playFailingMatch() && playRound() && runFrames(List.of(), this::isReopened, STALL_NANOS);
      round++;
      log.accept(report.add(ResourceUse.take()));
    } while (well && report.nanos < time.toNanos() && !stop.getAsBoolean());
    return report.finish();
  }

  private boolean isReopened() {
    return server.states().stream().allMatch(Server.State.WAITING::equals);
  }

  private boolean playFailingMatch() {
    int number = script.modes().size();
    try (SoakGuest guest = guest(number, 1, 0)) {
      faultNanos = Outage.BEFORE_START;
      runFrames(
          List.of(guest.bot()),
          () -> plantedFailures.get() > round || !outcomes.isEmpty(),
          STALL_NANOS);
    }
    report.plantedFailures = plantedFailures.get();
    if (report.plantedFailures == round) {
      MatchOutcome other = outcomes.get(number);
      report.problem(name(number) + (other == null ? "a match never began." : other.text()));
    }
    return report.plantedFailures > round;
  }

  private boolean playRound() throws IOException {
    int count = script.modes().size();
    List<List<SoakGuest>> guestsByMatch =
        IntStream.range(0, count).mapToObj(this::guestsOf).toList();
    List<BotGuest> guests =
        guestsByMatch.stream().flatMap(List::stream).map(SoakGuest::bot).toList();
    faultNanos = Outage.BEFORE_START;
    try {
      runFrames(guests, () -> !outcomes.isEmpty(), script.length().toNanos());
      boolean settled =
          runFrames(
              guests,
              () ->
                  !outcomes.isEmpty()
                      || guests.stream().allMatch(guest -> guest.isSettled((double) faultNanos)),
              STALL_NANOS);
      boolean failed = !outcomes.isEmpty();
      guests.forEach(guest -> guest.maxClients = 0);
      IntStream.range(0, count).forEach(server::end);
      if (!runFrames(guests, () -> outcomes.size() == count, STALL_NANOS) || !settled) {
        report.problem("Round " + round + " stalled, with its matches " + server.states() + ".");
        return false;
      }
      runFrames(guests, () -> guests.stream().allMatch(BotGuest::isOver), FAREWELL_NANOS);
      for (int number = 0; number < count; number++) {
        judge(Objects.requireNonNull(outcomes.remove(number)), guestsByMatch.get(number));
      }
      return !failed;
    } finally {
      guestsByMatch.forEach(match -> match.forEach(SoakGuest::close));
    }
  }

  /** A guest for each seat, and one spectator. */
  private List<SoakGuest> guestsOf(int number) {
    List<SoakGuest> guests = new ArrayList<>();
    long spanNanos = script.length().toNanos() / 2;
    for (int seat = 0; seat < script.options().players; seat++) {
      guests.add(guest(number, spanNanos, seat));
    }
    guests.add(guest(number, spanNanos));
    guests.forEach(guest -> report.faults.merge(guest.fault(), 1L, Long::sum));
    return guests;
  }

  private SoakGuest guest(int number, long spanNanos, int... seats) {
    PeerConfig guest = host(new ServerConfig.MatchId(number, round)).forGuest(seats);
    guest.onEvent =
        event -> {
          if (event.type() == PeerEvent.Type.DESYNC) {
            desync(number, event.text());
          }
        };
    return SoakGuest.draw(guest, port, number, spanNanos, random);
  }

  /** Runs frames on real time, and returns whether {@code done} said so within the limit. */
  private boolean runFrames(List<BotGuest> guests, BooleanSupplier done, long limitNanos) {
    long endNanos = report.nanos + limitNanos;
    RealTime.runUntil(
        () -> done.getAsBoolean() || report.nanos >= endNanos,
        BotMatch.FRAME_NANOS,
        elapsedNanos -> frame(guests, Math.min(elapsedNanos, MAX_FRAME_NANOS)));
    return done.getAsBoolean();
  }

  private void frame(List<BotGuest> guests, long elapsedNanos) {
    report.nanos += elapsedNanos;
    for (BotGuest guest : guests) {
      guest.connect((double) faultNanos, elapsedNanos);
      guest.frame();
    }
    // Faults wait for the punctual guests to come in, so that they fall into the match.
    faultNanos +=
        faultNanos < 0 && guests.stream().anyMatch(BotGuest::isDialling) ? 0 : elapsedNanos;
  }

  private void judge(MatchOutcome outcome, List<SoakGuest> guests) throws IOException {
    report.matches++;
    if (outcome.failure() != null || outcome.replay() == null) {
      report.problem(name(outcome.number()) + outcome.text());
      return;
    }
    List<JoinedGame> clients = guests.stream().flatMap(g -> g.bot().clients.stream()).toList();
    report.rollbacks += clients.stream().mapToLong(JoinedGame::rollbacks).sum();
    try (Replay replay = Replay.open(outcome.replay());
        Playback playback = replay.play(script.games().get())) {
      Simulation truth = playback.simulation();
      while (playback.step()) {
        report.ticks++;
        for (JoinedGame client : clients) {
          if (client.confirmedTick() == truth.tick()) {
            report.compared++;
            String where = "a guest in state " + truth.tick() + ": ";
            client
                .differenceFrom(truth)
                .ifPresent(found -> desync(outcome.number(), where + found));
          }
        }
      }
      String hash = Output.hex(truth.hash());
      if (!replay.isComplete() || !hash.equals(outcome.end().fields().get("hash"))) {
        desync(outcome.number(), "the replay does not end on the server's last state");
      }
      report.missedEnd +=
          guests.stream()
              .filter(
                  g -> g.bot().clients.stream().noneMatch(c -> c.confirmedTick() == truth.tick()))
              .count();
    } catch (DesyncException desync) {
      desync(outcome.number(), String.valueOf(desync.getMessage()));
    }
  }

  private void desync(int number, String difference) {
    report.desyncs++;
    report.problem(name(number) + difference);
  }

  private String name(int number) {
    return "Round " + round + ", mode " + mode(number) + ": ";
  }

  @Override
  public void close() throws IOException {
    server.close();
    port.close();
    try (Stream<Path> replays = Files.list(folder)) {
      for (Path replay : replays.toList()) {
        Files.delete(replay);
      }
    }
    Files.delete(folder);
  }
}
