package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.match.Refusal;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.connection.ForwardingTransport;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.Replica;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.plan.Plan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damaged bytes at every decoder. -Dgatun.seeds=N runs more. */
class FuzzTest {
  private static final int SEEDS = Integer.getInteger("gatun.seeds", 1);

  private static byte[] damage(byte[] bytes, SplittableRandom random) {
    byte[] damaged =
        Arrays.copyOf(
            bytes, random.nextInt(4) == 0 ? random.nextInt(bytes.length + 8) : bytes.length);
    for (int flips = random.nextInt(1, 4); flips > 0 && damaged.length > 0; flips--) {
      int at = random.nextInt(damaged.length);
      damaged[at] =
          (byte) (random.nextBoolean() ? damaged[at] ^ (1 << random.nextInt(8)) : random.nextInt());
    }
    return damaged;
  }

  private static byte[] copy(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  /** Damages a share of what is sent through it. */
  private record Damaging(Transport inner, SplittableRandom random, int oneIn)
      implements ForwardingTransport {
    private ByteBuffer maybeDamaged(ByteBuffer bytes) {
      return random.nextInt(oneIn) == 0 ? ByteBuffer.wrap(damage(copy(bytes), random)) : bytes;
    }

    @Override
    public void sendDatagram(int peer, ByteBuffer datagram) {
      inner.sendDatagram(peer, maybeDamaged(datagram));
    }

    @Override
    public boolean sendMessage(int peer, ByteBuffer message) {
      return inner.sendMessage(peer, maybeDamaged(message));
    }

    @Override
    public Arrival receive(ByteBuffer into) {
      return inner.receive(into);
    }
  }

  @Test
  void aDamagedFrameIsMalformedOrElseGivesAReplicaThatCanBeBuilt() {
    try (Rig rig = new Rig(new Fair(60), 1)) {
      Rig.Client client = rig.join(0);
      client.reads = false;
      client.remote().setViewpoints(64, 64, 192, 192, 64, 192);
      rig.run(30);
      List<byte[]> frames =
          Stream.generate(client.connection::nextRawSnapshot)
              .takeWhile(Objects::nonNull)
              .map(FuzzTest::copy)
              .toList();
      SplittableRandom random = new SplittableRandom(1);
      int refused = 0;
      for (int round = 0; round < 400 * SEEDS; round++) {
        Mirror mirror = new Mirror(client.mirror().plan());
        Replica replica = new Replica(mirror);
        client.world.edit(world -> world.destroyAll(Query.all()));
        int victim = random.nextInt(frames.size());
        try {
          for (int i = 0; i < Math.min(frames.size(), victim + 3); i++) {
            mirror.read(
                ByteBuffer.wrap(i == victim ? damage(frames.get(i), random) : frames.get(i)));
            client.world.edit(replica::apply);
          }
        } catch (Malformed expected) {
          refused++;
        }
      }
      assertTrue(refused > 100 * SEEDS && refused < 390 * SEEDS, refused + " were refused");
    }
  }

  @Test
  void clientsThatSendDamagedPacketsDisturbNeitherTheServerNorAnotherClient() {
    SplittableRandom random = new SplittableRandom(2);
    try (Rig rig =
        new Rig(
            new Fair(60),
            3,
            server ->
                server
                    .maxSpectators(1)
                    .patience(Duration.ofMillis(250))
                    .timeout(Duration.ofMillis(250)))) {
      Rig.Client honest = rig.join(0);
      ServerConnection.LocalGame game =
          new ServerConnection.LocalGame(Fingerprint.of(rig.server), honest.mirror().plan());
      for (int round = 0; round < Math.min(40 * SEEDS, 4000); round++) {
        ConnectionOptions hello = Rig.options("fuzz", "", random.nextInt(-2, 3));
        try (ServerConnection hostile =
            new ServerConnection(
                new Damaging(rig.network.addGuest(), random, 3),
                rig.network::nanoTime,
                hello,
                _ -> game)) {
          for (int tick = 0; tick < 8; tick++) {
            hostile.poll();
            for (int packet = 0; packet < 10; packet++) {
              boolean reliable = random.nextInt(100) == 0;
              Packet out = reliable ? hostile.beginCommands() : hostile.beginPulse();
              long inputTick = rig.server.tick() + random.nextInt(3);
              (reliable ? out : out.put(inputTick + 1))
                  .put(Math.max(0, hostile.player() + 1))
                  .put(inputTick);
              random.ints(random.nextInt(12), 0, 4).forEach(out::put);
              if (reliable) {
                hostile.sendCommands();
              } else {
                hostile.sendPulse();
              }
            }
            rig.run(1);
          }
        }
      }
      assertTrue(rig.server.refused(Refusal.MALFORMED) > 50);
      assertEquals(rig.server.tick(), honest.ticks.size());
      assertEquals(List.of(), honest.mismatches());
    }
  }

  @Test
  void aServerThatSendsDamagedPacketsOnlyEndsTheConnection() {
    SplittableRandom random = new SplittableRandom(3);
    SimulatedNetwork network = new SimulatedNetwork(3, Conditions.PERFECT.withLoss(0.1));
    Transport host = new Damaging(network.host(), random, 12);
    int broken = 0;
    try (ReplicationServer server =
        ReplicationServer.builder(App.builder(new Fair(60)).seed(0).players(8), Fair.REPLICATION)
            .host(host, network::nanoTime)) {
      ServerConnection.LocalGame game =
          new ServerConnection.LocalGame(
              Fingerprint.of(server), new Plan(Fair.REPLICATION, server.view()));
      ConnectionOptions hello = Rig.options("", "", ConnectionOptions.ANY_PLAYER);
      for (int round = 0; round < Math.min(40 * SEEDS, 4000); round++) {
        try (ServerConnection client =
            new ServerConnection(network.addGuest(), network::nanoTime, hello, _ -> game)) {
          for (int tick = 0; tick < 20 && !client.network.isClosed(); tick++) {
            network.advanceNanos(Rig.TICK_NANOS);
            server.step();
            client.poll();
            while (client.nextSnapshot()) {
              assertTrue(client.mirror().tick() >= 0);
            }
            client.beginPulse();
            client.sendPulse();
          }
          broken += client.network.closeReason().contains("broke the protocol") ? 1 : 0;
        }
      }
    }
    assertTrue(broken > 5);
  }

  @Test
  void aFloodOfMessagesEndsItsConnectionAndOneOfDatagramsIsDropped() {
    try (Rig rig = new Rig(Rig.still(10), 2)) {
      Rig.Client noisy = rig.join(0);
      Rig.Client worse = rig.join(1);
      for (int packet = 0; packet < 1200; packet++) {
        noisy.run();
        worse.connection.beginCommands();
        worse.connection.sendCommands();
        rig.server.poll();
      }
      assertTrue(rig.server.refused(Refusal.FLOOD) > 100);
      assertEquals(
          List.of(noisy.peer), rig.server.clients().stream().map(RemoteClient::peer).toList());
    }
  }

  record Gauge(float level, double depth) {}

  @Test
  void aNanFromTheServerIsRefusedByTheNameOfItsField() {
    Component<Gauge> gauge = Component.singleton(Gauge.class);
    Game game =
        rules ->
            rules
                .components(gauge)
                .setUp(
                    world ->
                        world
                            .set(gauge.floatField("level"), Float.POSITIVE_INFINITY)
                            .set(gauge.doubleField("depth"), Double.POSITIVE_INFINITY));
    Replication replication = Replication.builder().singletons(FieldGroup.of(gauge)).build();
    try (Rig rig =
        new Rig(
            App.builder(game),
            replication,
            new SimulatedNetwork(1, Conditions.PERFECT),
            server -> server)) {
      Rig.Client client = rig.join(0);
      client.reads = false;
      rig.run(1);
      ByteBuffer snapshot = client.connection.nextRawSnapshot();
      new Mirror(client.mirror().plan()).read(snapshot);
      // The body ends the snapshot, and an infinity with its lowest bit set is a NaN.
      for (Field field : gauge.fields()) {
        int at = snapshot.limit() - (field.bytes() == 4 ? 12 : 8);
        snapshot.put(at, (byte) 1);
        assertThatThrownBy(() -> new Mirror(client.mirror().plan()).read(snapshot))
            .isInstanceOf(Malformed.class)
            .hasMessageContaining(field + " as NaN");
        snapshot.put(at, (byte) 0);
      }
    }
  }
}
