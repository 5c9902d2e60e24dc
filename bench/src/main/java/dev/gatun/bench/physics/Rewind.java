package dev.gatun.bench.physics;

import com.github.stephengold.joltjni.StateRecorderImpl;
import com.github.stephengold.joltjni.enumerate.EBodyType;
import dev.gatun.bench.core.Measured;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One save and one restore of the pyramid, with every box awake. Gatun's include its checksum and
 * checks, and the copies to and from Java's buffer. jolt-jni's bytes stay in its recorder, which is
 * new each time because jolt-jni has no call that clears or rewinds one.
 */
public class Rewind extends Measured {
  private static final int LEAST_BYTES = 30_000;

  @State(Scope.Thread)
  public static class InGatun {
    final GatunScene scene = new GatunScene();
    final ByteBuffer saved = ByteBuffer.allocateDirect(scene.physics.maxBytes());

    @TearDown
    public void verify() {
      check(saved.limit() > LEAST_BYTES, "a state with its contacts");
      check(saved.position(0).equals(scene.start.position(0)), "the state to survive");
      check(
          scene.physics.awakeCount(scene.world.view()) == GatunScene.BOXES,
          "every box to be awake");
      scene.close();
    }
  }

  @State(Scope.Thread)
  public static class InJoltJni {
    final JniScene scene = new JniScene();
    final byte[] start = bytes();
    boolean restored;

    private byte[] bytes() {
      try (StateRecorderImpl recorder = new StateRecorderImpl()) {
        scene.system.saveState(recorder);
        return recorder.getData();
      }
    }

    @TearDown
    public void verify() {
      check(start.length > LEAST_BYTES, "a state with its contacts");
      check(restored && Arrays.equals(start, bytes()), "the state to survive");
      check(
          scene.system.getNumActiveBodies(EBodyType.RigidBody) == GatunScene.BOXES,
          "every box to be awake");
    }
  }

  @Benchmark
  public void gatun(InGatun state) {
    state.scene.physics.save(state.saved.clear());
    state.scene.physics.restore(state.saved.flip());
  }

  @Benchmark
  public void joltJni(InJoltJni state) {
    try (StateRecorderImpl recorder = new StateRecorderImpl()) {
      state.scene.system.saveState(recorder);
      state.restored = state.scene.system.restoreState(recorder);
    }
  }
}
