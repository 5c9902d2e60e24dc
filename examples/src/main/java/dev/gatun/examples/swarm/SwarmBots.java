package dev.gatun.examples.swarm;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.rollback.Bot;
import java.util.SplittableRandom;

/** Bots that pick a rival, circle in on them as a keyboard would, and call volleys. */
public final class SwarmBots implements Bot.Provider {
  @Override
  public String game() {
    return "swarm";
  }

  @Override
  public Bot create(int player, long seed) {
    return new Raider(player, new SplittableRandom(seed * Swarm.MAX_PLAYERS + player));
  }

  private static final class Raider implements Bot {
    private final int player;
    private final SplittableRandom random;
    private final VolleyOrders volleys;
    private int rival;
    private long nextDecision;

    Raider(int player, SplittableRandom random) {
      this.player = player;
      this.random = random;
      this.rival = player;
      volleys = new VolleyOrders(player);
    }

    @Override
    public void play(WorldView world, long tick, PendingInput input) {
      if (tick < nextDecision) {
        return;
      }
      Numbers n = world.numbers();
      nextDecision = tick + random.nextInt(2, 10);
      if (rival == player || random.nextInt(40) == 0) {
        chooseRival(world);
      }
      long self = world.get(MatchView.SIDES_COMMANDER.get(player));
      long target = world.get(MatchView.SIDES_COMMANDER.get(rival));
      double x = n.toDouble(world.get(self, Positions.X));
      double y = n.toDouble(world.get(self, Positions.Y));
      double aimX = n.toDouble(world.get(target, Positions.X)) + random.nextDouble(-30, 30);
      double aimY = n.toDouble(world.get(target, Positions.Y)) + random.nextDouble(-30, 30);

      // Closes in from afar and backs off when near, always drifting sideways.
      double dx = aimX - x;
      double dy = aimY - y;
      double keepAway = n.toDouble(world.get(MatchView.HALF_SIDE)) * 0.5;
      double approach = dx * dx + dy * dy > keepAway * keepAway ? 1 : -1;
      boolean nearWall = Math.max(Math.abs(x), Math.abs(y)) > 0.7 * keepAway;
      input
          .set(SteerView.MOVE_X, key(n, nearWall ? -x : approach * dx - dy))
          .set(SteerView.MOVE_Y, key(n, nearWall ? -y : approach * dy + dx))
          .set(SteerView.AIM_X, n.fromDouble(aimX))
          .set(SteerView.AIM_Y, n.fromDouble(aimY))
          .set(SteerView.FIRING, random.nextInt(5) > 0)
          .set(SteerView.DASH, random.nextInt(12) == 0);
      if (random.nextInt(12) == 0) {
        volleys.call(world, input, (x + aimX) / 2, (y + aimY) / 2);
      }
    }

    private void chooseRival(WorldView world) {
      int candidate = random.nextInt(Swarm.MAX_PLAYERS);
      if (world.get(MatchView.SIDES_COMMANDER.get(candidate)) != Entity.NONE) {
        rival = candidate;
      }
    }

    /** Holds a key toward {@code direction}, or now and then lets go. */
    private int key(Numbers n, double direction) {
      return n.of(random.nextInt(4) == 0 ? 0 : (int) Math.signum(direction));
    }
  }
}
