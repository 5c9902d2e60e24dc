package dev.gatun.examples.crowd;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.math.Q16;

/** How characters and roaming creatures move. */
final class Walking {
  static final SystemSpec WALK =
      SystemSpec.named("walk")
          .reads(Velocities.TYPE)
          .writes(Positions.TYPE)
          .perChunk(
              (chunk, tick) -> {
                chunk.write(Positions.X).addScaled(chunk.read(Velocities.X), tick.seconds());
                chunk.write(Positions.Y).addScaled(chunk.read(Velocities.Y), tick.seconds());
              });

  /** Angles are in fixed point, whose sine is a table. The JDK's allocates until it is compiled. */
  private static final int RADIANS_PER_FACING = Q16.PI / 128;

  private static final float ONE = 1 << 16;

  private Walking() {}

  static void head(Chunk chunk, int row, int facing, float speed) {
    int angle = (byte) facing * RADIANS_PER_FACING;
    chunk.set(row, Beings.FACING, (byte) facing);
    chunk.set(row, Velocities.X, speed * Q16.cos(angle) / ONE);
    chunk.set(row, Velocities.Y, speed * Q16.sin(angle) / ONE);
  }

  /** The facing that leads along a vector. */
  static int facing(float x, float y) {
    return Q16.atan2((int) (y * ONE), (int) (x * ONE)) / RADIANS_PER_FACING;
  }
}
