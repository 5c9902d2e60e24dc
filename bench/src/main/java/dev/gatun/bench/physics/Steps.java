package dev.gatun.bench.physics;

import dev.gatun.bench.core.Measured;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A step of the pyramid with every box awake. Gatun's is a whole tick, with its poses written to
 * the columns and committed. The C++ loop only calls Jolt's {@code Update}, and reads no pose.
 */
@OperationsPerInvocation(GatunScene.STEPS)
// A step is long, so it takes seconds before the JIT has seen enough ticks.
@Warmup(iterations = 5, time = 1)
public class Steps extends Measured {
  @State(Scope.Thread)
  public static class InGatun {
    final GatunScene scene = new GatunScene();

    @Setup(Level.Invocation)
    public void rewind() {
      scene.rewind();
    }

    @TearDown
    public void verify() {
      check(
          scene.physics.awakeCount(scene.world.view()) == GatunScene.BOXES,
          "every box to be awake");
      check(!Arrays.equals(scene.positions(), GatunScene.stacked()), "the columns to change");
      try (CppScene twin = new CppScene()) {
        twin.run(GatunScene.STEPS);
        check(Arrays.equals(scene.positions(), twin.positions()), "the bits that C++ gets");
      }
      scene.close();
    }
  }

  @State(Scope.Thread)
  public static class InCpp {
    final CppScene scene = new CppScene();
    int awake;

    @Setup(Level.Invocation)
    public void rewind() {
      scene.rewind();
    }

    @TearDown
    public void verify() {
      check(awake == GatunScene.BOXES, "every box to be awake");
      check(
          Math.abs(scene.positions()[3 * GatunScene.BOXES - 2] - 4.5f) < 0.1f,
          "the pyramid to stand");
      scene.close();
    }
  }

  @Benchmark
  public void gatun(InGatun state) {
    state.scene.run(GatunScene.STEPS);
  }

  @Benchmark
  public void cpp(InCpp state) {
    state.awake = state.scene.run(GatunScene.STEPS);
  }
}
