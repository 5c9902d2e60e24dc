package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import dev.gatun.jolt.Stage.Heard;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A sensor hears every body that it meets, once, whichever of the two moves and however fast. */
class SensorsTest extends NeedsJolt {
  private static long sensor(Stage stage, Motion motion, Shape shape, float x, float y, float z) {
    long sensor = stage.body(motion, shape, x, y, z);
    stage.edit(world -> world.set(sensor, Body.SENSOR, true));
    return sensor;
  }

  static Stream<Arguments> everyPair() {
    return Stream.of(Motion.values())
        .flatMap(
            sensor ->
                Stream.of(Motion.values())
                    .flatMap(
                        other ->
                            Stream.of(
                                Arguments.of(sensor, other, true),
                                Arguments.of(sensor, other, false))));
  }

  @ParameterizedTest
  @MethodSource("everyPair")
  void aSensorHearsOneBeginningAndOneEndOfABodyOfAnyMotion(
      Motion sensorMotion, Motion otherMotion, boolean sensorMoves) {
    try (Stage stage = Stage.weightless()) {
      long sensor = sensor(stage, sensorMotion, Shape.BOX, sensorMoves ? -3 : 0, 0, 0);
      long coin = stage.body(otherMotion, Shape.SPHERE, sensorMoves ? 0 : -3, 0, 0);
      stage.run(64);
      for (int quarter = -12; quarter <= 12; quarter++) {
        stage.set(sensorMoves ? sensor : coin, BodyPose.POSITION.x(), quarter / 4f);
        // Long enough in the middle for all to fall asleep.
        stage.run(quarter == 0 ? 64 : 1);
        if (quarter == 0) {
          assertThat(stage.heard).hasSize(1);
        }
      }
      assertThat(stage.heard)
          .extracting(Heard::target, Heard::other, Heard::ended)
          .containsExactly(tuple(sensor, coin, false), tuple(sensor, coin, true));
    }
  }

  @Test
  void aStaticSensorHearsStaticBodiesComeChangeAndGo() {
    try (Stage stage = new Stage()) {
      long sensor = sensor(stage, Motion.STATIC, Shape.SPHERE, 0, 0.4f, 0);
      stage.run(2);
      long yard = stage.body(Motion.STATIC, Shape.MESH, 0, 0, 0);
      stage.run(2);
      // Only the boxes around the two overlap.
      long near = stage.body(Motion.STATIC, Shape.SPHERE, 0.9f, 1.3f, 0);
      stage.run(2);
      stage.set(near, Body.RADIUS, 0.9f);
      stage.run(2);
      stage.set(near, Body.FRICTION, 0.1f);
      stage.run(2);
      stage.edit(world -> world.destroy(yard));
      stage.run(2);
      stage.edit(world -> world.set(sensor, Body.IGNORED_LAYERS, 1));
      stage.run(2);
      assertThat(stage.heard)
          .extracting(Heard::tick, Heard::other, Heard::ended)
          .containsExactly(
              tuple(2L, yard, false),
              tuple(6L, near, false),
              tuple(10L, yard, true),
              tuple(12L, near, true));
      assertThat(stage.heard.getFirst().normal().y()).isCloseTo(1, within(1e-3f));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DYNAMIC,true,false,60",
    "DYNAMIC,false,false,60",
    "DYNAMIC,true,false,900",
    "KINEMATIC,false,false,60",
    "DYNAMIC,true,true,60",
    "KINEMATIC,false,true,900"
  })
  void aFastBallAndAThinSheetAlwaysMeet(
      Motion motion, boolean continuous, boolean ballSenses, float speed) {
    for (int shot = 0; shot < 20; shot++) {
      try (Stage stage = Stage.weightless()) {
        long sheet = stage.body(Motion.STATIC, Shape.BOX, 0, 0, 0);
        stage.set(sheet, Body.HALF_SIZE, 0.05f, 2, 2);
        float start = -speed * Stage.SECONDS * (2 + shot / 20f);
        long ball = stage.body(motion, Shape.SPHERE, start, 1, 0);
        stage.edit(
            world -> {
              world.set(ballSenses ? ball : sheet, Body.SENSOR, true);
              world.set(ball, Body.CONTINUOUS, continuous);
              world.set(ball, Body.RADIUS, 0.11f);
              world.set(ball, BodyVelocity.LINEAR.x(), speed);
            });
        stage.run(6);
        assertThat(stage.heard).extracting(Heard::ended).containsExactly(false, true);
        Heard entry = stage.heard.getFirst();
        assertThat(entry.speed()).isCloseTo(speed, within(speed / 100));
        assertThat(entry.point().x()).isCloseTo(-0.05f, within(0.005f));
        assertThat(entry.point().y()).isCloseTo(1, within(0.01f));
        assertThat(entry.normal().x()).isCloseTo(ballSenses ? -1 : 1, within(0.01f));
        assertThat(stage.x(ball)).isCloseTo(start + 6 * speed * Stage.SECONDS, within(1e-3f));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"600,0", "30000,0", "3000,0.5"})
  void aSensorInFrontOfAWallHearsTheSpeedBeforeTheImpact(float speed, float restitution) {
    try (Stage stage = Stage.weightless()) {
      sensor(stage, Motion.STATIC, Shape.BOX, 6, 0, 0);
      stage.body(Motion.STATIC, Shape.BOX, 8, 0, 0);
      long ball = stage.body(Motion.DYNAMIC, Shape.SPHERE, 0, 0, 0);
      stage.edit(
          world -> {
            world.set(ball, Body.CONTINUOUS, true);
            world.set(ball, Body.RADIUS, 0.1f);
            world.set(ball, Body.RESTITUTION, restitution);
            world.set(ball, BodyVelocity.LINEAR.x(), speed);
          });
      stage.run(1);
      assertThat(stage.x(ball)).isBetween(6.5f, 8f);
      assertThat(stage.heard.getFirst().speed()).isCloseTo(speed, within(speed / 100));
    }
  }

  @Test
  void fastBallsOnCrossingPathsMeetWhenTheirClosestApproachSays() {
    SplittableRandom random = new SplittableRandom(3);
    int met = 0;
    int missed = 0;
    for (int trial = 0; trial < 150; trial++) {
      try (Stage stage = Stage.weightless()) {
        // Their paths cross at the origin, which the two reach at slightly different times.
        float speed = random.nextFloat(100, 400);
        float otherSpeed = random.nextFloat(0, 400);
        float when = random.nextFloat(1, 3) * Stage.SECONDS;
        float late = random.nextFloat(-3, 3);
        long sensor = sensor(stage, Motion.DYNAMIC, Shape.SPHERE, -speed * when, 0, 0);
        long ball = stage.ball(0, 0, -otherSpeed * when - late);
        stage.set(sensor, BodyVelocity.LINEAR, speed, 0, 0);
        stage.set(ball, BodyVelocity.LINEAR, 0, 0, otherSpeed);
        stage.run(8);
        double closest = Math.abs(late) * speed / Math.hypot(speed, otherSpeed);
        if (closest < 0.98) {
          assertThat(stage.heard).extracting(Heard::ended).containsExactly(false, true);
          met++;
        } else if (closest > 1.02) {
          assertThat(stage.heard).isEmpty();
          missed++;
        }
      }
    }
    assertThat(List.of(met, missed)).allMatch(count -> count > 30);
  }

  @Test
  void aSensorHearsNothingOfABodyThatIsStoppedTeleportedOrIgnored() {
    try (Stage stage = Stage.weightless()) {
      long goal = sensor(stage, Motion.STATIC, Shape.BOX, 0, 0, 0);
      stage.set(goal, Body.HALF_SIZE, 0.05f, 20, 20);
      stage.set(stage.body(Motion.STATIC, Shape.BOX, -0.5f, 0, 0), Body.HALF_SIZE, 0.05f, 2, 2);
      long stopped = stage.ball(-5, 0, 0);
      long ignored = stage.ball(-5, 5, 0);
      long dynamic = stage.ball(-10, 10, 0);
      long kinematic = stage.body(Motion.KINEMATIC, Shape.SPHERE, -10, 15, 0);
      stage.edit(
          world -> {
            world.set(stopped, Body.CONTINUOUS, true);
            world.set(ignored, Body.LAYER, 1);
            world.set(goal, Body.IGNORED_LAYERS, 2);
            world.set(stopped, BodyVelocity.LINEAR.x(), 500f);
            world.set(ignored, BodyVelocity.LINEAR.x(), 500f);
          });
      stage.run(2);
      stage.set(dynamic, BodyPose.POSITION.x(), 10);
      stage.set(kinematic, BodyPose.POSITION.x(), 10);
      stage.run(2);
      assertThat(stage.x(stopped)).isNegative();
      assertThat(stage.x(ignored)).isPositive();
      assertThat(stage.heard).isEmpty();
    }
  }

  @Test
  void aLongStepIsSweptAlongItsCurveAndNotItsChord() {
    List<Long> told = new ArrayList<>();
    SystemSpec listen =
        SystemSpec.named("listen")
            .receives(Contact.TYPE)
            .exclusive(
                (_, tick) -> {
                  for (int i = 0; i < tick.inbox(Contact.TYPE).size(); i++) {
                    told.add(tick.inbox(Contact.TYPE).target(i));
                  }
                });
    try (Physics physics = Physics.builder().gravity(0, -400, 0).build();
        World world = World.builder().ticksPerSecond(4).systems(physics.system(), listen).build()) {
      long[] sensors = new long[2];
      world.edit(
          editor -> {
            // It rises by about 3 m, and comes down again, within one step.
            long ball = editor.spawn(Stage.BODY);
            Stage.describe(editor, ball, Motion.DYNAMIC, Shape.SPHERE, -10, 0, 0);
            Stage.set(editor, ball, BodyVelocity.LINEAR, 80, 53, 0);
            editor.set(ball, Body.RADIUS, 0.1f);
            for (int i = 0; i < 2; i++) {
              sensors[i] = editor.spawn(Stage.BODY);
              Stage.describe(editor, sensors[i], Motion.STATIC, Shape.BOX, 0, 3f * i, 0);
              Stage.set(editor, sensors[i], Body.HALF_SIZE, 0.01f, 1, 1);
              editor.set(sensors[i], Body.SENSOR, true);
            }
          });
      world.step();
      assertThat(told).containsExactly(sensors[1]);
    }
  }

  @Test
  void aCrowdOfSensorsHearsTheSameWhenRebuiltFromItsBytesAtEveryStep() {
    try (Stage straight = crowd();
        Stage rebuilt = crowd()) {
      byte[] empty = Stage.bytesOf(rebuilt.physics);
      for (int tick = 0; tick < 100; tick++) {
        byte[] saved = Stage.bytesOf(rebuilt.physics);
        rebuilt.physics.restore(ByteBuffer.wrap(empty));
        rebuilt.physics.restore(ByteBuffer.wrap(saved));
        stir(straight, tick);
        stir(rebuilt, tick);
        assertThat(Stage.bytesOf(rebuilt.physics)).isEqualTo(Stage.bytesOf(straight.physics));
      }
      assertThat(straight.heard).hasSizeGreaterThan(2000).isEqualTo(rebuilt.heard);
    }
  }

  private static Stage crowd() {
    Stage stage = Stage.weightless();
    for (int i = 0; i < 48; i++) {
      long body =
          stage.body(
              List.of(Motion.values()).get(i % 3), List.of(Shape.values()).get(i % 4), i, 0, 0);
      boolean senses = i < 24;
      stage.edit(world -> world.set(body, Body.SENSOR, senses));
    }
    return stage;
  }

  private static void stir(Stage stage, int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    stage.edit(
        world ->
            world.forEach(
                Query.all(Body.TYPE),
                body -> {
                  if (random.nextInt(3) == 0) {
                    float x = random.nextFloat(-4, 4);
                    float z = random.nextFloat(-4, 4);
                    Stage.set(world, body, BodyPose.POSITION, x, random.nextFloat(), z);
                    Stage.set(world, body, BodyVelocity.LINEAR, -40 * z, 0, -40 * x);
                  }
                }));
    stage.run(1);
  }
}
