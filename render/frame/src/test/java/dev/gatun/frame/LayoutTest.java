package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Entity;
import dev.gatun.frame.Stage.Pose;
import dev.gatun.frame.Stage.Speed;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import java.util.List;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final Attribute SPEED = Attribute.of(Speed.X);
  private static final InstanceLayout SMALL =
      InstanceLayout.interleaved(8).add(Attribute.X, 0, Format.FLOAT);

  private final InstanceBuffer buffer = InstanceBuffer.growing();
  private final FrameView view = new FrameView();

  @Test
  void onlyChangedColumnsOrChangedInterleavedBlocksAreWritten() {
    for (InstanceLayout empty :
        List.of(InstanceLayout.byColumn(8), InstanceLayout.interleaved(8))) {
      try (Stage stage = new Stage()) {
        stage.edit(world -> world.spawn(Stage.MOVING, 5000, (_, _) -> {}));
        long entity = stage.app.view().select(Stage.ALL).entity(1500);
        InstanceLayout layout = empty.add(Attribute.X, 0, Format.FLOAT).add(SPEED, 4, Format.HALF);
        FrameBody body = new FrameBody(stage.app, Stage.cubes(), layout);
        assertThat(body.extract(1, buffer, view))
            .isEqualTo(5000L * (empty.isInterleaved() ? 8 : 6));
        assertThat(body.extract(1, buffer, view)).isZero();
        stage.edit(world -> world.set(entity, Pose.AT.scale().x(), 2f));
        assertThat(body.extract(1, buffer, view)).isZero();
        stage.edit(world -> world.set(entity, Speed.X, 2f));
        assertThat(body.extract(1, buffer, view))
            .isEqualTo(1024L * (empty.isInterleaved() ? 8 : 2));
        assertThat(buffer.get(1500, SPEED)).isEqualTo(2);
      }
    }
  }

  @Test
  void paintersAndLightsWorkInAHostsLayout() {
    Drawing drawing =
        Drawing.forPlayer(0)
            .add(Layer.lights(Stage.ALL, Stage.PLACEMENT, 4))
            .eachFrame(
                (_, sketch) -> {
                  sketch.at(5, 0, 0).turned(new Quaterniond().rotationY(2)).with(SPEED, 9);
                  sketch.mesh(Shapes.RING, Drawing.WHITE);
                  sketch.at(6, 0, 0).mesh(Shapes.RING, Drawing.WHITE);
                  sketch.at(70, 0, 0).light(Drawing.WHITE, 2);
                });
    InstanceLayout layout =
        InstanceLayout.interleaved(20)
            .add(SPEED, 0, Format.UINT8)
            .add(Attribute.X, 2, Format.HALF)
            .add(Attribute.ANGLE, 4, Format.FLOAT)
            .add(Attribute.ENTITY, 12, Format.INT64);
    try (Stage stage = new Stage()) {
      stage.spawn(3, 0);
      new FrameBody(stage.app, drawing, layout)
          .compose(stage.input.buffer(buffer), view, stage.outputs);
      assertThat(view.assets().meshName(view.instances().mesh(0))).isEqualTo(Shapes.RING);
      assertThat(List.of(buffer.get(0, Attribute.X), buffer.get(0, SPEED))).containsExactly(5., 9.);
      assertThat(List.of(buffer.get(1, Attribute.X), buffer.get(1, SPEED))).containsExactly(6., 0.);
      assertThat(buffer.get(0, Attribute.ANGLE)).isCloseTo(2, within(1e-6));
      assertThat(buffer.getLong(0, Attribute.ENTITY)).isEqualTo(Entity.NONE);
      assertThat(List.of(view.lights().position(0, 0), view.lights().position(1, 0)))
          .containsExactly(3f, 70f);
    }
  }

  @Test
  void theThreeStepsMakeTheSameFrameAsCompose() {
    try (Stage whole = new Stage();
        Stage split = new Stage()) {
      whole.spawn(0, 4);
      split.spawn(0, 4);
      whole.play(2.25);
      split.input.tick(TickPolicy.PLAYING, Stage.TICK_NANOS * 9 / 4);
      assertThat(split.body.advance(split.input)).isEqualTo(2);
      assertThatThrownBy(() -> split.body.draw(split.input, split.view, split.outputs))
          .hasMessageContaining("Call extract");
      split.body.extract(0.25, buffer, split.view);
      split.body.draw(split.input, split.view, split.outputs);
      assertThat(split.drawnX()).isEqualTo(whole.drawnX()).containsExactly(5f);
      assertThat(split.outputs).usingRecursiveComparison().isEqualTo(whole.outputs);
      assertThat(split.view.cameras()).usingRecursiveComparison().isEqualTo(whole.view.cameras());
      assertThatThrownBy(() -> split.body.extract(Double.NaN, buffer, view))
          .hasMessageContaining("0 to 1");
    }
  }

  @Test
  void aConstantAngleStaysWhileItsEntityGlides() {
    Layer turned = Layer.meshes(Stage.ALL, Shapes.CUBE, Stage.PLACEMENT.turned(Source.of(1)));
    try (Stage stage = new Stage(Drawing.forPlayer(0).add(turned))) {
      stage.spawn(0, 1);
      assertThat(stage.play(1.5).buffer().get(0, InstanceBuffer.ROTATION + 1))
          .isCloseTo((float) Math.sin(0.5), within(1e-6f));
    }
  }

  @Test
  void aValueThatDoesNotFitIsRefusedAndTheNextFrameIsWhole() {
    try (Stage stage = new Stage()) {
      long entity = stage.spawn(7, 256);
      FrameBody body = new FrameBody(stage.app, Stage.cubes(), SMALL.add(SPEED, 4, Format.UINT8));
      assertThatThrownBy(() -> body.extract(1, buffer, view))
          .hasMessageContaining("Speed.x is 256.0, which does not fit UINT8");
      stage.edit(world -> world.set(entity, Speed.X, 255.5f));
      body.extract(1, buffer, view);
      assertThat(List.of(buffer.get(0, Attribute.X), buffer.get(0, SPEED)))
          .containsExactly(7., 255.);
    }
  }

  @Test
  void aWrongLayoutSaysWhatIsWrong() {
    assertThatThrownBy(() -> SMALL.add(SPEED, 2, Format.HALF)).hasMessageContaining("overlaps X");
    assertThatThrownBy(() -> SMALL.add(SPEED, 8, Format.HALF)).hasMessageContaining("does not fit");
    assertThatThrownBy(() -> SMALL.add(SPEED, 5, Format.HALF))
        .hasMessageContaining("multiple of 2");
    assertThatThrownBy(() -> SMALL.add(Attribute.X, 4, Format.HALF)).hasMessageContaining("twice");
    assertThatThrownBy(() -> SMALL.add(Attribute.ENTITY, 4, Format.INT32))
        .hasMessageContaining("INT64");
    assertThatThrownBy(() -> SMALL.add(Attribute.MATERIAL, 4, Format.UINT8))
        .hasMessageContaining("signed");
    assertThatThrownBy(() -> InstanceLayout.interleaved(6)).hasMessageContaining("multiple of 4");
    assertThatThrownBy(() -> InstanceLayout.byColumn(8, 100)).hasMessageContaining("1024");
    assertThatThrownBy(Attribute.ENTITY::blended).hasMessageContaining("numeric field");
    Layer foggy = Stage.CUBES.materialBy((_, _) -> Layer.Chooser.HIDDEN, List.of("fog"));
    try (Stage stage = new Stage()) {
      assertThatThrownBy(() -> new FrameBody(stage.app, Drawing.forPlayer(0).add(foggy), SMALL))
          .hasMessageContaining("Add Attribute.MATERIAL");
    }
  }
}
