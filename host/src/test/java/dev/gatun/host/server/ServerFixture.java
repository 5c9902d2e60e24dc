package dev.gatun.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.file.Destination;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.quic.Identity;
import dev.gatun.quic.QuicClient;
import dev.gatun.quic.QuicPort;
import dev.gatun.quic.Trust;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A server on loopback, and guests that the test's thread drives. */
final class ServerFixture implements AutoCloseable {
  private static final Identity IDENTITY = Identity.generate();
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final long BUDGET_BYTES = 8 << 20;

  final List<MatchOutcome> outcomes = new CopyOnWriteArrayList<>();
  Function<ServerConfig.MatchId, Game> games = _ -> Counting.CALM;
  Function<ServerConfig.MatchId, Optional<Destination>> replays = _ -> Optional.empty();
  boolean repeats;
  Duration idle = ServerConfig.FOREVER;
  Duration stuck = PATIENCE;
  Server server;

  private final QuicPort port =
      QuicPort.listen(IDENTITY, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private final List<JoinedGame> guests = new ArrayList<>();

  Server open(int matches) {
    server =
        new Server(
            new ServerConfig(
                matches,
                repeats,
                idle,
                number -> port.open(number).withoutToken(),
                this::host,
                replays,
                (_, _) -> {},
                outcomes::add),
            stuck);
    return server;
  }

  private ServeConfig host(ServerConfig.MatchId id) {
    GameOptions options = new GameOptions();
    options.name = "counting";
    options.players = 2;
    ServeConfig match = new ServeConfig(NetworkMode.SERVER, options);
    match.games = _ -> App.builder(games.apply(id)).memoryBudgetBytes(BUDGET_BYTES);
    match.timeout = PATIENCE;
    match.startWith = 1;
    return match;
  }

  long refused() {
    return port.refused();
  }

  JoinedGame join(int number) {
    return join(number, Counting.CALM);
  }

  JoinedGame join(int number, Game game) {
    PeerConfig guest =
        new PeerConfig(NetworkMode.SERVER, new GameCatalog(""), _ -> App.builder(game));
    guest.timeout = PATIENCE;
    guests.add(guest.join(QuicClient.to(port.address(), Trust.pinned(IDENTITY.pin()), number)));
    return guests.getLast();
  }

  void leave(JoinedGame guest) {
    guests.remove(guest);
    guest.close();
  }

  static long confirmed(JoinedGame guest) {
    return Math.max(0, guest.confirmedTick());
  }

  void until(BooleanSupplier done) {
    long start = System.nanoTime();
    for (long before = start; !done.getAsBoolean(); ) {
      assertThat(before - start).as("%s", outcomes).isLessThan(PATIENCE.toNanos());
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
      long now = System.nanoTime();
      for (JoinedGame guest : guests) {
        guest.frame(now - before);
      }
      before = now;
    }
  }

  /** Waits until a guest has confirmed some more ticks. */
  void expectProgress(JoinedGame guest) {
    long tick = confirmed(guest);
    until(() -> confirmed(guest) > tick + 5);
  }

  MatchOutcome awaitOutcome(int number) {
    until(() -> outcomes.stream().anyMatch(outcome -> outcome.number() == number));
    return outcomes.stream().filter(each -> each.number() == number).findFirst().orElseThrow();
  }

  @Override
  public void close() {
    guests.forEach(JoinedGame::close);
    if (server != null) {
      server.close();
    }
    port.close();
  }
}
