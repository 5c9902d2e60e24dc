package dev.gatun.bench.physics;

import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.BoxShape;
import com.github.stephengold.joltjni.JobSystemSingleThreaded;
import com.github.stephengold.joltjni.Jolt;
import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.TempAllocatorImpl;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** The same scene on jolt-jni's release build, which has its own copy of Jolt. */
final class JniScene {
  private static final int STILL = 0;
  private static final int MOVING = 1;

  static {
    loadNatives();
    Jolt.registerDefaultAllocator();
    Jolt.newFactory();
    Jolt.registerTypes();
  }

  final PhysicsSystem system = new PhysicsSystem();

  private final TempAllocatorImpl scratch = new TempAllocatorImpl(8 << 20);
  private final JobSystemSingleThreaded jobs = new JobSystemSingleThreaded(Jolt.cMaxPhysicsJobs);

  JniScene() {
    system.init(
        256,
        1,
        2048,
        2048,
        new MapObj2Bp(2, 2).add(STILL, STILL).add(MOVING, MOVING),
        new ObjVsBpFilter(2, 2),
        new ObjVsObjFilter(2));
    add(
        new BoxShape(GatunScene.FLOOR_HALF_SIDE, 0.5f, GatunScene.FLOOR_HALF_SIDE),
        new RVec3(0, -0.5, 0),
        STILL);
    float[] at = GatunScene.stacked();
    BoxShape cube = new BoxShape(0.5f);
    for (int i = 0; i < at.length; i += 3) {
      add(cube, new RVec3(at[i], at[i + 1], at[i + 2]), MOVING);
    }
    system.optimizeBroadPhase();
    run(GatunScene.SETTLING_STEPS);
  }

  private void add(BoxShape shape, RVec3 at, int layer) {
    EMotionType motion = layer == STILL ? EMotionType.Static : EMotionType.Dynamic;
    BodyCreationSettings body =
        new BodyCreationSettings(shape, at, new Quat(), motion, layer)
            .setFriction(GatunScene.FRICTION)
            .setLinearDamping(0)
            .setAngularDamping(0);
    system.getBodyInterface().createAndAddBody(body, EActivation.Activate);
  }

  void run(int steps) {
    for (int step = 0; step < steps; step++) {
      system.update(GatunScene.SECONDS, 1, scratch, jobs);
    }
  }

  @SuppressWarnings("restricted")
  private static void loadNatives() {
    try (InputStream packed =
        JniScene.class.getResourceAsStream("/linux/x86-64/com/github/stephengold/libjoltjni.so")) {
      Path file = Files.createTempFile("libjoltjni", ".so");
      Files.copy(Objects.requireNonNull(packed), file, StandardCopyOption.REPLACE_EXISTING);
      System.load(file.toString());
      Files.delete(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
