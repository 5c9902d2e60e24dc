package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replication.client.MirroredEntity;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What a client gets when it cannot have everything, and that threads do not show. */
class BudgetTest {
  /** Each shows the number of the state, so a client's copy says how old it is. */
  record Clock(@PlayerNumber int owner, int hiddenFrom, float x, float y, int state) {
    static final Component<Clock> TYPE = Component.of(Clock.class);
    static final PlayerField OWNER = TYPE.playerField("owner");
    static final IntField HIDDEN_FROM = TYPE.intField("hiddenFrom");
    static final FloatField X = TYPE.floatField("x");
    static final FloatField Y = TYPE.floatField("y");
    static final IntField STATE = TYPE.intField("state");
  }

  record Urgent() {
    static final Component<Urgent> TYPE = Component.of(Urgent.class);
  }

  private static final int CLOCKS = 200;
  private static final int URGENT = 150;
  private static final int HIDING = 2;
  private static final Query ALL = Query.all(Clock.TYPE);
  private static final EntityKind URGENT_CLOCKS =
      clocks("urgent", Query.all(Clock.TYPE, Urgent.TYPE)).priority(8);
  private static final EntityKind PLAIN_CLOCKS = clocks("clock", ALL).observes();
  private static final Replication REPLICATION =
      Replication.builder()
          .area(0, 0, 512, 16, 8)
          .kinds(URGENT_CLOCKS, PLAIN_CLOCKS)
          .profiles(
              InterestProfile.named("all").watches(URGENT_CLOCKS, 512).watches(PLAIN_CLOCKS, 512))
          .build();

  private boolean hides;

  /** Clock N stands 2N metres from the player's own, which is clock 0. */
  private final Game game =
      rules ->
          rules
              .ticksPerSecond(Fair.TICKS_PER_SECOND)
              .components(Urgent.TYPE)
              .setUp(
                  world -> {
                    for (int i = 0; i < CLOCKS; i++) {
                      long clock = world.spawn(Archetype.of(Clock.TYPE));
                      world.set(clock, Clock.X, 2f * i);
                      world.set(clock, Clock.OWNER, i == 0 ? 0 : PlayerField.NOBODY);
                      if (i == URGENT) {
                        world.add(clock, Urgent.TYPE);
                      }
                    }
                  })
              .systems(
                  SystemSpec.named("tick")
                      .writes(Clock.TYPE)
                      .perChunk(
                          (chunk, tick) -> {
                            for (int row = 0; row < chunk.size(); row++) {
                              chunk.set(row, Clock.STATE, (int) tick.number() + 1);
                              boolean hidden = hides && chunk.get(row, Clock.X) == 2 * HIDING;
                              chunk.set(row, Clock.HIDDEN_FROM, hidden ? -1 : 0);
                            }
                          }));

  private static EntityKind clocks(String name, Query members) {
    return EntityKind.named(name, members)
        .at(Clock.X, Clock.Y)
        .ownedBy(Clock.OWNER)
        .hiddenFrom(Clock.HIDDEN_FROM)
        .sends(FieldGroup.of(Clock.X), FieldGroup.of(Clock.STATE));
  }

  private Rig rig(long bytesPerSecond) {
    return new Rig(
        App.builder(game).seed(0),
        REPLICATION,
        new SimulatedNetwork(1, Conditions.PERFECT),
        server -> server.bytesPerSecond(bytesPerSecond));
  }

  @Test
  void nearAndUrgentThingsStayFreshAndFarOnesAreNotStarved() {
    try (Rig rig = rig(15_000)) {
      Rig.Client client = rig.join(0);
      rig.run(100);
      long bytesBefore = rig.server.figures().frameBytes();
      long[] oldest = new long[CLOCKS];
      long[] ages = new long[CLOCKS];
      for (int tick = 0; tick < 4 * Fair.TICKS_PER_SECOND; tick++) {
        rig.run(1);
        assertThat(client.mirror().tick()).isEqualTo(rig.server.tick());
        assertThat(client.mirror().isPartial()).isTrue();
        assertThat(client.mirror().size()).isEqualTo(CLOCKS);
        for (int i = 0; i < CLOCKS; i++) {
          MirroredEntity clock = client.mirror().entity(i);
          int number = (int) Float.intBitsToFloat((int) clock.bits(Clock.X)) / 2;
          long age = rig.server.tick() - clock.bits(Clock.STATE);
          if (tick > 0) {
            assertThat(clock.lateTicks()).isEqualTo(age == 0 ? ages[number] : 0);
          }
          ages[number] = age;
          oldest[number] = Math.max(oldest[number], age);
        }
      }
      assertThat(oldest[0]).as("its own").isZero();
      assertThat(oldest[1]).as("near").isLessThanOrEqualTo(1);
      assertThat(oldest[CLOCKS - 1]).as("far").isBetween(10L, 40L);
      assertThat(oldest[URGENT]).isLessThan(oldest[URGENT + 1] / 4);
      assertThat(rig.server.figures().frameBytes() - bytesBefore).isBetween(59_000L, 61_000L);

      client.remote().setBytesPerSecond(1 << 20);
      rig.run(1);
      assertThat(client.mirror().isPartial()).isFalse();
      assertThat(client.mismatches()).isEmpty();
    }
  }

  @Test
  void hidingTakesEffectAtOnceWhateverTheBudget() {
    for (long budget : new long[] {1, 3000}) {
      hides = false;
      try (Rig rig = rig(1 << 20);
          ReplicationClient client =
              ReplicationClient.builder(game, REPLICATION)
                  .join(rig.network.addGuest(), rig.network::nanoTime)) {
        play(rig, client, 60);
        rig.server.clients().getFirst().setBytesPerSecond(budget);
        play(rig, client, 20);
        assertThat(client.view().count(ALL)).isEqualTo(CLOCKS);
        hides = true;
        play(rig, client, 1);
        assertThat(client.predicted().count(ALL)).isEqualTo(CLOCKS - 1);
        play(rig, client, 10);
        assertThat(client.view().count(ALL)).as("in the picture").isEqualTo(CLOCKS - 1);
        hides = false;
        rig.server.clients().getFirst().setBytesPerSecond(1 << 20);
        play(rig, client, 80);
        assertThat(client.view().count(ALL)).isEqualTo(CLOCKS);
      }
    }
  }

  private static void play(Rig rig, ReplicationClient client, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
      rig.run(1);
      client.advanceNanos(Rig.TICK_NANOS);
    }
  }

  @Test
  void snapshotsAreTheSameBytesOnAnyNumberOfThreads() {
    assertThat(snapshots(2000, 20, game -> game.threads(3)))
        .isEqualTo(snapshots(2000, 20, game -> game.threads(1)))
        .hasSizeGreaterThan(300);
  }

  @Test
  void aThreadThatRunsAheadOverwritesNoSnapshotThatWaits() {
    Executor whileTheCallerWaits = task -> CompletableFuture.runAsync(task).join();
    assertThat(snapshots(100, 90, game -> game.threads(2, whileTheCallerWaits)))
        .isEqualTo(snapshots(100, 90, game -> game.threads(1)))
        .hasSizeGreaterThan(2000);
  }

  private static List<ByteBuffer> snapshots(
      int entities, int players, UnaryOperator<AppBuilder> threads) {
    Fair fair = new Fair(entities);
    fair.changesPerTick = entities / 5;
    List<ByteBuffer> all = new ArrayList<>();
    try (Rig rig =
        new Rig(
            threads.apply(App.builder(fair).seed(4).players(players)),
            Fair.REPLICATION,
            new SimulatedNetwork(1, Conditions.PERFECT),
            server -> server)) {
      for (int player = 0; player < players; player++) {
        rig.join(player).reads = false;
      }
      rig.clients.getFirst().remote().setBytesPerSecond(20_000);
      rig.run(30);
      for (Rig.Client client : rig.clients) {
        for (ByteBuffer next; (next = client.connection.nextRawSnapshot()) != null; ) {
          all.add(ByteBuffer.allocate(next.remaining()).put(next).flip());
        }
      }
    }
    return all;
  }
}
