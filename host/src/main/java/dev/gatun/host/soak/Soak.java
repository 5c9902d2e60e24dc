package dev.gatun.host.soak;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.file.Destination;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.host.server.MatchOutcome;
import dev.gatun.host.server.Server;
import dev.gatun.host.server.ServerConfig;
import dev.gatun.quic.Identity;
import dev.gatun.quic.QuicClient;
import dev.gatun.quic.QuicPort;
import dev.gatun.quic.Trust;
import dev.gatun.replay.DesyncException;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One server that stays up, and round after round of matches on it. Each replay is played straight
 * through, and the server and every client are compared with it at their last state. The footprint
 * is taken between rounds, when the process should hold the same every time.
 */
public final class Soak implements AutoCloseable {
  private static final long FRAME_NANOS = 16_666_667;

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
  private final Identity identity = Identity.generate();
  private final SplittableRandom random;
  private final Path folder;
  private final QuicPort port;
  private final Server server;
  private final AtomicLong plantedFailures = new AtomicLong();
  private long round;
  private long frameStartNanos;

  /** Starts the server, on loopback. */
  public Soak(Script script) throws IOException {
    this.script = script;
    random = new SplittableRandom(script.options().seed);
    port = QuicPort.listen(identity, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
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
    match.timeout = FaultyClient.TIMEOUT;
    match.matchOptions = session -> session.patience(FaultyClient.PATIENCE);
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
  public SoakReport run(Duration time, BooleanSupplier stop, Consumer<String> log)
      throws IOException {
    frameStartNanos = System.nanoTime();
    boolean well;
    do {
      well =
          playFailingMatch() && playRound() && runFrames(List.of(), this::isReopened, STALL_NANOS);
      round++;
      log.accept(report.add(ResourceUse.take()));
    } while (well && report.nanos < time.toNanos() && !stop.getAsBoolean());
    return report;
  }

  private boolean isReopened() {
    return server.states().stream().allMatch(Server.State.WAITING::equals);
  }

  private boolean playFailingMatch() {
    int number = script.modes().size();
    try (FaultyClient guest =
        new FaultyClient(port.address(), address -> join(address, number, 0), 1, random)) {
      runFrames(
          List.of(guest), () -> plantedFailures.get() > round || !outcomes.isEmpty(), STALL_NANOS);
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
    List<List<FaultyClient>> guestsByMatch = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      guestsByMatch.add(guestsOf(number));
    }
    List<FaultyClient> guests = guestsByMatch.stream().flatMap(List::stream).toList();
    try {
      runFrames(guests, () -> !outcomes.isEmpty(), script.length().toNanos());
      boolean settled =
          runFrames(
              guests,
              () -> !outcomes.isEmpty() || guests.stream().allMatch(FaultyClient::isSettled),
              STALL_NANOS);
      boolean failed = !outcomes.isEmpty();
      guests.forEach(FaultyClient::stopDialling);
      for (int number = 0; number < count; number++) {
        server.end(number);
      }
      if (!runFrames(guests, () -> outcomes.size() == count, STALL_NANOS) || !settled) {
        report.problem("Round " + round + " stalled, with its matches " + server.states() + ".");
        return false;
      }
      runFrames(guests, () -> guests.stream().allMatch(FaultyClient::isOver), FAREWELL_NANOS);
      for (int number = 0; number < count; number++) {
        judge(Objects.requireNonNull(outcomes.remove(number)), guestsByMatch.get(number));
      }
      return !failed;
    } finally {
      guests.forEach(FaultyClient::close);
    }
  }

  /** A guest for each seat, and one spectator. */
  private List<FaultyClient> guestsOf(int number) {
    List<FaultyClient> guests = new ArrayList<>();
    int seats = script.options().players;
    for (int seat = 0; seat <= seats; seat++) {
      int[] wanted = seat < seats ? new int[] {seat} : new int[0];
      guests.add(
          new FaultyClient(
              port.address(),
              address -> join(address, number, wanted),
              script.length().toNanos() / 2,
              random));
      report.faults.merge(guests.getLast().fault, 1L, Long::sum);
    }
    return guests;
  }

  private JoinedGame join(InetSocketAddress address, int number, int... seats) {
    PeerConfig guest = host(new ServerConfig.MatchId(number, round)).forGuest(seats);
    guest.onEvent =
        event -> {
          if (event.type() == PeerEvent.Type.DESYNC) {
            desync(number, event.text());
          }
        };
    return guest.join(QuicClient.to(address, Trust.pinned(identity.pin()), number));
  }

  /** Runs frames on real time, and returns whether {@code done} said so within the limit. */
  private boolean runFrames(List<FaultyClient> guests, BooleanSupplier done, long limitNanos) {
    for (long startNanos = report.nanos; !done.getAsBoolean(); ) {
      if (report.nanos - startNanos >= limitNanos) {
        return false;
      }
      LockSupport.parkNanos(frameStartNanos + FRAME_NANOS - System.nanoTime());
      long now = System.nanoTime();
      long elapsedNanos = Math.min(now - frameStartNanos, MAX_FRAME_NANOS);
      frameStartNanos = now;
      report.nanos += elapsedNanos;
      guests.forEach(guest -> guest.frame(elapsedNanos));
    }
    return true;
  }

  private void judge(MatchOutcome outcome, List<FaultyClient> guests) throws IOException {
    report.matches++;
    if (outcome.failure() != null || outcome.replay() == null) {
      report.problem(name(outcome.number()) + outcome.text());
      return;
    }
    List<JoinedGame> clients = guests.stream().flatMap(g -> g.clients().stream()).toList();
    report.rollbacks += clients.stream().mapToLong(JoinedGame::rollbacks).sum();
    try (Replay replay = Replay.open(outcome.replay());
        Playback playback = replay.play(script.games().get())) {
      Simulation truth = playback.simulation();
      while (playback.step()) {
        report.ticks++;
        for (JoinedGame client : clients) {
          if (client.confirmedTick() == truth.tick()) {
            report.compared++;
            client
                .differenceFrom(truth)
                .ifPresent(
                    found ->
                        desync(
                            outcome.number(), "a guest in state " + truth.tick() + ": " + found));
          }
        }
      }
      String hash = Output.hex(truth.hash());
      if (!replay.isComplete() || !hash.equals(outcome.facts().get("hash"))) {
        desync(outcome.number(), "the replay does not end on the server's last state");
      }
      report.missedEnd +=
          guests.stream()
              .filter(g -> g.clients().stream().noneMatch(c -> c.confirmedTick() == truth.tick()))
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
