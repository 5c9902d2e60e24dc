package dev.gatun.bench.physics;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.bench.NativeBaseline;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** The same scene in {@code jolt_pyramid.cpp}. A whole run of steps is one call. */
final class CppScene implements AutoCloseable {
  private final NativeBaseline library =
      new NativeBaseline("cmake/libjolt_pyramid.so", "native/build-shim --baseline");
  private final MethodHandle run =
      library.find("pyramid_run", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, JAVA_FLOAT));
  private final MemorySegment positions =
      Arena.ofAuto().allocateFrom(JAVA_FLOAT, GatunScene.stacked());
  private final Object pyramid;

  CppScene() {
    pyramid =
        library.call(
            "pyramid_create",
            FunctionDescriptor.of(ADDRESS, ADDRESS, JAVA_INT, JAVA_FLOAT),
            positions,
            GatunScene.BOXES,
            GatunScene.FLOOR_HALF_SIDE);
    run(GatunScene.SETTLING_STEPS);
    library.call("pyramid_mark", FunctionDescriptor.ofVoid(ADDRESS), pyramid);
  }

  /** Returns the number of bodies that are awake afterwards. */
  int run(int steps) {
    try {
      return (int) run.invokeExact((MemorySegment) pyramid, steps, GatunScene.SECONDS);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  void rewind() {
    library.call("pyramid_rewind", FunctionDescriptor.ofVoid(ADDRESS), pyramid);
  }

  float[] positions() {
    library.call("pyramid_read", FunctionDescriptor.ofVoid(ADDRESS, ADDRESS), pyramid, positions);
    return positions.toArray(JAVA_FLOAT);
  }

  @Override
  public void close() {
    library.call("pyramid_destroy", FunctionDescriptor.ofVoid(ADDRESS), pyramid);
  }
}
