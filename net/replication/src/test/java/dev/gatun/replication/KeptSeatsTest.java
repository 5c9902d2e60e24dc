package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.match.CloseCode;
import dev.gatun.match.KeptSeat;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptSeatsTest {
  private record Joins(int newcomers, int returns) {}

  private static final Component<Joins> JOINS = Component.singleton(Joins.class);
  private static final IntField NEWCOMERS = JOINS.intField("newcomers");
  private static final IntField RETURNS = JOINS.intField("returns");
  private static final SystemSpec COUNT =
      SystemSpec.named("count")
          .writes(JOINS)
          .exclusive(
              (world, tick) -> {
                for (int player = 0; player < tick.players(); player++) {
                  if (tick.command(player).joins()) {
                    IntField count = tick.command(player).returns() ? RETURNS : NEWCOMERS;
                    world.set(count, world.get(count) + 1);
                  }
                }
              });
  private static final Game GAME = rules -> rules.ticksPerSecond(20).systems(COUNT);
  private static final Replication NOTHING = Replication.builder().build();
  private static final int SEATS = 3;
  private static final Duration KEEP = Duration.ofSeconds(30);

  private final List<ReplicationClient> clients = new ArrayList<>();
  private SimulatedNetwork network;
  private ReplicationServer server;

  private void start(Path journal) {
    close();
    network = new SimulatedNetwork(1, Conditions.PERFECT);
    ServerBuilder builder =
        ReplicationServer.builder(App.builder(GAME).players(SEATS), NOTHING)
            .timeout(Duration.ofMillis(500))
            .maxSpectators(1)
            .keepSeats(KEEP);
    server =
        (journal == null ? builder : builder.journal(journal))
            .host(network.host(), network::nanoTime);
  }

  @AfterEach
  void close() {
    if (server != null) {
      server.close();
    }
    clients.forEach(ReplicationClient::close);
    clients.clear();
  }

  private static String key(int person) {
    return "the secret of person " + person;
  }

  private ReplicationClient join(int person, int seat) {
    ClientBuilder builder =
        ReplicationClient.builder(GAME, NOTHING)
            .name("p" + person)
            .seatKey(key(person))
            .timeout(Duration.ofMillis(500))
            .patience(Duration.ofMillis(500));
    ReplicationClient client =
        (seat < 0 ? builder : builder.playAs(seat)).join(network.addGuest(), network::nanoTime);
    clients.add(client);
    run(20);
    return client;
  }

  private void run(int ticks) {
    for (int i = 0; i < ticks; i++) {
      network.advanceNanos(50_000_000);
      server.step();
      clients.forEach(client -> client.advanceNanos(50_000_000));
    }
  }

  private RemoteClient inSeat(int seat) {
    return server.clients().stream().filter(each -> each.player() == seat).findAny().orElseThrow();
  }

  private void drop(int seat) {
    network.setOutage(inSeat(seat).peer(), true);
    run(20);
  }

  private List<Integer> joins() {
    return List.of(server.view().get(NEWCOMERS), server.view().get(RETURNS));
  }

  @Test
  void seatsFollowAPlainModelThroughRandomComingsAndGoings() {
    for (int seed = 0; seed < Integer.getInteger("gatun.seeds", 6); seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      start(null);
      ReplicationClient[] sitting = new ReplicationClient[SEATS];
      int[] last = {-1, -1, -1};
      boolean[] kept = new boolean[SEATS];
      int newcomers = 0;
      int returns = 0;
      for (int step = 0; step < 40; step++) {
        int seat = random.nextInt(SEATS);
        // Each seat has two people who want it.
        int person = 2 * seat + random.nextInt(2);
        int action = random.nextInt(6);
        if (step % 20 == 19) {
          run(20 * (int) KEEP.toSeconds());
          Arrays.fill(kept, false);
        } else if (action < 3) {
          boolean same = last[seat] == person;
          boolean admitted = same || (sitting[seat] == null && !kept[seat]);
          ReplicationClient client = join(person, seat);
          assertThat(client.hasPicture()).as("seed %d, step %d", seed, step).isEqualTo(admitted);
          if (!admitted) {
            assertThat(client.closeCode()).contains(CloseCode.FULL);
            continue;
          }
          if (sitting[seat] != null) {
            assertThat(sitting[seat].closeCode()).contains(CloseCode.REPLACED);
          }
          assertThat(inSeat(seat).returned()).isEqualTo(same);
          returns += same ? 1 : 0;
          newcomers += same ? 0 : 1;
          sitting[seat] = client;
          last[seat] = person;
          kept[seat] = false;
        } else if (sitting[seat] == null) {
          assertThat(server.freeSeat(seat)).isEqualTo(kept[seat]);
          kept[seat] = false;
        } else {
          if (action < 5) {
            drop(seat);
          } else if (random.nextBoolean()) {
            inSeat(seat).kick("enough");
          } else {
            clients.remove(sitting[seat]);
            sitting[seat].close();
          }
          run(2);
          sitting[seat] = null;
          kept[seat] = action < 5;
        }
        assertThat(joins()).as("seed %d, step %d", seed, step).containsExactly(newcomers, returns);
        assertThat(server.keptSeats())
            .extracting(each -> each.player() + each.name())
            .isEqualTo(
                IntStream.range(0, SEATS)
                    .filter(i -> kept[i])
                    .mapToObj(i -> i + "p" + last[i])
                    .toList());
      }
    }
  }

  @Test
  void aClientThatAsksForAnySeatGetsItsOwnAndAStrangerCannotClaimAReturn() {
    start(null);
    IntStream.range(0, SEATS).forEach(person -> join(person, -1));
    drop(0);
    drop(2);
    assertThat(join(7, -1).failure().orElseThrow()).contains("kept for a player who dropped");
    assertThat(join(2, -1).player()).isEqualTo(2);
    server.freeSeat(0);
    ReplicationClient stranger =
        ReplicationClient.builder(GAME, NOTHING).join(network.addGuest(), network::nanoTime);
    clients.add(stranger);
    while (!stranger.hasPicture()) {
      run(1);
    }
    Command forged = new Command(server.command(0, server.tick() - 1).type());
    forged.join();
    forged.setReturns(true);
    stranger.input(0).add(forged);
    run(10);
    assertThat(joins()).containsExactly(4, 1);
  }

  @Test
  void aClientChangesItsSeatByJoiningAgainWithItsKey() {
    start(null);
    join(0, 1);
    assertThat(join(0, 2).player()).isEqualTo(2);
    assertThat(server.keptSeats()).isEmpty();
    assertThat(join(1, 1).player()).isEqualTo(1);
    clients.add(
        ReplicationClient.builder(GAME, NOTHING)
            .seatKey(key(0))
            .spectate()
            .join(network.addGuest(), network::nanoTime));
    run(20);
    assertThat(server.clients())
        .extracting(RemoteClient::player)
        .containsExactly(1, RemoteClient.SPECTATOR);
    assertThat(join(0, -1).player()).isEqualTo(2);
    assertThat(joins()).containsExactly(3, 1);
  }

  @Test
  void aServerThatResumesKeepsItsSeatsAndItsJournalPlaysTheReturns(@TempDir Path folder)
      throws IOException {
    Path journal = folder.resolve("world.replay");
    Path seats = folder.resolve("world.replay.seats");
    start(journal);
    for (int person = 0; person < SEATS; person++) {
      joinDespiteTheDisk(person, person);
    }
    inSeat(1).kick("enough");
    run(2);
    start(journal);
    assertThat(seats).content().doesNotContain(key(0));
    assertThat(server.keptSeats()).extracting(KeptSeat::player).containsExactly(0, 2);
    assertThat(joinDespiteTheDisk(7, -1).player()).isEqualTo(1);
    assertThat(joinDespiteTheDisk(2, -1).player()).isEqualTo(2);
    assertThat(joins()).containsExactly(4, 1);
    long hash = server.hash();
    close();
    try (Replay replay = Replay.open(journal);
        Playback playback = replay.play(App.builder(GAME))) {
      while (playback.step()) {}
      assertThat(playback.simulation().hash()).isEqualTo(hash);
    }

    // As if the server had been killed before the journal held any of those joins.
    Files.writeString(seats, Files.readString(seats).replaceAll("\\d+ (\\d+ in)", "99999 $1"));
    start(journal);
    assertThat(server.keptSeats()).isEmpty();
    close();
    Files.writeString(seats, "nonsense");
    assertThatThrownBy(() -> start(journal)).hasMessageContaining("delete the file");
  }

  /** No tick is sent before it is on disk, so this waits for the join however long that takes. */
  private ReplicationClient joinDespiteTheDisk(int person, int seat) {
    ClientBuilder builder =
        ReplicationClient.builder(GAME, NOTHING)
            .seatKey(key(person))
            .timeout(Duration.ofMinutes(5));
    ReplicationClient client =
        (seat < 0 ? builder : builder.playAs(seat)).join(network.addGuest(), network::nanoTime);
    clients.add(client);
    int before = joins().getFirst() + joins().getLast();
    while (joins().getFirst() + joins().getLast() == before) {
      assertThat(client.failure()).isEmpty();
      run(1);
      LockSupport.parkNanos(1_000_000);
    }
    return client;
  }
}
