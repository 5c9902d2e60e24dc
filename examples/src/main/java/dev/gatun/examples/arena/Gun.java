package dev.gatun.examples.arena;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.EventRecord;
import dev.gatun.replication.Sight;
import org.jspecify.annotations.Nullable;

/**
 * The hit-scan gun and the grenade launcher, by the ticks until each is ready. Clients predict
 * both, but not the harm they do.
 */
@ComponentRecord
record Gun(byte shotTicks, short lobTicks) {
  /**
   * A shot, by where it ended. The victim is a field and not the target, which is part of an
   * event's key: a shot that the server judges otherwise is then still the same shot.
   */
  @EventRecord
  record Shot(float x, float y, float z, @Handle long victim) {}

  static final SystemSpec FIRE =
      SystemSpec.named("fire")
          .reads(Owners.TYPE, Positions.TYPE, Fighters.TYPE)
          .writes(Guns.TYPE)
          .looksUp(Positions.TYPE, Fighters.TYPE)
          .sends(Bullets.TYPE)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  fire(chunk, row, tick);
                }
              });

  static final int SHOT_EVERY_TICKS = 32;
  private static final int LOB_EVERY_TICKS = 192;

  /** Lag compensation: finds whom a shot hit, among the fighters as its shooter saw them. */
  static void judge(int player, Command intent, WorldView world, Sight seen) {
    long shooter = intent.get(IntentView.FIRE) ? Fighter.of(world, player) : Entity.NONE;
    if (shooter != Entity.NONE && world.get(shooter, Guns.SHOT_TICKS) == 0) {
      intent.set(IntentView.JUDGED, true);
      intent.set(IntentView.VICTIM, scan(intent, shooter, world, seen));
    }
  }

  /** The nearest living fighter in the line of fire: as they were seen, or else as they are. */
  private static long scan(CommandView intent, long shooter, WorldView now, @Nullable Sight seen) {
    float x = now.get(shooter, Positions.X);
    float y = now.get(shooter, Positions.Y) + Fighter.EYE_HEIGHT;
    float z = now.get(shooter, Positions.Z);
    float towardX = toward(intent, 0);
    float towardY = toward(intent, 1);
    float towardZ = toward(intent, 2);
    float nearest = Obstacles.trace(x, y, z, towardX, towardY, towardZ);
    long victim = Entity.NONE;
    WorldView then = seen == null ? now : seen.view();
    Entities fighters = then.select(Fighter.ALL);
    for (int i = 0; i < fighters.size(); i++) {
      long other = fighters.entity(i);
      if (other != shooter && then.get(other, Fighters.HEALTH) > 0) {
        float distance =
            Obstacles.meet(
                place(other, Positions.X, now, seen) - x,
                place(other, Positions.Y, now, seen) - y,
                place(other, Positions.Z, now, seen) - z,
                Fighter.HALF_WIDTH,
                Fighter.HALF_HEIGHT,
                Fighter.HALF_WIDTH,
                towardX,
                towardY,
                towardZ);
        victim = distance < nearest ? other : victim;
        nearest = Math.min(nearest, distance);
      }
    }
    return victim;
  }

  private static float place(long entity, FloatField axis, WorldView now, @Nullable Sight seen) {
    return seen == null ? now.get(entity, axis) : (float) seen.get(entity, axis);
  }

  /** One coordinate of the direction in which a command aims. */
  static float toward(CommandView intent, int axis) {
    float pitch = Intent.pitch(intent);
    float yaw = Intent.yaw(intent);
    return axis == 1
        ? Intent.sin(pitch)
        : Intent.cos(pitch) * (axis == 0 ? Intent.sin(yaw) : Intent.cos(yaw));
  }

  private static void fire(SystemChunk chunk, int row, Tick tick) {
    CommandView intent = tick.command(chunk.get(row, Owners.PLAYER));
    boolean alive = chunk.get(row, Fighters.HEALTH) > 0;
    if (pull(chunk, row, Guns.SHOT_TICKS, alive && intent.get(IntentView.FIRE), SHOT_EVERY_TICKS)) {
      shoot(chunk, row, intent, tick.start());
    }
    if (pull(chunk, row, Guns.LOB_TICKS, alive && intent.get(IntentView.LOB), LOB_EVERY_TICKS)) {
      Grenade.lob(chunk, row, intent);
    }
  }

  /** Counts a weapon's wait down, and returns whether it goes off. */
  private static boolean pull(Chunk chunk, int row, IntField wait, boolean pulled, int everyTicks) {
    int ticksLeft = chunk.get(row, wait);
    if (ticksLeft > 0 || pulled) {
      chunk.set(row, wait, (ticksLeft > 0 ? ticksLeft : everyTicks) - 1);
    }
    return pulled && ticksLeft == 0;
  }

  private static void shoot(SystemChunk chunk, int row, CommandView intent, WorldView world) {
    long shooter = chunk.entity(row);
    // Only a replicating server judges shots, and keeps clients from forging the verdict. The other
    // modes believe it, so they suit arena only among friends.
    long victim =
        intent.get(IntentView.JUDGED)
            ? intent.get(IntentView.VICTIM)
            : scan(intent, shooter, world, null);
    if (!world.isAlive(victim) || !world.has(victim, Fighters.TYPE)) {
      victim = Entity.NONE;
    }
    float x = chunk.get(row, Positions.X);
    float y = chunk.get(row, Positions.Y) + Fighter.EYE_HEIGHT;
    float z = chunk.get(row, Positions.Z);
    float towardX = toward(intent, 0);
    float towardY = toward(intent, 1);
    float towardZ = toward(intent, 2);
    float reach = Obstacles.trace(x, y, z, towardX, towardY, towardZ);
    Outbox outbox = chunk.outbox(row);
    if (victim != Entity.NONE) {
      var at = Positions.of(world, victim);
      float along = (at.x() - x) * towardX + (at.y() - y) * towardY + (at.z() - z) * towardZ;
      reach = Math.clamp(along, 0, reach);
      int player = Owners.of(chunk, row).player();
      Bullets.send(outbox, victim).player(player).towardX(towardX).towardZ(towardZ);
    }
    Shots.emit(outbox, shooter, Entity.NONE)
        .victim(victim)
        .x(x + reach * towardX)
        .y(y + reach * towardY)
        .z(z + reach * towardZ);
  }
}
