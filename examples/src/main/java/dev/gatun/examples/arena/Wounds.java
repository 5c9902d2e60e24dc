package dev.gatun.examples.arena;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.MessageType;

/** Damage, knockback and kills. Only the server runs this, so a victim's client is corrected. */
final class Wounds {
  /** A player's shot hit the target, flying this way. */
  record Bullet(int player, float towardX, float towardZ) {
    static final MessageType<Bullet> TYPE = MessageType.of(Bullet.class);
    static final IntField PLAYER = TYPE.intField("player");
    static final FloatField TOWARD_X = TYPE.floatField("towardX");
    static final FloatField TOWARD_Z = TYPE.floatField("towardZ");
  }

  /** The target, a grenade, goes off. */
  record Shock() {
    static final MessageType<Shock> TYPE = MessageType.of(Shock.class);
  }

  static final SystemSpec SUFFER =
      SystemSpec.named("suffer")
          .reads(Owner.TYPE, Position.TYPE)
          .writes(Fighters.Fighter.TYPE, Fighters.Respawn.TYPE, Velocity.TYPE)
          .receives(Bullet.TYPE, Shock.TYPE)
          .exclusive(Wounds::suffer);

  static final int BULLET_DAMAGE = 20;
  static final float BLAST_RADIUS = 4.5f;
  private static final float BULLET_PUSH = 3.5f;
  private static final int BLAST_DAMAGE = 60;
  private static final float BLAST_PUSH = 14;
  private static final int RESPAWN_TICKS = 2 * Arena.TICKS_PER_SECOND;

  private Wounds() {}

  private static void suffer(LiveWorld world, Tick tick) {
    Inbox bullets = tick.inbox(Bullet.TYPE);
    for (int i = 0; i < bullets.size(); i++) {
      long victim = bullets.target(i);
      push(world, victim, Velocity.X, BULLET_PUSH * bullets.get(i, Bullet.TOWARD_X));
      push(world, victim, Velocity.Y, BULLET_PUSH / 2);
      push(world, victim, Velocity.Z, BULLET_PUSH * bullets.get(i, Bullet.TOWARD_Z));
      hurt(world, victim, BULLET_DAMAGE, bullets.get(i, Bullet.PLAYER));
    }
    Inbox shocks = tick.inbox(Shock.TYPE);
    for (int i = 0; i < shocks.size(); i++) {
      Entities fighters = world.select(Fighters.ALL);
      for (int row = 0; row < fighters.size(); row++) {
        shake(world, fighters.entity(row), shocks.target(i));
      }
    }
  }

  private static void shake(LiveWorld world, long victim, long grenade) {
    float x = world.get(grenade, Position.X);
    float y = world.get(grenade, Position.Y);
    float z = world.get(grenade, Position.Z);
    float awayX = world.get(victim, Position.X) - x;
    float awayY = world.get(victim, Position.Y) - y;
    float awayZ = world.get(victim, Position.Z) - z;
    float distance =
        Math.max(0.01f, (float) Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ));
    float force = 1 - distance / BLAST_RADIUS;
    if (force > 0
        && Obstacles.trace(x, y, z, awayX / distance, awayY / distance, awayZ / distance)
            > distance) {
      push(world, victim, Velocity.X, BLAST_PUSH * force * awayX / distance);
      push(world, victim, Velocity.Y, BLAST_PUSH * force * (0.3f + 0.7f * awayY / distance));
      push(world, victim, Velocity.Z, BLAST_PUSH * force * awayZ / distance);
      hurt(world, victim, (int) (BLAST_DAMAGE * force), world.get(grenade, Owner.PLAYER));
    }
  }

  private static void push(LiveWorld world, long victim, FloatField axis, float speed) {
    world.set(victim, axis, world.get(victim, axis) + speed);
  }

  private static void hurt(LiveWorld world, long victim, int damage, int player) {
    int health = world.get(victim, Fighters.Fighter.HEALTH);
    world.set(victim, Fighters.Fighter.HEALTH, Math.max(0, health - damage));
    if (health > 0 && damage >= health) {
      world.set(victim, Fighters.Respawn.TICKS_LEFT, RESPAWN_TICKS);
      long killer = Fighters.of(world, player);
      if (killer != Entity.NONE && killer != victim) {
        world.set(killer, Fighters.Fighter.KILLS, world.get(killer, Fighters.Fighter.KILLS) + 1);
      }
    }
  }
}
