package dev.gatun.examples.pyramid;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.math.Vector3;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.view.ComponentRecord;

/** An entity that is no body. It circles the centre as if on a spring. */
@ComponentRecord
record Mote(Vector3 position, Vector3 velocity) {
  private static final float RADIANS_PER_SECOND = 0.2f;
  private static final float INNER_RADIUS = 34;
  private static final float OUTER_RADIUS = 70;
  private static final float HALF_HEIGHT = 1.5f;

  static final SystemSpec ORBIT =
      SystemSpec.named("orbit")
          .writes(Motes.TYPE)
          .perChunk(
              (chunk, tick) -> {
                swing(chunk, Motes.POSITION.x(), Motes.VELOCITY.x(), tick.seconds());
                swing(chunk, Motes.POSITION.y(), Motes.VELOCITY.y(), tick.seconds());
                swing(chunk, Motes.POSITION.z(), Motes.VELOCITY.z(), tick.seconds());
              });

  private static void swing(Chunk chunk, FloatField position, FloatField velocity, float seconds) {
    chunk
        .write(velocity)
        .addScaled(chunk.read(position), -RADIANS_PER_SECOND * RADIANS_PER_SECOND * seconds);
    chunk.write(position).addScaled(chunk.read(velocity), seconds);
  }

  static void scatter(WorldEditor world, int count) {
    world.spawn(
        Archetype.of(Motes.TYPE),
        count,
        (chunk, _) -> {
          for (int row = 0; row < chunk.size(); row++) {
            float x;
            float z;
            do {
              x = spread(world, OUTER_RADIUS);
              z = spread(world, OUTER_RADIUS);
            } while (x * x + z * z < INNER_RADIUS * INNER_RADIUS
                || x * x + z * z > OUTER_RADIUS * OUTER_RADIUS);
            var mote = Motes.of(chunk, row).position(x, spread(world, HALF_HEIGHT), z);
            float rise = spread(world, HALF_HEIGHT) * RADIANS_PER_SECOND;
            mote.velocity(z * RADIANS_PER_SECOND, rise, -x * RADIANS_PER_SECOND);
          }
        });
  }

  /** A random number from {@code -limit} to {@code limit}. */
  private static float spread(LiveWorld world, float limit) {
    return limit * ((int) (MatchView.RANDOM.nextLong(world) >> 40) / (float) (1 << 23));
  }
}
