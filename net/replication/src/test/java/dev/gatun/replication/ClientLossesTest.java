package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Press;
import dev.gatun.match.CloseCode;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.event.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a client must neither lose nor die of. */
class ClientLossesTest {
  record Hero(int player, int coins) {}

  record Keys(@Press boolean buy, @Press boolean trip) {}

  record Hit() {}

  private static final Component<Hero> HERO = Component.of(Hero.class);
  private static final IntField PLAYER = HERO.intField("player");
  private static final IntField COINS = HERO.intField("coins");
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  private static final BooleanField BUY = KEYS.booleanField("buy");
  private static final BooleanField TRIP = KEYS.booleanField("trip");
  private static final EventType<Hit> HIT = EventType.of(Hit.class);

  private static final SystemSpec SHOP =
      SystemSpec.named("shop")
          .writes(HERO)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  if (tick.command(chunk.get(row, PLAYER)).get(TRIP)) {
                    throw new IllegalStateException("tripped");
                  }
                  if (tick.command(chunk.get(row, PLAYER)).get(BUY)) {
                    chunk.set(row, COINS, chunk.get(row, COINS) + 1);
                  }
                }
              });

  private static final Replication REPLICATION =
      Replication.builder()
          .kinds(
              EntityKind.named("hero", Query.all(HERO))
                  .everywhere()
                  .ownedBy(PLAYER)
                  .sends(FieldGroup.of(HERO)))
          .event(HIT, Audience.EVERYONE)
          .prediction(Prediction.builder().systems(SHOP).build())
          .build();

  private int hitsPerTick;
  private int hits;

  /** Numbered hits come from the client's own hero and from a remote one in turn. */
  private Game game(int rate) {
    SystemSpec hurt =
        SystemSpec.named("hurt")
            .reads(HERO)
            .exclusive(
                (world, tick) -> {
                  for (int i = 0; i < hitsPerTick; i++, hits++) {
                    long hero = world.select(Query.all(HERO)).entity(hits % 2);
                    tick.outbox().emit(HIT, hero, Entity.NONE).set(EventType.TAG, hits);
                  }
                });
    return rules ->
        rules
            .ticksPerSecond(rate)
            .commands(KEYS)
            .systems(SHOP, hurt)
            .setUp(
                world ->
                    IntStream.range(0, 2)
                        .forEach(
                            player -> world.set(world.spawn(Archetype.of(HERO)), PLAYER, player)));
  }

  @Test
  void everyEventIsConfirmedOnceThroughAnyHitchThatTheConnectionSurvives() {
    for (int seed = 0; seed < 3 * Pair.SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Conditions link = Meeting.latency(random.nextInt(200)).withLoss(0.03 * (seed % 3));
      try (Pair pair = new Pair(game(new int[] {30, 60, 128}[seed % 3]), REPLICATION, seed, link)) {
        // Those that come while the client is still setting its clock count too.
        while (pair.server.clients().isEmpty()) {
          pair.frame();
        }
        hits = 0;
        hitsPerTick = 1;
        pair.start();
        List<Integer> heard = new ArrayList<>();
        Events.of(pair.client)
            .addConfirmedListener(
                event -> {
                  if (event.type() == HIT) {
                    heard.add(event.tag());
                  }
                });
        for (Pair.Hitch hitch : Pair.Hitch.values()) {
          pair.run(random.nextInt(70, 250), hitch);
          pair.run(random.nextInt(40, 90));
        }
        hitsPerTick = 0;
        pair.run(180);
        assertThat(pair.client.state()).isEqualTo(ReplicationClient.State.PLAYING);
        assertThat(heard.stream().sorted().toList())
            .as("seed " + seed)
            .isEqualTo(IntStream.range(0, hits).boxed().toList());
        assertThat(heard.stream().filter(tag -> tag % 2 == 1).toList()).isSorted();
      }
    }
  }

  @Test
  void theEventsOfAServersLastTicksAreShownAfterItHasClosed() {
    try (Pair pair = new Pair(game(60), REPLICATION, 1, Meeting.STEADY).start()) {
      List<String> heard = Meeting.listen(pair.client, HIT);
      hitsPerTick = 2;
      pair.run(20);
      pair.server.close();
      pair.run(20, Pair.Hitch.SERVER_STALLS);
      assertThat(pair.client.closeCode()).contains(CloseCode.LEFT);
      assertThat(heard).filteredOn("CONFIRMED"::equals).hasSize(hits).hasSizeGreaterThan(30);
      assertThat(pair.client.remoteTick()).isEqualTo((double) pair.client.snapshotTick());
      assertThat(pair.client.step()).isFalse();
    }
  }

  @Test
  void eventsThatWaitForTheBudgetAreSentWhenTheServerCloses() {
    try (Pair pair = new Pair(game(60), REPLICATION, 1, Meeting.STEADY).start()) {
      List<String> heard = Meeting.listen(pair.client, HIT);
      pair.server.clients().getFirst().setBytesPerSecond(1);
      hitsPerTick = 2;
      pair.run(20);
      assertThat(pair.server.figures().skippedFrames()).isGreaterThan(10);
      pair.server.close();
      pair.run(20, Pair.Hitch.SERVER_STALLS);
      assertThat(pair.client.closeCode()).contains(CloseCode.LEFT);
      assertThat(heard).filteredOn("CONFIRMED"::equals).hasSize(hits).hasSizeGreaterThan(30);
    }
  }

  @Test
  void aClientThatNeverShowsItsEventsLeavesAndSaysWhy() {
    try (Pair pair = new Pair(game(60), REPLICATION, 1, Conditions.PERFECT).start()) {
      pair.server.clients().getFirst().setBytesPerSecond(1 << 30);
      hitsPerTick = 10_000;
      pair.run(100, Pair.Hitch.CLIENT_ONLY_POLLS);
      assertThat(pair.client.closeCode()).isEmpty();
      pair.run(10, Pair.Hitch.CLIENT_ONLY_POLLS);
      assertThat(pair.client.closeCode()).contains(CloseCode.TOO_SLOW);
      assertThat(pair.client.failure().orElseThrow()).contains("advance the client");
    }
  }

  @Test
  void aClientStartsThoughAnOutageFallsOnAnyFrameOfItsJoining() {
    for (int frames = 4; frames < 20; frames++) {
      try (Pair pair = new Pair(game(60), REPLICATION, frames, Meeting.STEADY)) {
        pair.run(frames);
        pair.run(200, Pair.Hitch.OUTAGE);
        pair.start().run(60);
        pair.client.input(0).set(BUY, true);
        pair.run(30);
        WorldView truth = pair.server.view();
        assertThat(truth.get(Pair.only(truth, HERO), COINS)).as("after %d frames", frames).isOne();
      }
    }
  }

  @Test
  void aClientStartsOnALinkThatLosesAThirdOfItsPackets() {
    for (int seed = 0; seed < 20 * Pair.SEEDS; seed++) {
      try (Pair pair = new Pair(game(128), REPLICATION, seed, Meeting.latency(600).withLoss(0.3))) {
        while (!pair.client.hasPicture() && pair.client.closeCode().isEmpty()) {
          pair.frame();
        }
        assertThat(pair.client.tick() - pair.client.snapshotTick())
            .as("seed " + seed)
            .isLessThanOrEqualTo(128);
      }
    }
  }

  @Test
  void aCommandOnWhichAPredictedSystemThrowsIsLeftOutOnTheClientToo() {
    try (Pair pair = new Pair(game(60), REPLICATION, 1, Meeting.STEADY).start()) {
      pair.run(30);
      for (boolean trips : new boolean[] {false, true, false}) {
        pair.client.input(0).set(BUY, true).set(TRIP, trips);
        pair.tick();
      }
      pair.run(30);
      WorldView truth = pair.server.view();
      assertThat(truth.get(Pair.only(truth, HERO), COINS)).isEqualTo(2);
      assertThat(pair.client.figures().corrections()).isZero();
    }
  }
}
