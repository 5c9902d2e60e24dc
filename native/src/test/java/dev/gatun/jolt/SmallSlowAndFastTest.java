package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.gatun.ecs.Entity;
import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** School mechanics, at the sizes and speeds where Jolt's own settings would depart from it. */
class SmallSlowAndFastTest extends NeedsJolt {
  private static long ballOfWater(Stage stage, float radius, float x, float y) {
    long ball = stage.ball(x, y, 0);
    stage.set(ball, Body.RADIUS, radius);
    stage.set(ball, Body.MASS, 0);
    return ball;
  }

  @ParameterizedTest
  @CsvSource({"0.001,0.3", "0.01,0.3", "0.01,3", "0.11,20"})
  void aSlidingBallRollsOnAtFiveSeventhsOfItsSpeed(float radius, float speed) {
    try (Stage stage = new Stage()) {
      stage.floor();
      long ball = ballOfWater(stage, radius, -40, radius);
      stage.set(ball, BodyVelocity.LINEAR.x(), speed);
      stage.run(128);
      float rolling = speed * 5 / 7;
      assertThat(stage.get(ball, BodyVelocity.LINEAR.x())).isCloseTo(rolling, withinPercentage(3));
      assertThat(stage.get(ball, BodyVelocity.ANGULAR.z()))
          .isCloseTo(-rolling / radius, withinPercentage(3));
    }
  }

  @Test
  void aSmallBoxHasItsOwnInertiaAboutEachAxis() {
    try (Stage stage = Stage.weightless()) {
      long die = stage.box(0, 0, 0);
      stage.set(die, Body.HALF_SIZE, 0.002f, 0.004f, 0.008f);
      stage.set(die, Body.MASS, 0.003f);
      stage.set(die, BodyPush.ANGULAR_IMPULSE, 1e-8f, 1e-8f, 1e-8f);
      stage.run(1);
      // A third of the mass, times the sum of the squares of the other two half sides.
      assertThat(stage.get(die, BodyVelocity.ANGULAR.x())).isCloseTo(10f / 80, withinPercentage(1));
      assertThat(stage.get(die, BodyVelocity.ANGULAR.y())).isCloseTo(10f / 68, withinPercentage(1));
      assertThat(stage.get(die, BodyVelocity.ANGULAR.z())).isCloseTo(10f / 20, withinPercentage(1));
    }
  }

  @Test
  void aDroppedMarbleRestsOnTheFloorAndNotInItWhileAStackBesideItSleeps() {
    try (Stage stage = new Stage()) {
      stage.floor();
      for (int i = 0; i < 10; i++) {
        ballOfWater(stage, 0.01f, 5 + i, 0.3f + 0.1f * i);
        stage.box(0.01f * (i % 2), 0.5f + i, 0);
      }
      stage.run(640);
      assertThat(stage.awakeCount()).isZero();
      stage.edit(
          world -> {
            Hits marbles = stage.physics.cast(4, 0.015f, 0).along(world, 20, 0, 0);
            assertThat(marbles.size()).isEqualTo(10);
          });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DYNAMIC", "KINEMATIC"})
  void aBodyKeepsAHighSpeedAndSpin(Motion motion) {
    try (Stage stage = Stage.weightless()) {
      long bullet = stage.body(motion, Shape.SPHERE, 0, 0, 0);
      stage.set(bullet, BodyVelocity.LINEAR.x(), 8000);
      stage.set(bullet, BodyVelocity.ANGULAR.x(), 300);
      stage.run(64);
      assertThat(stage.x(bullet)).isEqualTo(8000);
      assertThat(Math.abs(stage.get(bullet, BodyPose.ROTATION.w())))
          .isCloseTo((float) Math.abs(Math.cos(150)), within(1e-3f));
    }
  }

  @Test
  void pushesAndGravityTakeABodyPastFiveHundredMetresASecond() {
    try (Stage stage = new Stage(Physics.builder().gravity(0, -1000, 0))) {
      long ball = stage.ball(0, 0, 0);
      stage.set(ball, BodyPush.IMPULSE.x(), 1800);
      stage.set(ball, BodyPush.FORCE.z(), 1400);
      stage.run(64);
      assertThat(stage.get(ball, BodyVelocity.LINEAR.x())).isEqualTo(900);
      assertThat(stage.get(ball, BodyVelocity.LINEAR.y())).isEqualTo(-1000);
      assertThat(stage.get(ball, BodyVelocity.LINEAR.z())).isEqualTo(700);
    }
  }

  @ParameterizedTest
  @CsvSource({"false,0.02", "true,0.02", "false,0.002", "true,0.002"})
  void aSlowPlatformCarriesItsCrate(boolean byPose, float speed) {
    try (Stage stage = new Stage()) {
      long platform = stage.body(Motion.KINEMATIC, Shape.BOX, 0, 0, 0);
      long crate = stage.box(0, 1, 0);
      stage.run(64);
      assertThat(stage.awakeCount()).isZero();
      for (int tick = 1; tick <= 640; tick++) {
        stage.set(
            platform,
            byPose ? BodyPose.POSITION.x() : BodyVelocity.LINEAR.x(),
            byPose ? speed * tick * Stage.SECONDS : speed);
        stage.run(1);
        // The first step only wakes it.
        if (tick > 1) {
          assertThat(stage.get(crate, BodyVelocity.LINEAR.x()))
              .isCloseTo(speed, withinPercentage(10));
        }
      }
      assertThat(stage.x(platform)).isCloseTo(10 * speed, withinPercentage(0.1));
      assertThat(stage.x(crate)).isCloseTo(10 * speed, withinPercentage(1));
      stage.set(platform, BodyVelocity.LINEAR.x(), 0);
      stage.run(64);
      assertThat(stage.awakeCount()).isZero();
    }
  }

  @Test
  void aSlowTurntableCarriesItsCrateAtAnEvenSpeed() {
    try (Stage stage = new Stage()) {
      long table = stage.body(Motion.KINEMATIC, Shape.BOX, 0, 0, 0);
      stage.set(table, Body.HALF_SIZE, 12, 0.5f, 12);
      long crate = stage.box(10, 1, 0);
      stage.run(64);
      for (int tick = 1; tick <= 320; tick++) {
        double angle = 0.01 * tick * Stage.SECONDS;
        stage.set(table, BodyPose.ROTATION.y(), (float) Math.sin(angle / 2));
        stage.set(table, BodyPose.ROTATION.w(), (float) Math.cos(angle / 2));
        stage.run(1);
        if (tick > 8) {
          assertThat(stage.get(crate, BodyVelocity.LINEAR.z()))
              .isCloseTo(-0.1f, withinPercentage(2));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 0.2f})
  void nothingStopsASlowDriftSlideSpinOrFall(float damping) {
    try (Stage stage = new Stage(Physics.builder().gravity(0, -0.01f, 0))) {
      stage.set(stage.floor(), Body.FRICTION, 0);
      long puck = stage.box(0, 0.5f, 0);
      long top = stage.ball(5, 0.5f, 0);
      long falling = stage.ball(10, 9, 0);
      stage.set(puck, BodyVelocity.LINEAR.x(), 0.02f);
      stage.set(top, BodyVelocity.ANGULAR.y(), 0.02f);
      stage.set(puck, Body.LINEAR_DAMPING, damping);
      stage.set(top, Body.ANGULAR_DAMPING, damping);
      stage.set(falling, Body.LINEAR_DAMPING, damping);
      stage.run(128);
      float kept = (float) Math.exp(-2 * damping);
      assertThat(stage.get(puck, BodyVelocity.LINEAR.x()))
          .isCloseTo(0.02f * kept, withinPercentage(1));
      assertThat(stage.get(top, BodyVelocity.ANGULAR.y()))
          .isCloseTo(0.02f * kept, withinPercentage(1));
      assertThat(stage.get(falling, BodyVelocity.LINEAR.y()))
          .isCloseTo(-0.01f * (damping == 0 ? 2 : (1 - kept) / damping), withinPercentage(1));
    }
  }

  @Test
  void aVelocityIsNotLostToASleepThatWasAboutToBegin() {
    for (int rest = 28; rest < 36; rest++) {
      try (Stage stage = new Stage()) {
        stage.floor();
        long box = stage.box(0, 0.5f, 0);
        stage.run(rest);
        stage.set(box, BodyVelocity.LINEAR.x(), 1);
        stage.run(64);
        assertThat(stage.x(box)).isCloseTo(1 / (2 * 0.5f * 9.81f), within(0.015f));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"0,0.05", "-9.81,0.5"})
  void aSlowBallBouncesOffAWall(float gravity, float speed) {
    try (Stage stage = new Stage(Physics.builder().gravity(0, gravity, 0))) {
      stage.floor();
      stage.body(Motion.STATIC, Shape.BOX, 1.03f, 0.5f, 0);
      long ball = stage.ball(0, 0.5f, 0);
      stage.set(ball, Body.FRICTION, 0);
      stage.set(ball, Body.RESTITUTION, 0.8f);
      stage.set(ball, BodyVelocity.LINEAR.x(), speed);
      stage.run(64);
      assertThat(stage.get(ball, BodyVelocity.LINEAR.x()))
          .isCloseTo(-0.8f * speed, withinPercentage(1));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SPHERE", "BOX"})
  void aBouncyBodyStillComesToRest(Shape shape) {
    try (Stage stage = new Stage()) {
      stage.floor();
      long body = stage.body(Motion.DYNAMIC, shape, 0, 1.5f, 0);
      stage.set(body, Body.RESTITUTION, 0.9f);
      stage.run(64 * 12);
      assertThat(stage.isAwake(body)).isFalse();
    }
  }

  /** With no cut to speeds, only the solver keeps such a chain from flying apart. */
  @ParameterizedTest
  @CsvSource({
    "HINGE,0.5,1000",
    "HINGE,0.02,1000",
    "DISTANCE,0.02,1000",
    "FIXED,0.02,1000",
    "HINGE,0.05,20"
  })
  void aThinChainThatIsYankedByAHeavyWeightGainsNoSpeedFromNowhere(
      Joint.Kind kind, float half, float weight) {
    try (Stage stage = new Stage()) {
      long previous = Entity.NONE;
      for (int i = 0; i < 12; i++) {
        long link = stage.box(2 * half * i, 0, 0);
        stage.set(link, Body.HALF_SIZE, half, half / 4, half / 4);
        stage.set(link, Body.MASS, i == 11 ? weight : 0.1f);
        long joint = stage.joint(kind, link, previous);
        stage.set(joint, Joint.FIRST_ANCHOR.x(), -half);
        previous = link;
      }
      stage.set(previous, BodyVelocity.LINEAR, 0, -30, 10);
      for (int tick = 0; tick < 256; tick++) {
        stage.run(1);
        assertThat(Math.abs(stage.get(previous, BodyVelocity.LINEAR.y()))).isLessThan(70);
      }
    }
  }

  @Test
  void aFastWheelKeepsItsSpinAndItsLoadOnItsAxle() {
    try (Stage stage = new Stage()) {
      long wheel = stage.ball(0, 0, 0);
      stage.joint(Joint.Kind.HINGE, wheel, Entity.NONE);
      long load = stage.ball(0, -2, 0);
      stage.set(load, Body.MASS, 60);
      stage.set(stage.joint(Joint.Kind.DISTANCE, wheel, load), Joint.MAX, 2);
      stage.set(wheel, BodyVelocity.ANGULAR.z(), 300);
      stage.run(128);
      assertThat(stage.get(wheel, BodyVelocity.ANGULAR.z())).isCloseTo(300, within(0.1f));
      assertThat(stage.y(load)).isCloseTo(-2, within(0.01f));
    }
  }

  @Test
  void aHeapOfGritAndBouldersThatIsShotAtGainsNoSpeedFromNowhere() {
    for (int seed = 0; seed < 4 * Integer.getInteger("gatun.seeds", 1); seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      try (Stage stage = new Stage()) {
        stage.floor();
        List<Long> bodies = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
          boolean bullet = i % 10 == 9;
          float size = bullet ? 0.004f : (float) (0.003 * Math.pow(200, random.nextDouble()));
          Shape shape = List.of(Shape.values()).get(random.nextInt(3));
          long body =
              stage.body(Motion.DYNAMIC, shape, random.nextFloat(0.1f), 2, random.nextFloat(0.1f));
          stage.edit(
              world -> {
                Stage.set(world, body, Body.HALF_SIZE, size, size, 2 * size);
                world.set(body, Body.RADIUS, size);
                world.set(body, Body.HALF_LENGTH, size);
                world.set(body, Body.MASS, 0f);
                world.set(body, Body.RESTITUTION, random.nextFloat(0.6f));
                world.set(body, Body.CONTINUOUS, true);
                world.set(body, BodyVelocity.LINEAR.y(), bullet ? -900f : 0f);
              });
          bodies.add(body);
          for (int tick = 0; tick < 16; tick++) {
            stage.run(1);
            for (long each : bodies) {
              assertThat(Math.abs(stage.get(each, BodyVelocity.LINEAR.x())))
                  .as("seed %d", seed)
                  .isLessThan(2000);
            }
          }
        }
      }
    }
  }
}
