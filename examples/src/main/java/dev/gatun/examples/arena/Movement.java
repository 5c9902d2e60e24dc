package dev.gatun.examples.arena;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.view.ComponentRecord;

/** Running, jumping and falling. Clients predict it. */
final class Movement {
  /** Where a fighter looks. A yaw of 0 is along +Z, and a positive pitch is up. */
  @ComponentRecord
  record Look(float yaw, float pitch) {}

  /** How long a jump still works after leaving an edge, and how long an early press waits. */
  @ComponentRecord
  record Legs(byte footingTicks, byte wishTicks) {}

  static final SystemSpec RUN =
      SystemSpec.named("run")
          .reads(Owners.TYPE, Fighters.TYPE)
          .writes(Positions.TYPE, Velocities.TYPE, Looks.TYPE, LegsView.TYPE)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  run(chunk, row, tick);
                }
              });

  private static final float SPEED = 7;
  private static final float GROUND_ACCELERATION = 60;
  private static final float AIR_ACCELERATION = 10;
  private static final float JUMP_SPEED = 7.6f;
  private static final int GRACE_TICKS = 12;

  private Movement() {}

  private static void run(SystemChunk chunk, int row, Tick tick) {
    CommandView intent = tick.command(chunk.get(row, Owners.PLAYER));
    boolean alive = chunk.get(row, Fighters.HEALTH) > 0;
    int footing = chunk.get(row, LegsView.FOOTING_TICKS);
    if (alive) {
      chunk.set(row, Looks.YAW, Intent.yaw(intent));
      chunk.set(row, Looks.PITCH, Intent.pitch(intent));
    }
    steer(
        chunk,
        row,
        alive ? Integer.signum(intent.get(IntentView.FORWARD)) : 0,
        alive ? Integer.signum(intent.get(IntentView.RIGHT)) : 0,
        (footing == GRACE_TICKS ? GROUND_ACCELERATION : AIR_ACCELERATION) * tick.seconds());

    int wish =
        alive && intent.get(IntentView.JUMP) ? GRACE_TICKS : chunk.get(row, LegsView.WISH_TICKS);
    float rise = chunk.get(row, Velocities.Y) - Obstacles.GRAVITY * tick.seconds();
    if (wish > 0 && footing > 0) {
      rise = Math.max(rise, JUMP_SPEED);
      wish = 0;
      footing = 0;
    }
    chunk.set(row, Velocities.Y, rise);

    footing = Math.max(0, footing - 1);
    for (int axis = 0; axis < 3; axis++) {
      if (Obstacles.sweep(
          chunk, row, axis, tick.seconds(), Fighter.HALF_WIDTH, Fighter.HALF_HEIGHT)) {
        chunk.set(row, Velocity.AXES.get(axis), 0f);
        footing = axis == 1 && rise < 0 ? GRACE_TICKS : footing;
      }
    }
    chunk.set(row, LegsView.FOOTING_TICKS, footing);
    chunk.set(row, LegsView.WISH_TICKS, Math.max(0, wish - 1));
  }

  /** Brings the level velocity toward what the keys ask for, by at most {@code change}. */
  private static void steer(Chunk chunk, int row, int forward, int right, float change) {
    float speed = forward != 0 && right != 0 ? SPEED * 0.7071f : SPEED;
    float sin = Intent.sin(chunk.get(row, Looks.YAW));
    float cos = Intent.cos(chunk.get(row, Looks.YAW));
    float lackX = speed * (forward * sin - right * cos) - chunk.get(row, Velocities.X);
    float lackZ = speed * (forward * cos + right * sin) - chunk.get(row, Velocities.Z);
    float lack = (float) Math.sqrt(lackX * lackX + lackZ * lackZ);
    float share = lack > change ? change / lack : 1;
    chunk.set(row, Velocities.X, chunk.get(row, Velocities.X) + share * lackX);
    chunk.set(row, Velocities.Z, chunk.get(row, Velocities.Z) + share * lackZ);
  }
}
