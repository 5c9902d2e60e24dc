package dev.gatun.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What frames carry, and what they leave out. */
class SnapshotsTest {
  private final Fair game = Rig.still(0);
  private final Rig rig = new Rig(game, 3, server -> server.maxSpectators(2));

  @AfterEach
  void close() {
    rig.close();
  }

  /** The bytes of one tick's frames, beyond those of a tick in which nothing happens. */
  private long extraBytes(SystemSpec.Exclusive script) {
    rig.run(2);
    long start = rig.server.figures().frameBytes();
    rig.run(1);
    long quiet = rig.server.figures().frameBytes() - start;
    rig.run(game, script);
    return rig.server.figures().frameBytes() - start - 2 * quiet;
  }

  private Rig.Client watcher() {
    rig.spawn(game, 0, 0, 100, 100);
    return rig.join(0);
  }

  @Test
  void aChangeThatCannotBeSeenSendsNoBytesAndOnlyChangedGroupsTravel() {
    watcher();
    long near = rig.spawn(game, -1, 1, 110, 100);
    long far = rig.spawn(game, -1, 0, 200, 100);
    assertEquals(
        0, extraBytes((world, _) -> world.set(near, Fair.Life.HEALTH, 4)), "within a step");
    assertEquals(
        0, extraBytes((world, _) -> world.set(near, Fair.Life.PLAN, 4L)), "another team's");
    assertEquals(0, extraBytes((world, _) -> world.set(near, Fair.Life.SECRET, 4.0)), "an owner's");
    assertEquals(
        0, extraBytes((world, _) -> world.set(far, Fair.Life.HEALTH, 500)), "out of sight");
    // An id, a mask, and 7 + 2 + 1 bits.
    assertEquals(4, extraBytes((world, _) -> world.set(near, Fair.Life.HEALTH, 500)));
  }

  @Test
  void aValueOutsideItsRangeIsClampedAndCountedButItsOwnerGetsItExactly() {
    Rig.Client client = watcher();
    long other = rig.spawn(game, -1, 0, 110, 100);
    long own = rig.spawn(game, 0, 0, 110, 100);
    rig.run(game, (world, _) -> world.set(other, Fair.Life.HEALTH, 1281));
    assertEquals(1000, client.world.view().get(client.local(other), Fair.Life.HEALTH));
    rig.run(game, (world, _) -> world.set(other, Fair.Life.HEALTH, -30));
    assertEquals(0, client.world.view().get(client.local(other), Fair.Life.HEALTH));
    assertEquals(2, rig.server.figures().clampedValues());
    assertEquals(
        List.of(new ServerEvent.Clamped(rig.server.tick() - 1, other, Fair.Life.HEALTH)),
        rig.events(ServerEvent.Clamped.class));
    rig.run(game, (world, _) -> world.set(own, Fair.Life.HEALTH, 1281));
    assertEquals(1281, client.world.view().get(client.local(own), Fair.Life.HEALTH));
  }

  @Test
  void noByteOfAHiddenFieldOrEntityReachesAnotherClient() {
    watcher().reads = false;
    long secret = 0x1122334455667788L;
    long enemy = rig.spawn(game, 1, 1, 105, 100);
    long lurker = rig.spawn(game, -1, 0, 105, 100);
    rig.run(
        game,
        (world, _) -> {
          world.set(enemy, Fair.Life.PLAN, secret);
          world.set(enemy, Fair.Life.SECRET, Double.longBitsToDouble(secret));
          world.set(lurker, Fair.Side.HIDDEN_FROM, 0b1);
          world.set(lurker, Fair.Life.PLAN, secret);
        });
    Rig.Client owner = rig.join(1);
    owner.reads = false;
    rig.run(2);
    assertTrue(rawFrames(owner).contains("8877665544332211"), "the search can find it");
    assertFalse(rawFrames(rig.clients.getFirst()).contains("8877665544332211"));
  }

  private static String rawFrames(Rig.Client client) {
    StringBuilder hex = new StringBuilder();
    for (ByteBuffer frame = client.connection.nextRawSnapshot();
        frame != null;
        frame = client.connection.nextRawSnapshot()) {
      byte[] bytes = new byte[frame.remaining()];
      frame.get(bytes);
      hex.append(HexFormat.of().formatHex(bytes)).append('\n');
    }
    return hex.toString();
  }

  @Test
  void clientsInEqualStatesGetEqualFrames() {
    try (Rig busy = new Rig(new Fair(200), 2, server -> server.maxSpectators(2))) {
      for (Rig.Client client :
          List.of(busy.join(RemoteClient.SPECTATOR), busy.join(RemoteClient.SPECTATOR))) {
        client.reads = false;
        client.remote().setViewpoints(100, 100);
        client.remote().setTeam(1);
      }
      busy.run(40);
      String first = rawFrames(busy.clients.getFirst());
      assertTrue(first.length() > 2000);
      assertEquals(first, rawFrames(busy.clients.getLast()));
    }
  }

  @Test
  void aClientThatJoinsInTheTickOfAChangeDoesNotTakeItFromTheOthers() {
    Rig.Client early = watcher();
    rig.spawn(game, 1, 0, 100, 100);
    long folk = rig.spawn(game, -1, 0, 110, 100);
    Rig.Client late = rig.join(1);
    rig.run(game, (world, _) -> world.set(folk, Fair.Life.HEALTH, 70));
    assertEquals(1, late.ticks.size());
    assertEquals(70, early.world.view().get(early.local(folk), Fair.Life.HEALTH));
    assertEquals(70, late.world.view().get(late.local(folk), Fair.Life.HEALTH));
  }

  @Test
  void aClientSkippedOnTheTickOfAnEntitysLastChangeEndsWithTheFinalValueAndItsEvents() {
    Rig.Client client = watcher();
    long folk = rig.spawn(game, -1, 0, 110, 100);
    long doomed = rig.spawn(game, -1, 0, 110, 100);
    client.reads = false;
    rig.run(Fair.TICKS_PER_SECOND + 5);
    rig.run(
        game,
        (world, tick) -> {
          world.set(folk, Fair.Life.HEALTH, 70);
          tick.outbox().emit(Fair.Shout.TYPE, doomed, folk).set(EventType.TAG, 5);
          tick.outbox().destroy(doomed);
        });
    long lastChange = rig.server.tick();
    rig.run(3);
    client.reads = true;
    rig.run(2);
    assertFalse(client.ticks.contains(lastChange));
    assertEquals(70, client.world.view().get(client.local(folk), Fair.Life.HEALTH));
    assertEquals(1, client.mirror().changedCount(), "only what changed meanwhile is sent");
    assertEquals(List.of("Shout 5"), client.events);
    assertEquals(client.mirror().gone(0).networkId(), client.mirror().event(0).sourceId);
  }

  @Test
  void aClientGetsNoMoreThanItsBudget() {
    try (Rig busy = new Rig(new Fair(100), 1, server -> server.bytesPerSecond(3000))) {
      Rig.Client client = busy.join(0);
      busy.run(100);
      long start = busy.server.figures().frameBytes();
      int frames = client.ticks.size();
      busy.run(10 * Fair.TICKS_PER_SECOND);
      long bytes = busy.server.figures().frameBytes() - start;
      assertEquals(10 * 3000, (double) bytes, 4000);
      assertTrue(client.ticks.size() > frames + 3 && busy.server.figures().skippedFrames() > 250);
    }
  }

  @Test
  void eventsReachTheirAudiencesOnceAndInOrder() {
    long speaker = rig.spawn(game, 0, 0, 100, 100);
    rig.spawn(game, 1, 0, 110, 100);
    long enemy = rig.spawn(game, 2, 1, 110, 100);
    long far = rig.spawn(game, -1, 0, 220, 220);
    List<Rig.Client> all =
        List.of(rig.join(0), rig.join(1), rig.join(2), rig.join(RemoteClient.SPECTATOR));
    rig.run(1);
    rig.run(
        game,
        (_, tick) -> {
          tick.outbox().emit(Fair.Shout.TYPE, speaker, Entity.NONE).set(EventType.TAG, 1);
          tick.outbox().emit(Fair.Signal.TYPE, speaker, enemy).set(EventType.TAG, 2);
          tick.outbox().emit(Fair.Shout.TYPE, Entity.NONE, Entity.NONE).set(EventType.TAG, 3);
          tick.outbox().emit(Fair.Shout.TYPE, far, speaker).set(EventType.TAG, 4);
          tick.outbox().emit(Fair.Whisper.TYPE, far, enemy).set(EventType.TAG, 5);
        });
    assertEquals(0, all.get(2).mirror().event(2).sourceId, "a source out of sight is not named");
    rig.run(3);
    assertEquals(
        List.of(
            List.of("Shout 1", "Signal 2", "Shout 3"),
            List.of("Shout 1", "Signal 2", "Shout 3"),
            List.of("Shout 1", "Shout 3", "Whisper 5"),
            List.of("Shout 3")),
        all.stream().map(client -> client.events).toList());
  }

  @Test
  void aHandleNamesTheLocalEntityWhileThatIsInSight() {
    Rig.Client client = watcher();
    rig.spawn(game, -1, 0, 250, 250);
    long friend = rig.spawn(game, -1, 0, 200, 100);
    long folk = rig.spawn(game, -1, 0, 110, 100);
    LongSupplier seen = () -> client.world.view().get(client.local(folk), Fair.Life.FRIEND);
    rig.run(game, (world, _) -> world.set(folk, Fair.Life.FRIEND, friend));
    assertEquals(Entity.NONE, seen.getAsLong());
    rig.run(game, (world, _) -> world.set(friend, Fair.Spot.X, 105));
    assertEquals(
        rig.server.view().networkId(friend), client.world.view().networkId(seen.getAsLong()));
    rig.run(game, (world, _) -> world.set(friend, Fair.Spot.X, 200));
    assertEquals(Entity.NONE, seen.getAsLong());
  }

  @Test
  void neitherAnEntityNorAnObserverThatWaversAtAnEdgeMakesAnythingComeAndGo() {
    long hero = rig.spawn(game, 0, 0, 100, 100);
    Rig.Client client = rig.join(0);
    List<Long> line =
        IntStream.range(0, 40).mapToObj(i -> rig.spawn(game, -1, 0, 120 + i, 100)).toList();
    // Each swing is within the slack, and every eighth entity and some observer's step cross a
    // border.
    for (float start = 100; start < 108; start += 1.25f) {
      float centre = start;
      List<Integer> sizes = new ArrayList<>();
      for (int swing = 0; swing < 8; swing++) {
        float offset = swing % 2 == 0 ? -0.4f : 0.4f;
        rig.run(
            game,
            (world, _) -> {
              world.set(hero, Fair.Spot.X, centre + offset);
              IntStream.range(0, line.size())
                  .forEach(i -> world.set(line.get(i), Fair.Spot.X, 120 + i + offset));
            });
        sizes.add(client.mirror().size());
      }
      assertEquals(1, sizes.stream().skip(2).distinct().count(), sizes::toString);
      assertTrue(sizes.getLast() > 5 && sizes.getLast() < 35);
    }
  }

  @Test
  void aSteadyMoverIsSentOnlyAtItsHeartbeatAndRestsExactly() {
    Rig.Client client = watcher();
    long mover = rig.spawn(game, -1, 0, 90, 100);
    rig.run(game, (world, _) -> world.set(mover, Fair.Pace.X, 0.125f));
    rig.run(10);
    long quiet = Long.MAX_VALUE;
    List<Long> sizes = new ArrayList<>();
    for (int tick = 0; tick < 2 * Fair.TICKS_PER_SECOND; tick++) {
      long before = rig.server.figures().frameBytes();
      rig.run(1);
      sizes.add(rig.server.figures().frameBytes() - before);
      quiet = Math.min(quiet, sizes.getLast());
      assertEquals(
          rig.server.view().get(mover, Fair.Spot.X),
          client.world.view().get(client.local(mover), Fair.Spot.X));
    }
    long least = quiet;
    assertEquals(2, sizes.stream().filter(size -> size > least).count(), sizes::toString);
    rig.run(game, (world, _) -> world.set(mover, Fair.Pace.X, 0));
    rig.run(20);
    assertEquals(
        rig.server.view().get(mover, Fair.Spot.X),
        client.world.view().get(client.local(mover), Fair.Spot.X));
    assertEquals(0, client.mirror().changedCount());
  }

  @Test
  void onALossyLinkALostPacketSeldomStallsTheStream() {
    Conditions lossy =
        Conditions.PERFECT.withLatency(Duration.ofMillis(200), Duration.ZERO).withLoss(0.05);
    try (Rig far =
        new Rig(
            App.builder(new Fair(50)).seed(0),
            Fair.REPLICATION,
            new SimulatedNetwork(3, lossy),
            server -> server)) {
      Rig.Client client = far.dial(0);
      far.run(150);
      int stalled = 0;
      for (int tick = 0; tick < 400; tick++) {
        far.run(1);
        stalled += far.server.tick() - client.mirror().tick() > 5 + 2 ? 1 : 0;
      }
      // Messages alone are late for about a third of the time.
      assertTrue(stalled < 12, stalled + " ticks");
      assertEquals(0, far.server.figures().skippedFrames());
    }
  }
}
