package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.World;
import dev.gatun.ecs.math.FixedTransform;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q32;
import dev.gatun.ecs.math.Q32Transform;
import dev.gatun.ecs.math.Temporaries;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FixedPointTest {
  private static final Game EMPTY = _ -> {};

  @TempDir Path folder;

  @Test
  void swarmConvergesInFixedPointWithNoOverflowAndAWarmTickAllocatesNothing() throws Exception {
    Java java =
        runChecked(
            Java.NO_C2,
            Main.class,
            "demo --numbers fixed --entities 3000 --threads 2 --ticks 600 --json");
    assertThat(java.status()).as(java.err()).isZero();
    JsonNode report = JsonMapper.shared().readTree(java.out());
    assertThat(report.get("clientHash"))
        .isEqualTo(report.get("serverHash"))
        .isEqualTo(report.get("baselineHash"));
    assertThat(report.get("rollbacks").asInt()).isGreaterThan(300);
    assertThat(report.get("allocatedBytesPerTick").asInt()).isZero();
  }

  @Test
  void theOptionChoosesTheModeAndNamesBothWhenItIsWrong() {
    GameOptions options = new GameOptions();
    options.entities = 10;
    options.numbers = "fixed";
    try (App app = options.builder(EMPTY).build()) {
      assertThat(app.view().numbers()).isSameAs(Numbers.fixed());
    }
    options.numbers = "decimal";
    assertThatThrownBy(() -> options.builder(EMPTY))
        .hasMessage("--numbers must be float or fixed, not decimal.");
  }

  @Test
  void noOperationAllocatesEvenWithNoCompiler() throws Exception {
    assertThat(runChecked("-Xint", Allocations.class, ""))
        .isEqualTo(new Java(0, "allocated 0 bytes", ""));
  }

  private Java runChecked(String flag, Class<?> main, String arguments) throws Exception {
    Stream<String> jvm =
        Stream.of(
            flag,
            "-Dgatun.checkOverflow=true",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    return Java.run(
        folder, Stream.concat(jvm, Stream.of(arguments.split(" "))).toArray(String[]::new));
  }

  static final class Allocations {
    private static final Component<Q32Transform> TYPE = Component.of(Q32Transform.class);
    private static final TransformField<?> POSE = TransformField.of(TYPE, "");
    private static final Q32Field X = TYPE.q32Field("position.x");

    public static void main(String[] arguments) {
      var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
      Temporaries temporaries = new Temporaries();
      try (World world = World.builder().components(TYPE).build()) {
        world.edit(
            editor ->
                editor.spawn(
                    Archetype.of(TYPE),
                    2,
                    (chunk, _) -> {
                      long bytes = 0;
                      for (int round = 0; round < 3; round++) {
                        long before = threads.getCurrentThreadAllocatedBytes();
                        for (int i = 0; i < 300; i++) {
                          compute(chunk, temporaries);
                          compute(Numbers.fixed());
                          compute(Numbers.floats());
                        }
                        bytes = threads.getCurrentThreadAllocatedBytes() - before;
                      }
                      System.out.print("allocated " + bytes + " bytes");
                    }));
      }
    }

    private static void compute(Numbers n) {
      int a = n.lerp(n.sin(n.of(3)), n.cos(n.ratio(7, 3)), n.sqrt(n.of(2)));
      n.lengthSquared(n.atan2(a, n.pi()), n.divide(n.length(a, a), n.multiply(a, a)));
    }

    private static void compute(Chunk chunk, Temporaries temporaries) {
      FixedTransform parent = temporaries.transform();
      parent.rotation().setAxisAngle(1, 2, 3, Q32.ONE);
      parent
          .position()
          .set(Q32.sqrt(Q32.PI), 5, 6)
          .normalize()
          .rotateZ(Q32.ONE)
          .cross(temporaries.vector());
      temporaries
          .transform()
          .load(chunk, 0, POSE)
          .toWorld(parent)
          .lerp(parent, Q32.ONE / 3)
          .toLocal(parent)
          .store(chunk, 1, POSE);
      chunk.write(X).addScaled(chunk.read(X), Q32.ratio(1, 60));
      temporaries.release(0);
    }
  }
}
