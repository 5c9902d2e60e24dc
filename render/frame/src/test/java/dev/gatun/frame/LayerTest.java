package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayerTest {
  @Test
  void aTeleportedEntityAndItsCameraAreNotDrawnSliding() {
    try (Stage stage = new Stage()) {
      long far = stage.spawn(0, 0);
      long near = stage.spawn(0, 0);
      long walker = stage.spawn(0, 0);
      stage.drawing.camera(0).follow(_ -> near, Stage.PLACEMENT).from(0, 0, 1);
      stage.play(1);
      stage.edit(
          world -> {
            world.set(far, Stage.X, 500f);
            world.set(near, Stage.X, 2f);
            world.set(near, Stage.Pose.JUMPS, 1);
            world.set(walker, Stage.X, 2f);
          });
      assertThat(stage.play(0.5).cameras().getFirst().position().x()).isEqualTo(2);
      assertThat(stage.drawnX()).containsExactly(500f, 2f, 1f);
    }
  }

  @Test
  void anEntitySpawnedIntoAReusedSlotIsNotDrawnSlidingFromTheOldOne() {
    try (Stage stage = new Stage()) {
      long old = stage.spawn(1, 0);
      stage.play(1);
      stage.edit(world -> world.destroy(old));
      assertThat(Entity.index(stage.spawn(3, 0))).isEqualTo(Entity.index(old));
      stage.play(0.5);
      assertThat(stage.drawnX()).containsExactly(3f);
    }
  }

  record Mixed(@Real int real, @Fixed int q16, short small, double wide, long whole, float angle) {}

  record Tint(float size) {}

  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void fieldsOfEveryKindPlaceTurnAndSizeAnInstance(boolean fixedPoint, boolean scalar) {
    Component<Mixed> mixed = Component.of(Mixed.class);
    Component<Tint> tint = Component.of(Tint.class, Tier.VOLATILE);
    Query all = Query.all(mixed);
    Drawing drawing =
        Drawing.forPlayer(0)
            .add(
                Layer.meshes(
                        all,
                        Shapes.CUBE,
                        Placement.at(
                                mixed.realField("real"),
                                mixed.q16Field("q16"),
                                mixed.intField("small"))
                            .turned(Source.of(mixed.floatField("angle"))))
                    .size(Source.of(tint.floatField("size"))))
            .add(
                Layer.billboards(
                    all,
                    Placement.onGround(mixed.doubleField("wide"), mixed.longField("whole"))
                        .facingOnGround(mixed.realField("real"), mixed.intField("small"))));
    Numbers n = fixedPoint ? Numbers.fixed() : Numbers.floats();
    AppBuilder builder =
        App.builder(
                rules ->
                    rules
                        .ticksPerSecond(100)
                        .components(mixed, tint)
                        .setUp(world -> world.spawn(Archetype.of(mixed))))
            .numbers(n);
    try (Stage stage = new Stage((scalar ? builder.scalarKernels() : builder).build(), drawing)) {
      long entity = stage.app.view().select(all).entity(0);
      stage.play(1);
      stage.edit(
          world -> {
            world.set(entity, mixed.realField("real"), n.of(-3));
            world.set(entity, mixed.q16Field("q16"), 5 << 15);
            world.set(entity, mixed.intField("small"), 3);
            world.set(entity, mixed.doubleField("wide"), 1.5);
            world.set(entity, mixed.longField("whole"), 4L);
            world.set(entity, mixed.floatField("angle"), 2f);
          });
      stage.app.presentation().set(entity, tint.floatField("size"), 6f);
      FrameView view = stage.play(0.5);
      assertThat(Stage.rows(view, view.instances()).getFirst())
          .containsExactly(
              new float[] {
                -1.5f, 1.25f, 1.5f, 0, (float) Math.sin(0.5), 0, (float) Math.cos(0.5), 6, 6, 6, 0
              },
              within(1e-3f));
      // From facing +Z to facing (-1, -1) is three eighths of a turn, clockwise.
      float[] billboard = Stage.rows(view, view.billboards()).getFirst();
      assertThat(billboard).startsWith(0.75f, 0, -2);
      assertThat(2 * Math.atan(billboard[4] / billboard[6]))
          .isCloseTo(-3 * Math.PI / 8, within(1e-3));
    }
  }

  @Test
  void aConstantRotationReachesEntitiesThatComeLater() {
    try (Stage stage =
        new Stage(
            Drawing.forPlayer(0)
                .add(
                    Layer.meshes(
                        Stage.ALL,
                        Shapes.CUBE,
                        Placement.of(Stage.Pose.AT).turned(Source.of(Math.PI)))))) {
      stage.spawn(0, 0);
      stage.play(1);
      stage.edit(world -> world.spawn(Stage.MOVING, 100, (_, _) -> {}));
      assertThat(Stage.rows(stage.play(1), stage.view.instances()))
          .hasSize(101)
          .allMatch(row -> row[InstanceBuffer.ROTATION + 1] > 0.999);
    }
  }

  @Test
  void aLayerRequiresTheComponentsThatItDrawsWith() {
    Layer layer = Layer.meshes(Query.all(Stage.Speed.TYPE), Shapes.CUBE, Stage.PLACEMENT);
    assertThat(layer.drawn()).isEqualTo(Query.all(Stage.Speed.TYPE, Stage.Pose.TYPE));
  }
}
