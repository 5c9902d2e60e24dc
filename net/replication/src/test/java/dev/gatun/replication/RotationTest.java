package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Quaternion;
import dev.gatun.ecs.math.QuaternionField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.rollback.Game;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Quaternions are blended and smoothed as the rotations that they stand for. */
class RotationTest {
  record Turret(int owner, Quaternion facing) {}

  /** These four are no rotation, whatever their names. */
  record Box(float x, float y, float z, float w) {}

  private static final Component<Turret> TURRET = Component.of(Turret.class);
  private static final IntField OWNER = TURRET.intField("owner");
  private static final QuaternionField<FloatField> FACING =
      QuaternionField.of(TURRET, "facing", FloatField.class);
  private static final FloatField[] PARTS = {FACING.x(), FACING.y(), FACING.z(), FACING.w()};

  /** A steady turn about one axis, after a fixed tilt about another. */
  private static double[] facingAt(double[] axis, double angle) {
    double sine = Math.sin(angle / 2);
    double cosine = Math.cos(angle / 2);
    double[] turn = {axis[0] * sine, axis[1] * sine, axis[2] * sine, cosine};
    return new double[] {
      0.6 * turn[3] + 0.8 * turn[0],
      0.8 * turn[1] + 0.6 * turn[2],
      0.8 * turn[2] - 0.6 * turn[1],
      0.8 * turn[3] - 0.6 * turn[0]
    };
  }

  private static double[] facing(WorldView world) {
    return IntStream.range(0, 4)
        .mapToDouble(i -> world.get(Pair.only(world, TURRET), PARTS[i]))
        .toArray();
  }

  private static double dot(double[] one, double[] other) {
    return IntStream.range(0, 4).mapToDouble(i -> one[i] * other[i]).sum();
  }

  private static double radiansBetween(double[] one, double[] other) {
    return 2
        * Math.acos(
            Math.min(1, Math.abs(dot(one, other)) / Math.sqrt(dot(one, one) * dot(other, other))));
  }

  private static Replication replication(Prediction.Builder prediction) {
    return Replication.builder()
        .kinds(
            EntityKind.named("turret", Query.all(TURRET))
                .everywhere()
                .ownedBy(OWNER)
                .sends(FieldGroup.of(TURRET)))
        .prediction(
            prediction.interpolates(PARTS).interpolationDelay(Duration.ofMillis(60)).build())
        .build();
  }

  @Test
  void aRemoteRotationFollowsItsArcWhateverSignsItComesWith() {
    for (int seed = 0; seed < 4 * Pair.SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      double height = random.nextDouble(-1, 1);
      double around = random.nextDouble(Math.TAU);
      double radius = Math.sqrt(1 - height * height);
      double[] axis = {radius * Math.cos(around), height, radius * Math.sin(around)};
      double speed = random.nextDouble(0.05, 2.5);
      SystemSpec turn =
          SystemSpec.named("turn")
              .writes(TURRET)
              .exclusive(
                  (world, tick) -> {
                    double[] facing = facingAt(axis, speed * (tick.number() + 1.0));
                    int sign = random.nextBoolean() ? 1 : -1;
                    for (int i = 0; i < 4; i++) {
                      world.set(Pair.only(world, TURRET), PARTS[i], (float) (sign * facing[i]));
                    }
                  });
      Game game =
          rules ->
              rules
                  .systems(turn)
                  .setUp(world -> world.set(world.spawn(Archetype.of(TURRET)), OWNER, -1));
      try (Pair pair =
          new Pair(game, replication(Prediction.builder()), seed, Meeting.STEADY).start()) {
        pair.run(30);
        int blended = 0;
        for (int tick = 0; tick < 100; tick++) {
          pair.tick();
          double[] shown = facing(pair.client.view());
          assertThat(radiansBetween(shown, facingAt(axis, speed * pair.client.remoteTick())))
              .isLessThan(1e-3);
          assertThat(dot(shown, shown)).isCloseTo(1, within(1e-5));
          blended += Math.abs(pair.client.remoteTick() % 1 - 0.5) < 0.4 ? 1 : 0;
        }
        assertThat(blended).isGreaterThan(50);
      }
    }
  }

  @Test
  void aCorrectedRotationGlidesTheShortWayFromFourZeros() {
    double[] none = {0, 0, 0, 1};
    double[] knocked = {0, -Math.sin(0.5), 0, -Math.cos(0.5)};
    SystemSpec hold = SystemSpec.named("hold").writes(TURRET).perChunk((_, _) -> {});
    SystemSpec knock =
        SystemSpec.named("knock")
            .writes(TURRET)
            .perChunk(
                (chunk, tick) -> {
                  for (int i = 0; i < 4 && tick.number() == 100; i++) {
                    chunk.set(0, PARTS[i], (float) knocked[i]);
                  }
                });
    Game game =
        rules -> rules.systems(hold, knock).setUp(world -> world.spawn(Archetype.of(TURRET)));
    try (Pair pair =
        new Pair(game, replication(Prediction.builder().systems(hold)), 1, Meeting.STEADY)
            .start()) {
      List<Double> angles = new ArrayList<>();
      while (pair.server.tick() < 160) {
        pair.tick();
        double[] shown = facing(pair.client.view());
        if (dot(shown, shown) > 0) {
          assertThat(dot(shown, shown)).isCloseTo(1, within(1e-5));
          assertThat(radiansBetween(none, shown) + radiansBetween(shown, knocked))
              .isCloseTo(1, within(1e-3));
          angles.add(radiansBetween(none, shown));
        }
      }
      assertThat(angles.subList(0, 10)).isSorted();
      assertThat(angles.getFirst()).isBetween(0.1, 0.5);
      assertThat(facing(pair.client.view())).isEqualTo(facing(pair.server.view()));
    }
  }

  @Test
  void fourNumbersThatAreNoUnitQuaternionAreBlendedOneByOne() {
    Component<Box> box = Component.of(Box.class);
    SystemSpec grow =
        SystemSpec.named("grow")
            .writes(box)
            .perChunk(
                (chunk, tick) -> {
                  chunk.set(0, box.floatField("x"), tick.number() % 2 == 0 ? -3f : 3f);
                  chunk.set(0, box.floatField("w"), tick.number() + 1f);
                });
    Game game = rules -> rules.systems(grow).setUp(world -> world.spawn(Archetype.of(box)));
    Replication replication =
        Replication.builder()
            .kinds(EntityKind.named("box", Query.all(box)).everywhere().sends(FieldGroup.of(box)))
            .prediction(
                Prediction.builder()
                    .interpolates(box.fields().toArray(Field[]::new))
                    .interpolationDelay(Duration.ofMillis(60))
                    .build())
            .build();
    try (Pair pair = new Pair(game, replication, 1, Meeting.STEADY).start()) {
      pair.run(60);
      WorldView picture = pair.client.view();
      assertThat(pair.client.remoteTick() % 1).isBetween(0.1, 0.9);
      assertThat((double) picture.get(Pair.only(picture, box), box.floatField("w")))
          .isCloseTo(pair.client.remoteTick(), within(1e-4));
    }
  }
}
