package dev.gatun.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DetectionTest {
  record Counter(int value, byte narrow) {
    static final Component<Counter> TYPE = Component.of(Counter.class);
    static final IntField VALUE = TYPE.intField("value");
    static final IntField NARROW = TYPE.intField("narrow");
  }

  private static final int ROWS = 5000;
  private static final Query COUNTERS = Query.all(Counter.TYPE);
  private static final Replication COUNTING =
      Replication.builder()
          .kinds(
              EntityKind.named("counter", COUNTERS).everywhere().sends(FieldGroup.of(Counter.TYPE)))
          .build();

  /** Adds one to every counter on every tick, and then does what the test says. */
  private static Rig counting(SystemSpec.PerChunk pushes, UnaryOperator<ServerBuilder> options) {
    Game game =
        rules ->
            rules
                .setUp(world -> world.spawn(Archetype.of(Counter.TYPE), ROWS, (_, _) -> {}))
                .systems(
                    SystemSpec.named("count")
                        .writes(Counter.TYPE)
                        .perChunk(
                            (chunk, tick) -> {
                              for (int row = 0; row < chunk.size(); row++) {
                                chunk.set(row, Counter.VALUE, chunk.get(row, Counter.VALUE) + 1);
                              }
                              pushes.run(chunk, tick);
                            }));
    return new Rig(
        App.builder(game).threads(2),
        COUNTING,
        new SimulatedNetwork(1, Conditions.PERFECT),
        server -> options.apply(server.bytesPerSecond(1 << 30)));
  }

  private static void assertOnlyTheseAreSent(Set<Integer> indices, SystemSpec.PerChunk pushes) {
    try (Rig rig = counting(pushes, server -> server.detection(Detection.EXPLICIT))) {
      Rig.Client client = rig.join(0);
      rig.run(1);
      long before = rig.server.figures().encodedEntities();
      rig.run(1);
      assertEquals(indices.size(), rig.server.figures().encodedEntities() - before);
      Set<Integer> changed = new HashSet<>();
      for (int i = 0; i < client.mirror().changedCount(); i++) {
        changed.add(Entity.index(client.mirror().changed(i).serverHandle()));
        assertEquals(2, client.mirror().changed(i).bits(Counter.VALUE));
      }
      assertEquals(indices, changed);
    }
  }

  @Test
  void exactlyTheRowsPushedOneByOneAreEncoded() {
    Set<Integer> wanted = Set.of(0, 63, 64, 1023, 1024, 4095, 4096, ROWS - 1);
    assertOnlyTheseAreSent(
        wanted,
        (chunk, _) ->
            IntStream.range(0, chunk.size())
                .filter(row -> wanted.contains(Entity.index(chunk.entity(row))))
                .forEach(chunk::push));
  }

  @Test
  void exactlyTheRowsPushedByMaskAreEncoded() {
    assertOnlyTheseAreSent(
        Set.of(0, 63, 61, 64, 124),
        (chunk, _) -> {
          if (Entity.index(chunk.entity(0)) == 0) {
            chunk.pushRows(0, 1 | 1L << 63);
            chunk.pushRows(61, 0b1001 | 1L << 63);
            chunk.pushRows(200, 0);
          }
        });
  }

  @Test
  void exactlyTheEntitiesPushedByHandleAreEncoded() {
    long firstGeneration = 1L << 32;
    assertOnlyTheseAreSent(
        Set.of(7, 4500),
        (_, tick) -> {
          tick.push(firstGeneration | 7);
          tick.push(firstGeneration | 4500);
          tick.push(2 * firstGeneration | 8);
          tick.push(Entity.NONE);
        });
  }

  @Test
  void aMaskThatReachesPastTheChunkIsRefused() {
    try (Rig rig =
        counting((chunk, _) -> chunk.pushRows(chunk.size() - 1, 0b10), server -> server)) {
      assertInstanceOf(
          IndexOutOfBoundsException.class,
          assertThrows(TickAbortedException.class, rig.server::step).getCause());
    }
  }

  @Test
  void aPushFollowsItsEntityWhenTheBarrierMovesItsRowAndAMoveAloneIsNoPush() {
    for (boolean pushesLast : new boolean[] {true, false}) {
      SystemSpec.PerChunk script =
          (chunk, tick) -> {
            if (tick.number() == 1 && Entity.index(chunk.entity(0)) == 0) {
              chunk.outbox(0).destroy(chunk.entity(0));
            }
            if (tick.number() == 1
                && pushesLast
                && Entity.index(chunk.entity(chunk.size() - 1)) == ROWS - 1) {
              chunk.push(chunk.size() - 1);
            }
          };
      assertOnlyTheseAreSent(pushesLast ? Set.of(ROWS - 1) : Set.of(), script);
    }
  }

  @Test
  void theValidatorCountsNamesAndSendsWhatNobodyPushedAChunkAtATime() {
    try (Rig rig =
        counting(
            (_, _) -> {},
            server -> server.detection(Detection.EXPLICIT).validateChunksPerTick(1))) {
      Rig.Client client = rig.join(0);
      rig.run(1);
      assertEquals(ChunkView.MAX_ROWS, rig.server.figures().unpushedChanges());
      rig.run(1);
      assertEquals(ROWS, rig.server.figures().unpushedChanges());
      assertEquals(ROWS - ChunkView.MAX_ROWS, client.mirror().changedCount());
      assertEquals(
          new ServerEvent.Unpushed(1, 1L << 32, "counter", Counter.TYPE.fields()),
          rig.events(ServerEvent.Unpushed.class).getFirst());
    }
  }

  @Test
  void theValidatorIsSilentOnAGameThatPushesAllItWrites() {
    try (Rig rig =
        new Rig(
            new Fair(200),
            2,
            server -> server.detection(Detection.EXPLICIT).validateChunksPerTick(99))) {
      rig.run(100);
      assertEquals(List.of(), rig.events(ServerEvent.Unpushed.class));
    }
  }

  @Test
  void scanIsRefusedUnlessAllowed() {
    String message =
        assertThrows(
                IllegalArgumentException.class,
                () -> counting((_, _) -> {}, server -> server.detection(Detection.SCAN)))
            .getMessage();
    assertTrue(message.contains("allowScan()"), message);
  }

  @Test
  void trackingEncodesOnlyWhatWasWrittenToASentFieldOfAWatchedKind() {
    Fair game = Rig.still(500);
    try (Rig rig = new Rig(game, 1)) {
      long folk = rig.spawn(game, -1, 0, 9, 9);
      long ghost = rig.spawn(game, -1, 0, 9, 9);
      rig.run(game, (_, tick) -> tick.outbox().add(ghost, Fair.Ghost.TYPE));
      long before = rig.server.figures().encodedEntities();
      rig.run(3);
      rig.run(game, (world, _) -> world.set(folk, Fair.Life.UNSENT, 1));
      rig.run(game, (world, _) -> world.set(ghost, Fair.Spot.X, 50));
      rig.run(game, (world, _) -> world.set(folk, Fair.Life.HEALTH, 0));
      assertEquals(before, rig.server.figures().encodedEntities());
      rig.run(game, (world, _) -> world.set(folk, Fair.Life.AWAKE, true));
      assertEquals(before + 1, rig.server.figures().encodedEntities());
    }
  }
}
