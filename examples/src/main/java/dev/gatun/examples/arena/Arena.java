package dev.gatun.examples.arena;

import dev.gatun.ecs.schema.Component;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** The rules of arena. Immutable, so any thread may use it. */
public final class Arena implements Game {
  static final int TICKS_PER_SECOND = 128;
  static final int MAX_PLAYERS = 64;

  @Override
  public void define(Rules rules) {
    if (rules.players() > MAX_PLAYERS) {
      throw new IllegalArgumentException(
          "Arena is for 1 to " + MAX_PLAYERS + " players, not " + rules.players() + ".");
    }
    rules
        .ticksPerSecond(TICKS_PER_SECOND)
        .maxStepsPerFrame(TICKS_PER_SECOND / 4)
        .commands(IntentView.TYPE)
        .components(Fighter.ARCHETYPE.components().toArray(Component<?>[]::new))
        // Guns come before movement, so a shot starts where lag compensation put the shooter.
        .systems(Gun.FIRE, Movement.RUN, Grenade.FLY, Wounds.SUFFER, Fighter.MUSTER);
  }
}
