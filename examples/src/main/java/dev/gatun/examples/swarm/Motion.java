package dev.gatun.examples.swarm;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.RealColumn;

/** Moves everything, by kernels, and keeps it in the arena. */
final class Motion {
  static final SystemSpec MOVE =
      SystemSpec.named("move")
          .reads(Velocities.TYPE, MatchView.TYPE)
          .writes(Positions.TYPE)
          .perChunk(
              (chunk, tick) -> {
                move(chunk.write(Positions.X), chunk.read(Velocities.X), tick);
                move(chunk.write(Positions.Y), chunk.read(Velocities.Y), tick);
              });

  private Motion() {}

  private static void move(RealColumn.Writable position, RealColumn velocity, Tick tick) {
    int edge = tick.singletons().get(MatchView.HALF_SIDE);
    position.addScaled(velocity, tick.realSeconds());
    position.clamp(tick.numbers().negate(edge), edge);
  }
}
