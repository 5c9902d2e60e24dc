package dev.gatun.bench.tick;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.bench.NativeBaseline;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.SplittableRandom;

/** Two teams that find their nearest enemies by {@code nanoflann_peer.cpp}, and then move. */
final class NanoflannUnits {
  /** Units are numbered team by team. */
  static final int TEAM_SIZE = 50_000;

  static final int UNITS = 2 * TEAM_SIZE;
  static final float RANGE = 4;

  /** This puts about ten units in range of each. */
  private static final float SIDE = (float) Math.sqrt(5.0 * UNITS);

  private static final MethodHandle TICK =
      new NativeBaseline("libnanoflann_peer.so", "bench/build-peers nanoflann")
          .find(
              "peer_tick",
              FunctionDescriptor.ofVoid(
                  ADDRESS, ADDRESS, ADDRESS, JAVA_INT, JAVA_FLOAT, JAVA_FLOAT));

  private final MemorySegment positions = Arena.ofAuto().allocate(JAVA_FLOAT, 2L * UNITS);
  private final MemorySegment velocities = Arena.ofAuto().allocate(JAVA_FLOAT, 2L * UNITS);
  private final MemorySegment targets = Arena.ofAuto().allocate(JAVA_INT, UNITS);

  NanoflannUnits() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 2 * UNITS; i++) {
      positions.setAtIndex(JAVA_FLOAT, i, random.nextFloat(SIDE));
      velocities.setAtIndex(JAVA_FLOAT, i, random.nextFloat(-4, 4));
    }
  }

  /** Units turn back every 64 ticks, so that they stay as dense however long a run is. */
  static float seconds(long tick) {
    return tick / 64 % 2 == 0 ? 1f / 60 : -1f / 60;
  }

  void step(long tick) throws Throwable {
    TICK.invokeExact(positions, velocities, targets, TEAM_SIZE, RANGE, seconds(tick));
  }

  float position(int unit, int axis) {
    return positions.getAtIndex(JAVA_FLOAT, 2L * unit + axis);
  }

  void place(int unit, float x, float y) {
    positions.setAtIndex(JAVA_FLOAT, 2L * unit, x);
    positions.setAtIndex(JAVA_FLOAT, 2L * unit + 1, y);
  }

  float velocity(int unit, int axis) {
    return velocities.getAtIndex(JAVA_FLOAT, 2L * unit + axis);
  }

  /** The nearest enemy in range as the latest tick began, or -1. */
  int target(int unit) {
    return targets.getAtIndex(JAVA_INT, unit);
  }
}
