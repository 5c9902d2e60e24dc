package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CastsTest extends NeedsJolt {
  @ParameterizedTest
  @ValueSource(floats = {0, 0.25f})
  void raysAndBallsMeetSpheresWhereTheQuadraticSaysAndNearestFirst(float radius) {
    SplittableRandom random = new SplittableRandom(5);
    try (Stage stage = Stage.weightless()) {
      Map<Long, float[]> centres = new HashMap<>();
      for (int i = 0; i < 150; i++) {
        float[] at = {random.nextFloat(-5, 5), random.nextFloat(-5, 5), random.nextFloat(-5, 5)};
        centres.put(
            stage.body(
                i % 2 == 0 ? Motion.STATIC : Motion.KINEMATIC, Shape.SPHERE, at[0], at[1], at[2]),
            at);
      }
      stage.run(1);
      int[] checked = {0};
      stage.edit(
          world -> {
            for (int trial = 0; trial < 200; trial++) {
              float[] from = {-8, random.nextFloat(-4, 4), random.nextFloat(-4, 4)};
              float[] by = {16, random.nextFloat(-4, 4), random.nextFloat(-4, 4)};
              Cast cast = stage.physics.cast(from[0], from[1], from[2]);
              Hits hits =
                  (radius == 0 ? cast : cast.sphere(radius)).along(world, by[0], by[1], by[2]);
              List<Long> found = entities(hits);
              assertThat(IntStream.range(0, hits.size()).mapToObj(hits::fraction).toList())
                  .isSorted();
              centres.forEach(
                  (entity, centre) -> {
                    double[] to = {centre[0] - from[0], centre[1] - from[1], centre[2] - from[2]};
                    double length = Math.sqrt(by[0] * by[0] + by[1] * by[1] + by[2] * by[2]);
                    double ahead = (to[0] * by[0] + to[1] * by[1] + to[2] * by[2]) / length;
                    double asideSquared =
                        to[0] * to[0] + to[1] * to[1] + to[2] * to[2] - ahead * ahead;
                    double inside = Math.pow(0.5 + radius, 2) - asideSquared;
                    if (inside < -0.01) {
                      assertThat(found).doesNotContain(entity);
                    } else if (inside > 0.01) {
                      int hit = found.indexOf(entity);
                      assertThat(hits.fraction(hit) * length)
                          .isCloseTo(ahead - Math.sqrt(inside), within(0.01));
                      assertThat(hits.x(hit) - hits.normalX(hit) / 2)
                          .isCloseTo(centre[0], within(0.02f));
                      assertThat(hits.y(hit) - hits.normalY(hit) / 2)
                          .isCloseTo(centre[1], within(0.02f));
                      assertThat(hits.z(hit) - hits.normalZ(hit) / 2)
                          .isCloseTo(centre[2], within(0.02f));
                      checked[0]++;
                    }
                  });
            }
          });
      assertThat(checked[0]).isGreaterThan(100);
    }
  }

  @Test
  void eachShapeStopsItsOwnDepthAboveAMesh() {
    try (Stage stage = new Stage()) {
      stage.body(Motion.STATIC, Shape.MESH, 0, 0, 0);
      stage.run(1);
      Physics physics = stage.physics;
      float quarter = (float) Math.sqrt(0.5);
      stage.edit(
          world -> {
            ToDoubleFunction<Cast> stopsAt =
                cast -> 10.0 * (1 - cast.along(world, 0, -10, 0).fraction(0));
            int spire = Geometry.TYPE.id("spire");
            assertThat(
                    new double[] {
                      stopsAt.applyAsDouble(physics.cast(1, 10, 2)),
                      stopsAt.applyAsDouble(physics.cast(1, 10, 2).box(1, 2, 3)),
                      stopsAt.applyAsDouble(
                          physics.cast(1, 10, 2).box(1, 2, 3).turned(quarter, 0, 0, quarter)),
                      stopsAt.applyAsDouble(physics.cast(1, 10, 2).capsule(0.5f, 1)),
                      stopsAt.applyAsDouble(physics.cast(1, 10, 2).hull(spire)),
                      stopsAt.applyAsDouble(physics.cast(1, 10, 2).hull(spire).turned(1, 0, 0, 0))
                    })
                .containsExactly(new double[] {0, 2, 3, 1.5, 0, 2}, within(0.01));
          });
    }
  }

  @Test
  void aHullOfTooManyCornersStaysWithinThreeHundredthsOfABall() {
    SplittableRandom random = new SplittableRandom(8);
    float[] xyz = new float[3 * 5000];
    for (int at = 0; at < xyz.length; at += 3) {
      double y = random.nextDouble(-1, 1);
      double angle = random.nextDouble(2 * Math.PI);
      xyz[at] = (float) (Math.sqrt(1 - y * y) * Math.cos(angle));
      xyz[at + 1] = (float) y;
      xyz[at + 2] = (float) (Math.sqrt(1 - y * y) * Math.sin(angle));
    }
    try (Stage stage = new Stage(Physics.builder().geometry("ball", Geometry.hull(xyz)))) {
      long ball = stage.body(Motion.STATIC, Shape.HULL, 0, 0, 0);
      stage.edit(world -> world.set(ball, Body.GEOMETRY, Geometry.TYPE.id("ball")));
      stage.run(1);
      stage.edit(
          world -> {
            for (int at = 0; at < xyz.length; at += 3) {
              Cast inwards = stage.physics.cast(xyz[at], xyz[at + 1], xyz[at + 2]);
              assertThat(inwards.along(world, -xyz[at], -xyz[at + 1], -xyz[at + 2]).fraction(0))
                  .isLessThan(0.03f);
            }
          });
    }
  }

  @Test
  void filtersAndDestroysLeaveBodiesOutAndTiesGoByIndex() {
    try (Stage stage = new Stage()) {
      long[] boxes =
          IntStream.range(0, 5)
              .mapToLong(_ -> stage.body(Motion.STATIC, Shape.BOX, 5, 0, 0))
              .toArray();
      stage.edit(
          world -> {
            world.remove(boxes[2], BodyPush.TYPE);
            world.set(boxes[1], Body.LAYER, 4);
            world.set(boxes[3], Body.SENSOR, true);
          });
      stage.run(1);
      Physics physics = stage.physics;
      stage.edit(
          world -> {
            world.destroy(boxes[4]);
            assertThat(entities(physics.cast(0, 0, 0).withSensors().along(world, 9, 0, 0)))
                .containsExactly(boxes[0], boxes[1], boxes[2], boxes[3]);
            assertThat(entities(physics.cast(0, 0, 0).layers(16).along(world, 9, 0, 0)))
                .containsExactly(boxes[1]);
            assertThat(entities(physics.cast(0, 0, 0).ignoring(boxes[0]).along(world, 9, 0, 0)))
                .containsExactly(boxes[1], boxes[2]);
            assertThat(entities(physics.cast(0, 0, 0).along(world, 4, 0, 0))).isEmpty();
            assertThat(entities(physics.cast(5, 0, 0).along(world, 0, 0, 0))).hasSize(3);
            assertThat(entities(physics.cast(4, 0, 0).sphere(0.6f).along(world, 0, 0, 0)))
                .hasSize(3);
            assertThat(entities(physics.cast(4, 0, 0).sphere(0.4f).along(world, 0, 0, 0)))
                .isEmpty();
          });
    }
  }

  @Test
  void aCastOrHitsThatWereKeptPastTheNextAreRefused() {
    try (Stage stage = new Stage()) {
      long floor = stage.floor();
      stage.run(1);
      Physics physics = stage.physics;
      stage.edit(
          world -> {
            for (int round = 0; round < 100; round++) {
              Cast first = physics.cast(0, 1, 0);
              Hits down = first.along(world, 0, -2, 0);
              Cast second = physics.cast(0, 5, 0);
              assertThat(down.entity(0)).isEqualTo(floor);
              assertThatThrownBy(() -> first.sphere(1)).hasMessageContaining("Finish each");
              assertThatThrownBy(() -> first.along(world, 0, -2, 0))
                  .hasMessageContaining("Finish each");
              Hits further = second.along(world, 0, -10, 0);
              assertThatThrownBy(down::size).hasMessageContaining("Copy out");
              assertThatThrownBy(() -> down.y(0)).hasMessageContaining("Copy out");
              assertThat(further.fraction(0)).isEqualTo(0.5f);
            }
          });
    }
  }

  private static List<Long> entities(Hits hits) {
    List<Long> all = new ArrayList<>();
    for (int hit = 0; hit < hits.size(); hit++) {
      all.add(hits.entity(hit));
    }
    return all;
  }
}
