package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.math.Q16;
import dev.gatun.examples.brawl.rules.Fighter.Stance;

/** Finds the fighters whom an active hitbox touches. */
final class Strikes {
  static final SystemSpec STRIKE =
      SystemSpec.named("strike")
          .reads(Places.TYPE)
          .writes(Fighters.TYPE, Bodies.TYPE)
          .sends(Blows.TYPE)
          .exclusive(Strikes::strike);

  private Strikes() {}

  /** Hits are sent as messages, so two fighters who strike in the same tick are both hurt. */
  private static void strike(LiveWorld world, Tick tick) {
    for (int player = 0; player < tick.players(); player++) {
      var attacker = Fighters.of(world, Fighter.of(world, player));
      if (attacker.stance() == Stance.ATTACKING
          && attacker.move().frames.isActive(attacker.frame())) {
        for (int other = 0; other < tick.players(); other++) {
          if (other != player && (attacker.struck() & 1 << other) == 0) {
            tryToHit(world, tick, attacker, Fighter.of(world, other));
          }
        }
      }
    }
  }

  private static void tryToHit(LiveWorld world, Tick tick, Fighters attacker, long entity) {
    Move.Hitbox hitbox = attacker.move().hitbox;
    Move.Power power = attacker.move().power;
    var from = Places.of(world, attacker.entity());
    var victim = Fighters.of(world, entity);
    var at = Places.of(world, entity);
    int x = from.positionX() + attacker.facing() * Q16.of(hitbox.x());
    int y = from.positionY() + Q16.of(hitbox.y());
    if (Fighter.canBeHit(victim)
        && Body.overlaps(at, Bodies.of(world, entity), x, y, Q16.of(hitbox.radius()))) {
      // A hitbox all around the attacker sends each victim off to its own side.
      int side = hitbox.x() == 0 ? Integer.signum(at.positionX() - x) : 0;
      Blow.send(tick.outbox(), entity, power, side == 0 ? attacker.facing() : side);
      attacker.struck(attacker.struck() | 1 << victim.player());
      Bodies.of(world, attacker.entity()).freeze(Blow.freezeTicks(power.damage()));
    }
  }
}
