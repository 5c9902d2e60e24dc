package dev.gatun.examples.arena;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.view.ComponentRecord;

/**
 * A player's body. Only the server decides who is in, and where the fallen come back. Each new life
 * is a teleport.
 */
@ComponentRecord
record Fighter(short health, int lives, int kills) {
  /** Counts down while a fighter lies fallen. */
  @ComponentRecord
  record Respawn(short ticksLeft) {}

  static final int FULL_HEALTH = 100;
  static final float HALF_WIDTH = 0.4f;
  static final float HALF_HEIGHT = 0.9f;

  /** Above the centre. */
  static final float EYE_HEIGHT = 0.7f;

  static final Archetype ARCHETYPE =
      Archetype.of(
          Fighters.TYPE,
          Owners.TYPE,
          Positions.TYPE,
          Velocities.TYPE,
          Looks.TYPE,
          LegsView.TYPE,
          Guns.TYPE,
          Respawns.TYPE);

  static final Query ALL = Query.all(Fighters.TYPE, Owners.TYPE, Positions.TYPE);

  static final SystemSpec MUSTER =
      SystemSpec.named("muster")
          .reads(Owners.TYPE)
          .writes(Fighters.TYPE, Respawns.TYPE)
          .exclusive(Fighter::muster);

  private static final int STARTS = 16;
  private static final float START_RADIUS = 16;

  /** A player's fighter, or none. */
  static long of(WorldView world, int player) {
    Entities fighters = world.select(ALL);
    for (int i = 0; i < fighters.size(); i++) {
      if (world.get(fighters.entity(i), Owners.PLAYER) == player) {
        return fighters.entity(i);
      }
    }
    return Entity.NONE;
  }

  private static void muster(LiveWorld world, Tick tick) {
    Outbox outbox = tick.outbox();
    for (int player = 0; player < tick.players(); player++) {
      CommandView intent = tick.command(player);
      long fighter = intent.leaves() || intent.joins() ? of(world, player) : Entity.NONE;
      if (intent.leaves() && fighter != Entity.NONE) {
        outbox.destroy(fighter);
      }
      if (intent.joins() && (intent.leaves() || fighter == Entity.NONE)) {
        long recruit = outbox.spawnFor(player, ARCHETYPE);
        Owners.of(outbox, recruit).player(player);
        revive(outbox, recruit, player, 1);
      }
    }
    Entities fighters = world.select(ALL);
    for (int i = 0; i < fighters.size(); i++) {
      long fighter = fighters.entity(i);
      int ticksLeft = world.get(fighter, Respawns.TICKS_LEFT);
      if (ticksLeft > 0) {
        world.set(fighter, Respawns.TICKS_LEFT, ticksLeft - 1);
      }
      if (ticksLeft == 1) {
        int life = world.get(fighter, Fighters.LIVES) + 1;
        revive(outbox, fighter, world.get(fighter, Owners.PLAYER), life);
      }
    }
  }

  private static void revive(Outbox outbox, long fighter, int player, int life) {
    float bearing = 2 * Intent.HALF_TURN * ((5 * player + 7 * (life - 1)) % STARTS) / STARTS;
    Positions.of(outbox, fighter)
        .x(START_RADIUS * Intent.sin(bearing))
        .y(HALF_HEIGHT + 0.1f)
        .z(START_RADIUS * Intent.cos(bearing));
    Velocities.of(outbox, fighter).x(0).y(0).z(0);
    Fighters.of(outbox, fighter).health(FULL_HEALTH).lives(life);
  }
}
