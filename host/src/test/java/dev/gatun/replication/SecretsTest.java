package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.host.load.SecretsAudit;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No byte to a client depends on what it may not see. -Dgatun.seeds=N runs more. */
class SecretsTest {
  private static final long FRAME_NANOS = 16_666_667;
  private static final int SEEDS = Integer.getInteger("gatun.seeds", 3);

  @Test
  void forgingAllThatAClientMayNotSeeChangesNoneOfItsBytes() {
    for (long seed = 1; seed <= SEEDS; seed++) {
      Fair game = new Fair(80);
      try (Rig rig = rig(App.builder(game).seed(seed).players(3), Fair.REPLICATION);
          SecretsAudit audit = new SecretsAudit(rig.server, Fair.REPLICATION, seed)) {
        for (int tick = 0; tick < 150; tick++) {
          rig.run(1);
          audit.follow();
        }
        assertThat(audit.leaks()).as("seed " + seed).isEmpty();
        assertThat(audit.forgedValues()).isGreaterThan(10_000);
        assertThat(audit.comparedBytes()).isGreaterThan(1000);
      }
    }
  }

  private static Rig rig(AppBuilder game, Replication replication) {
    return new Rig(
        game, replication, new SimulatedNetwork(1, Conditions.PERFECT), server -> server);
  }

  @Test
  void whereAHiddenEntityGoesAndWhomItIsNamedByChangesNoByte() {
    assertThat(bytesBesideASpy(1)).isEqualTo(bytesBesideASpy(2)).hasSizeGreaterThan(50);
  }

  /** The seed decides all that the spy does, and which of two spies others name. */
  private static List<ByteBuffer> bytesBesideASpy(long seed) {
    Fair game = Rig.still(0);
    SplittableRandom random = new SplittableRandom(seed);
    try (Rig rig = new Rig(game, 1)) {
      long hero = rig.spawn(game, 0, 0, 10, 10);
      long[] spies = {rig.spawn(game, -1, 1, 12, 10), rig.spawn(game, -1, 1, 12, 10)};
      long guard = rig.spawn(game, -1, 0, 11, 10);
      for (long spy : spies) {
        rig.run(game, (world, _) -> world.set(spy, Fair.Side.HIDDEN_FROM, 1));
      }
      Rig.Client client = rig.join(0);
      client.reads = false;
      List<ByteBuffer> snapshots = new ArrayList<>();
      for (int step = 0; step < 60; step++) {
        long spy = spies[random.nextInt(2)];
        rig.run(
            game,
            (world, tick) -> {
              world.set(spy, Fair.Spot.X, random.nextFloat(-20, 60));
              world.set(guard, Fair.Life.FRIEND, spy);
              world.set(guard, Fair.Life.HEALTH, (int) tick.number() * 10);
              world.set(hero, Fair.Life.FRIEND, spy);
              world.set(Fair.Score.CHAMPION, spy);
              for (int count = random.nextInt(3); count > 0; count--) {
                tick.outbox().emit(Fair.Shout.TYPE, spy, hero);
              }
              tick.outbox().emit(Fair.Shout.TYPE, guard, spy);
            });
        ByteBuffer snapshot = client.connection.nextRawSnapshot();
        snapshots.add(ByteBuffer.allocate(snapshot.remaining()).put(snapshot).flip());
      }
      return snapshots;
    }
  }

  @Test
  void outsideTheAreaSightStillGoesByDistance() {
    Fair game = Rig.still(0);
    try (Rig rig = new Rig(game, 1)) {
      long hero = rig.spawn(game, 0, 0, 2, 2);
      long near = rig.spawn(game, -1, 0, -20, 2);
      long far = rig.spawn(game, -1, 0, -5000, 2);
      long inside = rig.spawn(game, -1, 0, 1, 2);
      Rig.Client client = rig.join(0);
      UnaryOperator<List<Long>> held =
          all -> all.stream().filter(each -> client.local(each) != Entity.NONE).toList();
      List<Long> all = List.of(near, far, inside);
      rig.run(1);
      assertThat(held.apply(all)).containsExactly(near, inside);
      rig.run(game, (world, _) -> world.set(hero, Fair.Spot.X, -5010));
      assertThat(held.apply(all)).containsExactly(far);
      rig.run(game, (world, _) -> world.set(near, Fair.Spot.X, -4990));
      assertThat(held.apply(all)).containsExactly(near, far);
      rig.run(game, (world, _) -> world.set(far, Fair.Spot.Y, 9000));
      assertThat(held.apply(all)).containsExactly(near);
      assertThat(client.mismatches()).isEmpty();
    }
  }

  @Test
  void anEventOfAnEntityThatMayHaveBeenHiddenIsNeverSentToAll() {
    Fair game = Rig.still(0);
    try (Rig rig = new Rig(game, 1)) {
      long hero = rig.spawn(game, 0, 0, 10, 10);
      long dead = rig.spawn(game, -1, 0, 200, 200);
      rig.run(game, (_, tick) -> tick.outbox().spawn(Archetype.of(Fair.Pace.TYPE)));
      long trap = rig.server.history().latestLog().entity(0);
      rig.run(game, (_, tick) -> tick.outbox().destroy(dead));
      Rig.Client client = rig.join(0);
      rig.run(
          game,
          (_, tick) -> {
            tick.outbox().emit(Fair.Shout.TYPE, trap, hero).set(EventType.TAG, 1);
            tick.outbox().emit(Fair.Shout.TYPE, trap, Entity.NONE).set(EventType.TAG, 2);
            tick.outbox().emit(Fair.Shout.TYPE, dead, hero).set(EventType.TAG, 3);
            tick.outbox().emit(Fair.Shout.TYPE, dead, Entity.NONE).set(EventType.TAG, 4);
            tick.outbox().emit(Fair.Signal.TYPE, dead, hero).set(EventType.TAG, 5);
          });
      assertThat(client.events).containsExactly("Shout 1", "Shout 2", "Shout 3");
      assertThat(rig.events(ServerEvent.Unaddressed.class))
          .extracting(ServerEvent.Unaddressed::type)
          .containsExactly(Fair.Shout.TYPE, Fair.Signal.TYPE);
    }
  }

  record Hand(@PlayerNumber int player, int cards) {
    static final Component<Hand> TYPE = Component.of(Hand.class);
    static final PlayerField PLAYER = TYPE.playerField("player");
    static final IntField CARDS = TYPE.intField("cards");
  }

  record Terrain(long shape) {}

  private static final Query HANDS = Query.all(Hand.TYPE);
  private static final EntityKind HAND =
      EntityKind.named("hand", HANDS)
          .everywhere()
          .ownedBy(Hand.PLAYER)
          .sends(FieldGroup.of(Hand.CARDS).to(Audience.OWNER));

  /** Set-up deals the one seat the card 1, and each leave deals it the next. */
  private static final Game CARDS =
      rules ->
          rules
              .setUp(
                  world -> {
                    long hand = world.spawn(Archetype.of(Hand.TYPE));
                    world.set(hand, Hand.PLAYER, 0);
                    world.set(hand, Hand.CARDS, 1);
                  })
              .systems(
                  SystemSpec.named("deal")
                      .reads(Hand.TYPE)
                      .exclusive(
                          (world, tick) -> {
                            if (tick.command(0).leaves()) {
                              long hand = tick.outbox().spawn(Archetype.of(Hand.TYPE));
                              tick.outbox().set(hand, Hand.PLAYER, 0);
                              tick.outbox().set(hand, Hand.CARDS, world.count(HANDS) + 1);
                            }
                          }));

  /** A server of one seat, whose guests come one after another. */
  private static final class Table implements AutoCloseable {
    final SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
    final List<ServerEvent> events = new ArrayList<>();
    final Replication replication;
    final ReplicationServer server;
    final Game game;

    Table(EntityKind kind, UnaryOperator<ServerBuilder> options) {
      this(CARDS, kind, options);
    }

    Table(Game game, EntityKind kind, UnaryOperator<ServerBuilder> options) {
      this.game = game;
      replication = Replication.builder().kinds(kind).build();
      ServerBuilder builder = ReplicationServer.builder(App.builder(game), replication);
      server = options.apply(builder.onEvent(events::add)).host(network.host(), network::nanoTime);
    }

    /** Plays a while, leaves, and returns the cards that it could read. */
    List<Integer> visit(String name) {
      List<Integer> cards = new ArrayList<>();
      try (ReplicationClient client =
          ReplicationClient.builder(game, replication)
              .seatKey(name.repeat(8))
              .join(network.addGuest(), network::nanoTime)) {
        // A client joins the game only once it has a picture, however long the disk takes.
        playUntil(client, client::hasPicture);
        long end = server.tick() + 30;
        playUntil(client, () -> client.remoteTick() >= (double) end);
        WorldView view = client.view();
        view.forEach(HANDS, hand -> cards.add(view.get(hand, Hand.CARDS)));
      }
      advance();
      advance();
      return cards.stream().filter(card -> card != 0).sorted().toList();
    }

    private void playUntil(ReplicationClient client, BooleanSupplier isDone) {
      for (int frame = 0; !isDone.getAsBoolean(); frame++) {
        assertThat(client.failure()).isEmpty();
        // A journal holds snapshots back until the disk has their ticks.
        LockSupport.parkNanos(frame > 40 ? 5_000_000 : 0);
        advance();
        client.advanceNanos(FRAME_NANOS);
      }
    }

    private void advance() {
      network.advanceNanos(FRAME_NANOS);
      server.advanceNanos(FRAME_NANOS);
    }

    @Override
    public void close() {
      server.close();
    }
  }

  @Test
  void aNewcomerGetsOnlyWhatItsSeatWasGivenSinceTheLastPlayerLeft(@TempDir Path folder) {
    UnaryOperator<ServerBuilder> journalled = server -> server.journal(folder.resolve("cards"));
    try (Table table = new Table(HAND, server -> server)) {
      assertThat(table.visit("ada")).containsExactly(1);
      assertThat(table.visit("ada")).as("she returns").containsExactly(1, 2);
      assertThat(table.events).noneMatch(ServerEvent.Withheld.class::isInstance);
      assertThat(table.visit("eve")).containsExactly(3);
      assertThat(table.visit("eve")).containsExactly(3, 4);
      assertThat(table.events)
          .anyMatch(event -> event instanceof ServerEvent.Withheld(var _, int count) && count == 2);
    }
    try (Table table = new Table(HAND, journalled)) {
      table.visit("ada");
      table.visit("eve");
    }
    try (Table resumed = new Table(HAND, journalled)) {
      assertThat(resumed.visit("eve")).containsExactly(2, 3, 4);
    }
    try (Table resumed = new Table(HAND, journalled)) {
      assertThat(resumed.visit("max")).containsExactly(6);
    }
  }

  @Test
  void aResumedServerThatDoesNotKnowWhoHadASeatGivesItsSecretsToNobody(@TempDir Path folder)
      throws IOException {
    for (boolean isLost : new boolean[] {true, false}) {
      Path journal = folder.resolve("cards" + isLost);
      Path seats = folder.resolve(journal.getFileName() + ".seats");
      try (Table table = new Table(HAND, server -> server.journal(journal))) {
        assertThat(table.visit("ada")).containsExactly(1);
      }
      if (isLost) {
        Files.delete(seats);
      } else {
        // As a kill leaves it, between a newcomer's line and the tick of its join.
        Files.writeString(seats, "0 " + "e".repeat(64) + " 100000 40 in\n");
      }
      try (Table idle = new Table(HAND, server -> server.journal(journal))) {
        idle.advance();
        idle.advance();
      }
      try (Table resumed = new Table(HAND, server -> server.journal(journal))) {
        assertThat(resumed.visit("max")).containsExactly(4);
      }
    }
  }

  @Test
  void aSeatThatNobodyHasHadKeepsItsSetUpOverAResume(@TempDir Path folder) {
    UnaryOperator<ServerBuilder> journalled = server -> server.journal(folder.resolve("cards"));
    try (Table idle = new Table(HAND, journalled)) {
      idle.advance();
      idle.advance();
    }
    try (Table resumed = new Table(HAND, journalled)) {
      assertThat(resumed.visit("ada")).contains(1);
    }
  }

  /** Like {@link #CARDS}, but the second leave takes the card 1, and the next join gets it. */
  private static final Game HEIRLOOM =
      rules -> {
        CARDS.define(rules);
        rules.systems(
            SystemSpec.named("bequeath")
                .writes(Hand.TYPE)
                .exclusive(
                    (world, tick) -> {
                      long first = world.select(HANDS).entity(0);
                      if (tick.command(0).leaves() && world.count(HANDS) == 2) {
                        world.set(first, Hand.PLAYER, PlayerField.NOBODY);
                      } else if (tick.command(0).joins()) {
                        world.set(first, Hand.PLAYER, 0);
                      }
                    }));
      };

  @Test
  void aPlayerKeepsOverAResumeAnOlderEntityThatItWasGiven(@TempDir Path folder) {
    UnaryOperator<ServerBuilder> journalled = server -> server.journal(folder.resolve("cards"));
    try (Table table = new Table(HEIRLOOM, HAND, journalled)) {
      table.visit("ada");
      table.visit("ada");
      assertThat(table.visit("eve")).containsExactly(1, 3);
    }
    try (Table resumed = new Table(HEIRLOOM, HAND, journalled)) {
      assertThat(resumed.visit("eve")).containsExactly(1, 3, 4, 5);
    }
  }

  @Test
  void aKindCanPassWithItsSeat() {
    try (Table table = new Table(HAND.passesWithSeat(), server -> server)) {
      table.visit("ada");
      assertThat(table.visit("eve")).containsExactly(1, 2);
    }
  }

  private static final AssetType<Terrain> TERRAIN = AssetType.of(Terrain.class);

  private static Game landscape(ToLongFunction<Rules> seed) {
    return rules ->
        rules.components(Hand.TYPE).asset(TERRAIN, "land", new Terrain(seed.applyAsLong(rules)));
  }

  @Test
  void theSeedIsRandomAndClientsBuildAssetsFromAnother() {
    Replication replication = Replication.builder().kinds(HAND).build();
    Game game = landscape(Rules::publicSeed);
    try (Rig rig = rig(App.builder(game), replication);
        Rig other = rig(App.builder(game), replication);
        ReplicationClient client =
            ReplicationClient.builder(game, replication)
                .join(rig.network.addGuest(), rig.network::nanoTime)) {
      for (int tick = 0; tick < 10; tick++) {
        rig.run(1);
        client.advanceNanos(Rig.TICK_NANOS);
      }
      assertThat(client.state()).isEqualTo(ReplicationClient.State.PLAYING);
      assertThat(rig.server.settings().seed())
          .isNotEqualTo(other.server.settings().seed())
          .isNotEqualTo(client.settings().seed());
    }
    assertThatThrownBy(() -> rig(App.builder(landscape(Rules::seed)), replication))
        .hasMessageContaining("the asset Terrain")
        .hasMessageContaining("rules.publicSeed()");
    rig(App.builder(landscape(Rules::seed)).seed(7).publicSeed(7), replication).close();
  }
}
