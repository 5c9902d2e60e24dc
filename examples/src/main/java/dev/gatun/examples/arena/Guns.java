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
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.replication.Sight;
import org.jspecify.annotations.Nullable;

/** The hit-scan gun and the grenade launcher. Clients predict both, but not the harm they do. */
final class Guns {
  /** The ticks until each weapon is ready. */
  record Gun(byte shotTicks, short lobTicks) {
    static final Component<Gun> TYPE = Component.of(Gun.class);
    static final IntField SHOT_TICKS = TYPE.intField("shotTicks");
    static final IntField LOB_TICKS = TYPE.intField("lobTicks");
  }

  /**
   * A shot, by where it ended. The victim is a field and not the target, which is part of an
   * event's key: a shot that the server judges otherwise is then still the same shot.
   */
  record Shot(float x, float y, float z, @Handle long victim) {
    static final EventType<Shot> TYPE = EventType.of(Shot.class);
    static final FloatField X = TYPE.floatField("x");
    static final FloatField Y = TYPE.floatField("y");
    static final FloatField Z = TYPE.floatField("z");
    static final EntityField VICTIM = TYPE.entityField("victim");
  }

  static final SystemSpec FIRE =
      SystemSpec.named("fire")
          .reads(Owner.TYPE, Position.TYPE, Fighters.Fighter.TYPE)
          .writes(Gun.TYPE)
          .looksUp(Position.TYPE, Fighters.Fighter.TYPE)
          .sends(Wounds.Bullet.TYPE)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  fire(chunk, row, tick);
                }
              });

  static final int SHOT_EVERY_TICKS = 32;
  private static final int LOB_EVERY_TICKS = 192;

  private Guns() {}

  /** Lag compensation: finds whom a shot hit, among the fighters as its shooter saw them. */
  static void judge(int player, Command intent, WorldView world, Sight seen) {
    long shooter = intent.get(Intent.FIRE) ? Fighters.of(world, player) : Entity.NONE;
    if (shooter != Entity.NONE && world.get(shooter, Gun.SHOT_TICKS) == 0) {
      intent.set(Intent.JUDGED, true);
      intent.set(Intent.VICTIM, scan(intent, shooter, world, seen));
    }
  }

  /** The nearest living fighter in the line of fire: as they were seen, or else as they are. */
  private static long scan(CommandView intent, long shooter, WorldView now, @Nullable Sight seen) {
    float x = now.get(shooter, Position.X);
    float y = now.get(shooter, Position.Y) + Fighters.EYE_HEIGHT;
    float z = now.get(shooter, Position.Z);
    float towardX = toward(intent, 0);
    float towardY = toward(intent, 1);
    float towardZ = toward(intent, 2);
    float nearest = Obstacles.trace(x, y, z, towardX, towardY, towardZ);
    long victim = Entity.NONE;
    WorldView then = seen == null ? now : seen.view();
    Entities fighters = then.select(Fighters.ALL);
    for (int i = 0; i < fighters.size(); i++) {
      long other = fighters.entity(i);
      if (other != shooter && then.get(other, Fighters.Fighter.HEALTH) > 0) {
        float distance =
            Obstacles.meet(
                place(other, Position.X, now, seen) - x,
                place(other, Position.Y, now, seen) - y,
                place(other, Position.Z, now, seen) - z,
                Fighters.HALF_WIDTH,
                Fighters.HALF_HEIGHT,
                Fighters.HALF_WIDTH,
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
    CommandView intent = tick.command(chunk.get(row, Owner.PLAYER));
    boolean alive = chunk.get(row, Fighters.Fighter.HEALTH) > 0;
    if (pull(chunk, row, Gun.SHOT_TICKS, alive && intent.get(Intent.FIRE), SHOT_EVERY_TICKS)) {
      shoot(chunk, row, intent, tick.start());
    }
    if (pull(chunk, row, Gun.LOB_TICKS, alive && intent.get(Intent.LOB), LOB_EVERY_TICKS)) {
      Grenades.lob(chunk, row, intent);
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
        intent.get(Intent.JUDGED) ? intent.get(Intent.VICTIM) : scan(intent, shooter, world, null);
    if (!world.isAlive(victim) || !world.has(victim, Fighters.Fighter.TYPE)) {
      victim = Entity.NONE;
    }
    float x = chunk.get(row, Position.X);
    float y = chunk.get(row, Position.Y) + Fighters.EYE_HEIGHT;
    float z = chunk.get(row, Position.Z);
    float towardX = toward(intent, 0);
    float towardY = toward(intent, 1);
    float towardZ = toward(intent, 2);
    float reach = Obstacles.trace(x, y, z, towardX, towardY, towardZ);
    Outbox outbox = chunk.outbox(row);
    if (victim != Entity.NONE) {
      float along =
          (world.get(victim, Position.X) - x) * towardX
              + (world.get(victim, Position.Y) - y) * towardY
              + (world.get(victim, Position.Z) - z) * towardZ;
      reach = Math.clamp(along, 0, reach);
      outbox
          .send(Wounds.Bullet.TYPE, victim)
          .set(Wounds.Bullet.PLAYER, chunk.get(row, Owner.PLAYER))
          .set(Wounds.Bullet.TOWARD_X, towardX)
          .set(Wounds.Bullet.TOWARD_Z, towardZ);
    }
    outbox
        .emit(Shot.TYPE, shooter, Entity.NONE)
        .set(Shot.VICTIM, victim)
        .set(Shot.X, x + reach * towardX)
        .set(Shot.Y, y + reach * towardY)
        .set(Shot.Z, z + reach * towardZ);
  }
}
