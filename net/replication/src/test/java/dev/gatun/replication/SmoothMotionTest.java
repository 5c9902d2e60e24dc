package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Press;
import dev.gatun.rollback.Game;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A steady mover looks steady, whoever owns it and whatever has stalled. */
class SmoothMotionTest {
  record Cart(int owner, double x) {}

  record Lift() {}

  record Keys(@Press boolean launch) {}

  private static final Component<Cart> CART = Component.of(Cart.class);
  private static final Component<Lift> LIFT = Component.of(Lift.class);
  private static final IntField OWNER = CART.intField("owner");
  private static final DoubleField X = CART.doubleField("x");
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  private static final BooleanField LAUNCH = KEYS.booleanField("launch");

  /** A cart goes 1 a tick, so one that was there from the start is at the number of its state. */
  private static final SystemSpec ROLL =
      SystemSpec.named("roll")
          .writes(CART)
          .perChunk(
              (chunk, _) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  chunk.set(row, X, chunk.get(row, X) + 1);
                }
              });

  private static Replication replication(SystemSpec... predicted) {
    return Replication.builder()
        .kinds(
            EntityKind.named("cart", Query.all(CART))
                .everywhere()
                .ownedBy(OWNER)
                .sends(FieldGroup.of(CART), FieldGroup.of(LIFT)))
        .prediction(
            Prediction.builder()
                .systems(predicted)
                .sharedEntities(Query.all(CART, LIFT))
                .interpolates(X)
                .build())
        .build();
  }

  private static double x(WorldView world) {
    return world.get(Pair.only(world, CART), X);
  }

  @Test
  void everyChangeBetweenPredictedAndRemoteKeepsTheDirectionAndMostOfTheSpeed() {
    for (int seed = 0; seed < 4 * Pair.SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      SystemSpec trade =
          SystemSpec.named("trade")
              .writes(CART)
              .exclusive(
                  (world, tick) -> {
                    long cart = Pair.only(world, CART);
                    if (tick.number() > 900 || random.nextInt(40) > 0) {
                      return;
                    }
                    world.set(cart, OWNER, random.nextInt(-1, 2));
                    if (random.nextInt(4) == 0) {
                      tick.outbox().add(cart, LIFT);
                    } else {
                      tick.outbox().remove(cart, LIFT);
                    }
                  });
      Game game =
          rules ->
              rules
                  .components(LIFT)
                  .systems(ROLL, trade)
                  .setUp(world -> world.spawn(Archetype.of(CART)));
      try (Pair pair =
          new Pair(game, replication(ROLL), seed, Meeting.latency(20 + 90 * (seed % 4))).start()) {
        pair.run(30);
        int slow = 0;
        int fast = 0;
        while (pair.server.tick() < 1050) {
          double before = x(pair.client.view());
          pair.tick();
          double step = x(pair.client.view()) - before;
          assertThat(step).as("seed %d, tick %d", seed, pair.client.tick()).isBetween(0.4, 1.6);
          slow += step < 0.8 ? 1 : 0;
          fast += step > 1.2 ? 1 : 0;
        }
        assertThat(Math.min(slow, fast)).isGreaterThan(20);
        WorldView picture = pair.client.view();
        long cart = Pair.only(picture, CART);
        boolean isPredicted = picture.get(cart, OWNER) == 0 || picture.has(cart, LIFT);
        assertThat(x(picture))
            .isCloseTo(
                isPredicted ? (double) pair.client.tick() : pair.client.remoteTick(), within(1e-9));
      }
    }
  }

  @Test
  void aPredictedSpawnThatTheServerGivesToNobodyFliesOnAsTheSameEntity() {
    SystemSpec launch =
        SystemSpec.named("launch")
            .exclusive(
                (_, tick) -> {
                  if (tick.command(0).get(LAUNCH)) {
                    tick.outbox().set(tick.outbox().spawnFor(0, Archetype.of(CART)), OWNER, -1);
                  }
                });
    Game game = rules -> rules.components(LIFT).commands(KEYS).systems(ROLL, launch);
    try (Pair pair = new Pair(game, replication(ROLL, launch), 1, Meeting.STEADY).start()) {
      pair.run(60);
      pair.client.input(0).set(LAUNCH, true);
      pair.tick();
      long cart = Pair.only(pair.client.view(), CART);
      long born = pair.client.tick();
      for (int tick = 0; tick < 80; tick++) {
        double before = pair.client.view().get(cart, X);
        pair.tick();
        assertThat(pair.client.view().get(cart, X) - before).isBetween(0.4, 1.1);
      }
      assertThat(x(pair.client.view()))
          .isCloseTo(pair.client.remoteTick() - (double) born, within(1e-9));
    }
  }

  @Test
  void moversWhoseUpdatesTheBudgetHoldsBackGlideAndEndWhereTheServerHasThem() {
    SystemSpec roll =
        SystemSpec.named("roll")
            .writes(CART)
            .perChunk(
                (chunk, tick) -> {
                  for (int row = 0; row < chunk.size() && tick.number() < 500; row++) {
                    chunk.set(row, X, chunk.get(row, X) + 1);
                  }
                });
    Replication replication =
        Replication.builder()
            .kinds(EntityKind.named("cart", Query.all(CART)).everywhere().sends(FieldGroup.of(X)))
            .prediction(Prediction.builder().interpolates(X).build())
            .build();
    for (int bytesPerSecond : new int[] {2_000, 5_000, 12_000}) {
      Game game =
          rules ->
              rules.systems(roll).setUp(world -> world.spawn(Archetype.of(CART), 40, (_, _) -> {}));
      try (Pair pair = new Pair(game, replication, 1, Meeting.STEADY).start()) {
        pair.server.clients().getFirst().setBytesPerSecond(bytesPerSecond);
        pair.run(200);
        WorldView picture = pair.client.view();
        Map<Long, Double> before = new HashMap<>();
        List<Double> steps = new ArrayList<>();
        while (pair.server.tick() < 480) {
          pair.tick();
          picture.forEach(
              Query.all(CART),
              cart -> {
                Double last = before.put(cart, picture.get(cart, X));
                steps.add(last == null ? 1 : picture.get(cart, X) - last);
              });
        }
        assertThat(Collections.min(before.values()))
            .as("some are held back")
            .isLessThan(pair.client.remoteTick() - 1);
        assertThat(steps)
            .as("at %d bytes a second", bytesPerSecond)
            .allMatch(step -> step > 0.1 && step < 1.5);
        pair.run(150);
        picture.forEach(Query.all(CART), cart -> assertThat(picture.get(cart, X)).isEqualTo(500));
      }
    }
  }

  /** Where a frame body draws the cart. */
  private static double drawn(ReplicationClient client) {
    double from =
        x(client.history().at(Math.max(client.history().oldestTick(), client.tick() - 1)));
    return from + (x(client.view()) - from) * client.fraction();
  }

  @Test
  void aSecondAfterAnyHitchARemoteMoverIsDrawnMovingInEveryFrame() {
    for (int seed = 0; seed < 12 * Pair.SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int rate = new int[] {30, 60, 128}[seed % 3];
      Game game =
          rules ->
              rules
                  .ticksPerSecond(rate)
                  .components(LIFT)
                  .systems(ROLL)
                  .setUp(world -> world.set(world.spawn(Archetype.of(CART)), OWNER, -1));
      try (Pair pair =
          new Pair(game, replication(), seed, Meeting.latency(random.nextInt(200))).start()) {
        pair.run(120);
        Pair.Hitch hitch = seed % 2 == 0 ? Pair.Hitch.SERVER_STALLS : Pair.Hitch.any(random);
        pair.run(random.nextInt(10, 220), hitch);
        pair.run(60);
        for (int frame = 0; frame < 240; frame++) {
          double before = drawn(pair.client);
          pair.frame();
          assertThat((drawn(pair.client) - before) * 60 / rate)
              .as("seed %d, %s, frame %d", seed, hitch, frame)
              .isBetween(0.4, 2.2);
        }
        assertThat((double) pair.client.snapshotTick() - pair.client.remoteTick())
            .isLessThan(rate / 10.0 + 1);
      }
    }
  }
}
