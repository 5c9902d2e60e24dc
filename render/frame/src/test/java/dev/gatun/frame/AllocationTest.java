package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Query;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.frame.planet.Terrain;
import dev.gatun.rollback.App;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AllocationTest {
  /**
   * In a JVM with no C2, which allocates when it takes a method on, and with no Vector API, whose
   * vectors are boxed until then. The benchmark checks those.
   */
  @Test
  void composingAllocatesNothingOnceWarm(@TempDir Path folder) throws Exception {
    Path out = folder.resolve("out.txt");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                AllocationTest.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(out.toFile());
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.destroyForcibly().waitFor();
    }
    assertThat(out).hasContent("0");
  }

  public static void main(String[] args) {
    Vector3d place = new Vector3d();
    long[] ship = {0};
    Drawing drawing =
        Stage.cubes()
            .add(Layer.lights(Query.all(Stage.Pose.TYPE, Stage.Speed.TYPE), Stage.PLACEMENT, 3))
            .add(Layer.billboards(Stage.ALL, Stage.PLACEMENT))
            .eachFrame(
                (_, sketch) ->
                    sketch
                        .at(sketch.locate(ship[0], Stage.PLACEMENT, place).x, 0, 0)
                        .mesh(Shapes.RING, Drawing.WHITE))
            .planets(PlanetsTest.system(0, 0, Terrain.hills(5, 3, 1)));
    drawing.camera(0).follow(_ -> ship[0], Stage.PLACEMENT);
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (Stage stage = new Stage(App.builder(Stage.GAME).build(), drawing)) {
      ship[0] = stage.spawn(0, 1);
      EditorState editor = new EditorState();
      editor.paused(false);
      editor.focus(EditorState.SCENE);
      InstanceBuffer buffer = InstanceBuffer.growing();
      InstanceLayout layout =
          InstanceLayout.interleaved(20)
              .position(0, Format.HALF)
              .add(Attribute.of(Stage.Speed.X).blended(), 8, Format.FLOAT)
              .add(Attribute.NETWORK_ID, 12, Format.INT64);
      FrameBody own = new FrameBody(stage.app, Stage.cubes(), layout);
      InstanceBuffer ownBuffer = InstanceBuffer.growing();
      FrameView ownView = new FrameView();
      FrameExchange<Sprites> frames =
          new FrameExchange<>(1, () -> new Sprites(stage.app, Stage.ALL, Stage.PLACEMENT));
      long bytes = 0;
      // The first rounds warm up.
      for (int round = 0; round < 9; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int frame = 0; frame < 100; frame++) {
          stage.body.compose(
              editor.fill(stage.input, 7_000_000, buffer), stage.view, stage.outputs);
          own.extract(0.5, ownBuffer, ownView);
          frames.next().extract();
          frames.publish();
          frames.take().x(0);
        }
        bytes += round < 5 ? 0 : threads.getCurrentThreadAllocatedBytes() - before;
      }
      System.out.print(bytes);
    }
  }
}
