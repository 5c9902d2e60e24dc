package dev.gatun.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.host.file.Destination;
import dev.gatun.host.network.Participant;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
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
  Function<HostedMatch.Opening, Game> games = _ -> Counting.CALM;
  Function<HostedMatch.Opening, Optional<Destination>> replays = _ -> Optional.empty();
  boolean repeats;
  Duration idle = ServerConfig.FOREVER;
  Duration stuck = PATIENCE;
  Server server;

  private final QuicPort port =
      QuicPort.listen(IDENTITY, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private final List<Participant> guests = new ArrayList<>();

  Server open(int matches) {
    server =
        new Server(
            new ServerConfig(
                matches,
                repeats,
                idle,
                port::open,
                this::host,
                replays,
                (_, _) -> {},
                outcomes::add),
            stuck);
    return server;
  }

  private HostedMatch host(HostedMatch.Opening opening) {
    return new SessionMatch(
        opening,
        Session.builderFor(_ -> App.builder(games.apply(opening)).memoryBudgetBytes(BUDGET_BYTES))
            .timeout(PATIENCE)
            .localPlayers(0)
            .startWith(1),
        MatchSettings.of("counting", Mode.SERVER, 2),
        Optional.empty(),
        Long.MAX_VALUE);
  }

  long refused() {
    return port.refused();
  }

  Participant join(int number) {
    return join(number, Counting.CALM);
  }

  Participant join(int number, Game game) {
    guests.add(
        new Participant(
            Session.builder(game).timeout(PATIENCE),
            _ -> Optional.empty(),
            _ -> {},
            builder ->
                builder.join(
                    QuicClient.to(port.address(), Trust.pinned(IDENTITY.pin()), number),
                    System::nanoTime)));
    return guests.getLast();
  }

  void leave(Participant guest) {
    guests.remove(guest);
    guest.close();
  }

  static long confirmed(Participant guest) {
    return guest.session().match() == null ? 0 : guest.match().confirmedTick();
  }

  void until(BooleanSupplier done) {
    long start = System.nanoTime();
    for (long before = start; !done.getAsBoolean(); ) {
      assertThat(before - start).as("%s", outcomes).isLessThan(PATIENCE.toNanos());
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
      long now = System.nanoTime();
      for (Participant guest : guests) {
        guest.frame(now - before);
      }
      before = now;
    }
  }

  /** Waits until a guest has confirmed some more ticks. */
  void expectProgress(Participant guest) {
    long tick = confirmed(guest);
    until(() -> confirmed(guest) > tick + 5);
  }

  MatchOutcome awaitOutcome(int number) {
    until(() -> outcomes.stream().anyMatch(outcome -> outcome.number() == number));
    return outcomes.stream().filter(each -> each.number() == number).findFirst().orElseThrow();
  }

  @Override
  public void close() {
    guests.forEach(Participant::close);
    if (server != null) {
      server.close();
    }
    port.close();
  }
}
