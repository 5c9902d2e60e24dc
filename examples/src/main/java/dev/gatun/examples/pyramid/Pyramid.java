package dev.gatun.examples.pyramid;

import dev.gatun.jolt.Physics;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** The rules of pyramid. */
public final class Pyramid implements Game {
  static final int TICKS_PER_SECOND = 512;
  static final int TICKS_PER_PHYSICS_STEP = 8;
  static final int MAX_PLAYERS = 8;

  @Override
  public void define(Rules rules) {
    if (rules.players() > MAX_PLAYERS) {
      throw new IllegalArgumentException(
          "Pyramid is for 1 to " + MAX_PLAYERS + " players, not " + rules.players() + ".");
    }
    int motes = rules.entities(100_000);
    long seed = rules.seed();
    Physics physics =
        Physics.builder()
            .everyTicks(TICKS_PER_PHYSICS_STEP)
            .maxBodies(256)
            .maxContacts(2048)
            .addTo(rules);
    rules
        .ticksPerSecond(TICKS_PER_SECOND)
        .maxStepsPerFrame(32)
        .commands(ThrowView.TYPE)
        .prefabs(Box.FLOOR, Box.BOX, Ball.BALL)
        .systems(
            Mote.ORBIT, Ball.THROW, physics.system(), Ball.SCORE, Ball.POP, Box.SWEEP, Box.TEND)
        .setUp(
            world -> {
              MatchView.RANDOM.seed(world, seed);
              world.spawn(Box.FLOOR);
              Box.stack(world);
              Mote.scatter(world, motes);
            });
  }
}
