package dev.gatun.bench.physics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.jolt.Physics;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BaselineTest {
  @Test
  void theColumnsHoldTheBitsThatAPlainCppProgramGets() {
    if (!"true".equals(System.getenv("CI"))) {
      assumeTrue(
          Physics.whyUnavailable().isEmpty()
              && Files.exists(Path.of("../native/build/cmake/libjolt_pyramid.so")),
          "The C++ baseline is not built. Run native/build-shim --baseline, which names what it needs.");
    }
    try (GatunScene ours = new GatunScene();
        CppScene theirs = new CppScene()) {
      assertThat(ours.start.limit()).as("the size of a snapshot").isEqualTo(45_090);
      ours.run(GatunScene.STEPS);
      assertThat(theirs.run(GatunScene.STEPS)).isEqualTo(GatunScene.BOXES);
      assertThat(ours.positions())
          .containsExactly(theirs.positions())
          .isNotEqualTo(GatunScene.stacked());
    }
  }
}
