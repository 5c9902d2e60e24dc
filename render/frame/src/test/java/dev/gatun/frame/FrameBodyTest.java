package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.VisualEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FrameBodyTest {
  @Test
  void playingRunsTheElapsedTimeAStepOneTickAndAPauseNone() {
    try (Stage stage = new Stage()) {
      stage.spawn(0, 4);
      stage.play(3.25);
      assertThat(stage.outputs.ticks()).isEqualTo(3);
      assertThat(stage.drawnX()).containsExactly(9f);
      stage.compose(TickPolicy.PAUSED, 5 * Stage.TICK_NANOS);
      assertThat(stage.drawnX()).containsExactly(12f);
      stage.compose(TickPolicy.STEP, 5 * Stage.TICK_NANOS);
      assertThat(stage.drawnX()).containsExactly(16f);
      stage.input.simulation(new SimulationSettings(0, 0.5), InputSource.NONE);
      stage.play(4);
      assertThat(stage.app.tick()).isEqualTo(6);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAYING", "STEP"})
  void resumingForgetsThePressesOfThePauseButNotWhatIsHeld(TickPolicy resume) {
    List<String> calls = new ArrayList<>();
    try (Stage stage = new Stage()) {
      stage.input.simulation(
          SimulationSettings.DEFAULT,
          new InputSource() {
            @Override
            public void enter(WorldView world, PendingInput input) {
              calls.add("enter");
              input.set(Stage.Keys.PRESSES, 1);
            }

            @Override
            public void forget() {
              calls.add("forget");
            }
          });
      stage.play(0.5);
      stage.play(0.5);
      stage.compose(TickPolicy.PAUSED, 0);
      stage.app.input(0).set(Stage.Keys.PRESSES, 10).set(Stage.Keys.HELD, 7);
      stage.compose(resume, Stage.TICK_NANOS);
      assertThat(calls).containsExactly("enter", "enter", "forget", "enter");
      assertThat(stage.app.command(0, 0).get(Stage.Keys.PRESSES)).isEqualTo(2);
      assertThat(stage.app.command(0, 1).get(Stage.Keys.PRESSES)).isEqualTo(1);
      assertThat(stage.app.command(0, 1).get(Stage.Keys.HELD)).isEqualTo(7);
    }
  }

  @Test
  void aStandInIsDrawnUntilAMeshArrivesAndAMaterialIsLookedUpOnlyWhenTheLibraryMoved() {
    try (Stage stage =
        new Stage(
            Drawing.forPlayer(0)
                .add(Layer.meshes(Stage.ALL, "ship", Stage.PLACEMENT).material("hull")))) {
      stage.spawn(0, 0);
      assertThat(stage.play(1).instances().instanceCount()).isOne();
      assertThat(stage.view.assets().mesh(0)).isSameAs(Shapes.MISSING);
      assertThat(stage.outputs.missingAssets()).containsExactly("ship", "hull");
      long revision = stage.view.assets().materialRevision();

      Mesh ship = Shapes.all().get(Shapes.DART);
      stage.drawing.mesh("ship", ship);
      assertThat(stage.play(1).assets().mesh(0)).isSameAs(ship);
      assertThat(stage.view.assets().materialRevision()).isEqualTo(revision);
      assertThat(stage.view.assets().material(0)).isEqualTo(Material.MISSING);

      stage.drawing.material("hull", Material.of(0x123456));
      assertThat(stage.play(1).assets().material(0).colour()).isEqualTo(0x123456);
      assertThat(stage.outputs.missingAssets()).isEmpty();

      Mesh.Builder bare = Mesh.builder().face(0, 0, 0, 1, 0, 0, 0, 1, 0).missingImage("paint.png");
      stage.drawing.mesh("ship", bare.build());
      stage.play(1);
      assertThat(stage.outputs.missingAssets()).containsExactly("paint.png");
    }
  }

  @Test
  void aCameraIsBlendedWithItsEntityAndWhenItIsGoneTheFirstDisplayIsWrittenBack() {
    try (Stage stage = new Stage()) {
      long ship = stage.spawn(0, 4);
      stage.drawing.camera(2).from(100, 0, 0);
      stage.drawing.camera(5).follow(_ -> ship, Stage.PLACEMENT).from(0, 0, 10);
      stage.drawing.camera(9);
      stage.viewport.display(5);
      stage.play(1);
      stage.edit(world -> world.set(ship, Stage.Pose.AT.rotation().y(), 1f));
      CameraView camera = stage.play(0.25).cameras().getFirst();
      // A quarter of a move of 4, and of half a turn, either way round.
      assertThat(Math.abs(camera.position().x() - 1)).isCloseTo(10 * Math.sqrt(0.5), within(1e-6));
      assertThat(camera.position().z()).isCloseTo(10 * Math.sqrt(0.5), within(1e-6));
      assertThat(camera.project(new Vector3d(1, 0, 0)).distance(100, 50, 10)).isLessThan(1e-6);
      assertThat(stage.body.pick(camera, 100, 50)).isEqualTo(ship);
      assertThat(stage.body.pick(camera, 150, 50)).isEqualTo(Entity.NONE);
      assertThat(stage.outputs.displays()).containsExactly(2, 5, 9);

      stage.edit(world -> world.destroy(ship));
      assertThat(stage.play(0).cameras().getFirst().position().x()).isEqualTo(100);
      assertThat(stage.viewport.display()).isEqualTo(2);
      assertThat(stage.outputs.displays()).containsExactly(2, 9);
    }
  }

  @ParameterizedTest
  @CsvSource({"LOW,4", "MEDIUM,8", "HIGH,16", "ULTRA,64"})
  void theQualityKeepsTheNearestLights(Quality quality, int lights) {
    Drawing drawing = Drawing.forPlayer(0).add(Layer.lights(Stage.ALL, Stage.PLACEMENT, 3));
    drawing.camera(0).from(0, 0, 1);
    try (Stage stage = new Stage(drawing)) {
      IntStream.range(0, 101).forEach(i -> stage.spawn(i * 37 % 101, 0));
      stage.input.settings(new RenderSettings(quality, 1, true));
      Lights kept = stage.play(1).lights();
      assertThat(IntStream.range(0, kept.size()).map(i -> (int) kept.position(i, 0)).toArray())
          .containsExactly(IntStream.range(0, lights).toArray());
      assertThat(stage.view.environment().quality()).isEqualTo(quality);
      assertThat(stage.view.settings()).isEqualTo(stage.outputs.settings());
    }
  }

  @Test
  void aDrawingHearsEventsAndHearsThemAgainInAReplay() {
    List<Long> heard = new ArrayList<>();
    Drawing drawing = Drawing.forPlayer(0);
    drawing.onEvent(
        event -> {
          if (event.phase() == VisualEvent.Phase.PREDICTED) {
            heard.add(drawing.tick());
          }
        });
    SystemSpec spawn =
        SystemSpec.named("spawn").exclusive((_, tick) -> tick.outbox().spawn(Stage.STILL));
    try (Stage stage =
        new Stage(
            App.builder(
                    rules -> rules.ticksPerSecond(100).components(Stage.Pose.TYPE).systems(spawn))
                .build(),
            drawing)) {
      stage.play(3);
      stage.app.restore(1);
      stage.play(1);
      stage.body.close();
      stage.play(5);
      assertThat(heard).containsExactly(1L, 2L, 3L, 2L);
    }
  }
}
