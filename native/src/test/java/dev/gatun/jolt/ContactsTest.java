package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Entity;
import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import dev.gatun.jolt.Stage.Heard;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContactsTest extends NeedsJolt {
  @Test
  void aBoxOnTwoTrianglesHearsOneBeginningAndNoEndWhileItSleeps() {
    try (Stage stage = new Stage()) {
      long yard = stage.body(Motion.STATIC, Shape.MESH, 0, 0, 0);
      long box = stage.box(3, 2.5f, 3);
      stage.box(9, 0.5f, 0);
      stage.edit(world -> world.set(box, Body.REPORTS_CONTACTS, true));
      stage.run(192);
      assertThat(stage.awakeCount()).isZero();
      stage.set(box, BodyPush.IMPULSE, 0.1f, 0, 0);
      stage.run(8);
      assertThat(stage.heard)
          .extracting(Heard::target, Heard::other, Heard::ended)
          .containsExactly(tuple(box, yard, false));
      Heard landing = stage.heard.getFirst();
      assertThat(landing.speed()).isCloseTo((float) Math.sqrt(2 * 9.81 * 2), within(0.3f));
      assertThat(landing.normal().y()).isCloseTo(1, within(1e-3f));
      assertThat(landing.point().x()).isCloseTo(3, within(0.5f));
      assertThat(landing.point().y()).isCloseTo(0, within(0.1f));

      stage.set(box, BodyVelocity.LINEAR, 0, 9, 0);
      stage.run(8);
      assertThat(stage.heard).extracting(Heard::ended).containsExactly(false, true);
    }
  }

  @Test
  void aSensorStopsNothingAndHearsWhatEntersLeavesOrIsDestroyedInIt() {
    try (Stage stage = new Stage()) {
      long gate = stage.body(Motion.STATIC, Shape.BOX, 0, 0, 0);
      stage.edit(world -> world.set(gate, Body.SENSOR, true));
      long passing = stage.ball(0, 2, 0);
      stage.run(64);
      assertThat(stage.y(passing)).isLessThan(-2);
      long doomed = stage.ball(0, 0.3f, 0);
      stage.run(2);
      stage.edit(world -> world.destroy(doomed));
      long heir = stage.ball(0, 0.3f, 0);
      stage.run(1);
      assertThat(stage.heard)
          .extracting(Heard::target, Heard::other, Heard::ended)
          .containsExactly(
              tuple(gate, passing, false),
              tuple(gate, passing, true),
              tuple(gate, doomed, false),
              tuple(gate, doomed, true),
              tuple(gate, heir, false));
    }
  }

  @Test
  void moreContactsThanOneCallCarriesComeSortedAndToBothSides() {
    try (Stage stage = new Stage()) {
      stage.edit(
          world -> {
            for (int i = 0; i < 700; i++) {
              long ball =
                  Stage.describe(
                      world,
                      world.spawn(Stage.BODY),
                      Motion.DYNAMIC,
                      Shape.SPHERE,
                      i * 37 % 41 * 2 - 40,
                      0.5f,
                      i % 40 * 2 - 40);
              world.set(ball, Body.REPORTS_CONTACTS, true);
              if (i % 2 == 0) {
                world.remove(ball, BodyPush.TYPE);
              }
            }
          });
      long floor = stage.floor();
      stage.edit(world -> world.set(floor, Body.REPORTS_CONTACTS, true));
      stage.run(1);
      assertThat(stage.heard)
          .hasSize(1400)
          .doesNotHaveDuplicates()
          .isSortedAccordingTo(
              Comparator.comparingInt(
                  heard -> Math.min(Entity.index(heard.target()), Entity.index(heard.other()))))
          .allSatisfy(
              heard ->
                  assertThat(heard.normal().y())
                      .isCloseTo(heard.target() == floor ? -1 : 1, within(1e-3f)));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBulletThatWakesASleeperEndsNoneOfItsTouches(boolean inSensor) {
    try (Stage stage = new Stage()) {
      long floor = stage.floor();
      long box = stage.box(0, 0.5f, 0);
      long listener = inSensor ? sensorAround(stage) : floor;
      stage.edit(world -> world.set(listener, Body.REPORTS_CONTACTS, true));
      stage.set(box, Body.MASS, 1000);
      stage.run(64);
      assertThat(stage.isAwake(box)).isFalse();
      long bullet = stage.ball(-10, 0.7f, 0);
      stage.edit(world -> world.set(bullet, Body.CONTINUOUS, true));
      stage.set(bullet, Body.RADIUS, 0.1f);
      stage.set(bullet, BodyVelocity.LINEAR, 250, 0, 0);
      stage.run(6);
      assertThat(stage.isAwake(box)).isTrue();
      assertThat(stage.heard)
          .filteredOn(heard -> heard.other() == box)
          .extracting(Heard::ended)
          .containsExactly(false);
    }
  }

  @Test
  void aSensorThatShrinksAwayFromASleeperHearsTheEnd() {
    try (Stage stage = new Stage()) {
      stage.floor();
      long box = stage.box(2, 0.5f, 0);
      long sensor = sensorAround(stage);
      stage.run(64);
      assertThat(stage.isAwake(box)).isFalse();
      stage.set(sensor, Body.HALF_SIZE, 0.5f, 0.5f, 0.5f);
      stage.run(2);
      assertThat(stage.heard)
          .filteredOn(heard -> heard.other() == box)
          .extracting(Heard::ended)
          .containsExactly(false, true);
    }
  }

  private static long sensorAround(Stage stage) {
    long sensor = stage.body(Motion.STATIC, Shape.BOX, 0, 0, 0);
    stage.edit(world -> world.set(sensor, Body.SENSOR, true));
    stage.set(sensor, Body.HALF_SIZE, 3, 3, 3);
    return sensor;
  }
}
