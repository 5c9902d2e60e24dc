package dev.gatun.examples.swarm;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q32;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** The rules of swarm, and its opening position. */
public final class Swarm implements Game {
  static final int MAX_PLAYERS = 8;

  /** The arena grows with the number of drones, so that each has this much area. */
  private static final int AREA_PER_DRONE = 16;

  /** Any more, and distances across the arena would not fit in Q16.16. */
  private static final int MAX_DRONES = 16_000_000;

  /** A bolt flies 15 units in eight ticks, from a drone that sees 7 units far. */
  private static final int PREDICTION_MARGIN = 22;

  @Override
  public void define(Rules rules) {
    if (rules.players() > MAX_PLAYERS) {
      throw new IllegalArgumentException(
          "Swarm is for 1 to " + MAX_PLAYERS + " players, not " + rules.players() + ".");
    }
    int drones = Math.max(0, rules.entities(100_000) - rules.players());
    if (drones > MAX_DRONES) {
      throw new IllegalArgumentException(
          "Swarm is for up to " + MAX_DRONES + " drones, not " + drones + ".");
    }
    rules
        .commands(SteerView.TYPE)
        .systems(
            Commander.OBEY,
            Drone.FLY,
            Motion.MOVE,
            Bolt.STRIKE,
            Drone.SUFFER,
            Wreck.RISE,
            Commander.SCORE)
        .corrector(Commander::police)
        // Drones, bolts and wrecks have a team. Commanders have none, and are always predicted.
        .predictNearby(Query.all(Teams.TYPE, Positions.TYPE), Positions.X, Positions.Y)
        .predictionMargin(PREDICTION_MARGIN)
        .playerEntity((world, player) -> world.get(MatchView.SIDES_COMMANDER.get(player)))
        .setUp(world -> setUp(world, rules.seed(), rules.players(), drones));
  }

  private static void setUp(WorldEditor world, long seed, int players, int drones) {
    Numbers n = world.numbers();
    int halfSide =
        n.multiply(
            n.of(1 + Q32.floor(Q32.sqrt(Q32.of(drones)))), n.sqrt(n.ratio(AREA_PER_DRONE, 4)));
    world.set(MatchView.HALF_SIDE, halfSide);
    MatchView.RANDOM.seed(world, seed);
    for (int player = 0; player < players; player++) {
      long commander = world.spawnFor(player, Commander.ARCHETYPE);
      world.set(commander, Positions.X, n.multiply(spread(world, halfSide), n.ratio(1, 2)));
      world.set(commander, Positions.Y, n.multiply(spread(world, halfSide), n.ratio(1, 2)));
      world.set(MatchView.SIDES_COMMANDER.get(player), commander);
    }
    world.spawn(
        Drone.ARCHETYPE,
        drones,
        (chunk, _) -> {
          for (int row = 0; row < chunk.size(); row++) {
            int x = spread(world, halfSide);
            int y = spread(world, halfSide);
            int team = nearestPlayer(world, players, x, y);
            Drone.outfit(world, n, chunk.entity(row), team, x, y, MatchView.RANDOM.nextLong(world));
            world.set(
                MatchView.SIDES_DRONES.get(team), world.get(MatchView.SIDES_DRONES.get(team)) + 1);
          }
        });
  }

  /** A random real from {@code -limit} to {@code limit}. */
  private static int spread(LiveWorld world, int limit) {
    Numbers n = world.numbers();
    return n.subtract(
        n.multiply(n.fraction(MatchView.RANDOM.nextLong(world)), n.add(limit, limit)), limit);
  }

  private static int nearestPlayer(WorldView world, int players, int x, int y) {
    Numbers n = world.numbers();
    int nearest = 0;
    int least = 0;
    for (int player = 0; player < players; player++) {
      long commander = world.get(MatchView.SIDES_COMMANDER.get(player));
      int distance =
          n.length(
              n.subtract(world.get(commander, Positions.X), x),
              n.subtract(world.get(commander, Positions.Y), y));
      if (player == 0 || n.less(distance, least)) {
        nearest = player;
        least = distance;
      }
    }
    return nearest;
  }
}
