package dev.gatun.examples.arena;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.view.MessageRecord;

/** Damage, knockback and kills. Only the server runs this, so a victim's client is corrected. */
final class Wounds {
  /** A player's shot hit the target, flying this way. */
  @MessageRecord
  record Bullet(int player, float towardX, float towardZ) {}

  /** The target, a grenade, goes off. */
  @MessageRecord
  record Shock() {}

  static final SystemSpec SUFFER =
      SystemSpec.named("suffer")
          .reads(Owners.TYPE, Positions.TYPE)
          .writes(Fighters.TYPE, Respawns.TYPE, Velocities.TYPE)
          .receives(Bullets.TYPE, Shocks.TYPE)
          .exclusive(Wounds::suffer);

  static final int BULLET_DAMAGE = 20;
  static final float BLAST_RADIUS = 4.5f;
  private static final float BULLET_PUSH = 3.5f;
  private static final int BLAST_DAMAGE = 60;
  private static final float BLAST_PUSH = 14;
  private static final int RESPAWN_TICKS = 2 * Arena.TICKS_PER_SECOND;

  private Wounds() {}

  private static void suffer(LiveWorld world, Tick tick) {
    Inbox bullets = tick.inbox(Bullets.TYPE);
    for (int i = 0; i < bullets.size(); i++) {
      long victim = bullets.target(i);
      var bullet = Bullets.of(bullets, i);
      push(world, victim, Velocities.X, BULLET_PUSH * bullet.towardX());
      push(world, victim, Velocities.Y, BULLET_PUSH / 2);
      push(world, victim, Velocities.Z, BULLET_PUSH * bullet.towardZ());
      hurt(world, victim, BULLET_DAMAGE, bullet.player());
    }
    Inbox shocks = tick.inbox(Shocks.TYPE);
    for (int i = 0; i < shocks.size(); i++) {
      Entities fighters = world.select(Fighter.ALL);
      for (int row = 0; row < fighters.size(); row++) {
        shake(world, fighters.entity(row), shocks.target(i));
      }
    }
  }

  private static void shake(LiveWorld world, long victim, long grenade) {
    var from = Positions.of(world, grenade);
    var to = Positions.of(world, victim);
    float awayX = to.x() - from.x();
    float awayY = to.y() - from.y();
    float awayZ = to.z() - from.z();
    float distance =
        Math.max(0.01f, (float) Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ));
    float force = 1 - distance / BLAST_RADIUS;
    if (force > 0
        && Obstacles.trace(
                from.x(), from.y(), from.z(), awayX / distance, awayY / distance, awayZ / distance)
            > distance) {
      push(world, victim, Velocities.X, BLAST_PUSH * force * awayX / distance);
      push(world, victim, Velocities.Y, BLAST_PUSH * force * (0.3f + 0.7f * awayY / distance));
      push(world, victim, Velocities.Z, BLAST_PUSH * force * awayZ / distance);
      hurt(world, victim, (int) (BLAST_DAMAGE * force), world.get(grenade, Owners.PLAYER));
    }
  }

  private static void push(LiveWorld world, long victim, FloatField axis, float speed) {
    world.set(victim, axis, world.get(victim, axis) + speed);
  }

  private static void hurt(LiveWorld world, long victim, int damage, int player) {
    var fighter = Fighters.of(world, victim);
    int health = fighter.health();
    fighter.health(Math.max(0, health - damage));
    if (health > 0 && damage >= health) {
      Respawns.of(world, victim).ticksLeft(RESPAWN_TICKS);
      long killer = Fighter.of(world, player);
      if (killer != Entity.NONE && killer != victim) {
        var score = Fighters.of(world, killer);
        score.kills(score.kills() + 1);
      }
    }
  }
}
