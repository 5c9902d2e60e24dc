package dev.gatun.examples.arena;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.rollback.Bot;
import java.util.SplittableRandom;

/** Bots that circle the nearest fighter in sight, and aim at where they see it. Immutable. */
public final class ArenaBots implements Bot.Provider {
  @Override
  public String game() {
    return "arena";
  }

  @Override
  public Bot create(int player, long seed) {
    return new Duellist(player, new SplittableRandom(seed * 64 + player));
  }

  private static final class Duellist implements Bot {
    private static final double FIGHTING_RANGE = 9;

    private final int player;
    private final SplittableRandom random;
    private long nextWhimTick;
    private int sidestep = 1;
    private double shake;

    Duellist(int player, SplittableRandom random) {
      this.player = player;
      this.random = random;
    }

    @Override
    public void play(WorldView world, long tick, PendingInput input) {
      long self = Fighter.of(world, player);
      if (self == Entity.NONE) {
        input.join();
        return;
      }
      long foe = nearestFoe(world, self);
      boolean inSight = foe != Entity.NONE && isInSight(world, self, foe);
      var intent = IntentView.of(input);
      if (tick >= nextWhimTick) {
        nextWhimTick = tick + random.nextInt(30, 120);
        sidestep = random.nextInt(4) == 0 ? -sidestep : sidestep;
        shake = random.nextDouble(-0.07, 0.07);
        intent.jump(random.nextInt(3) == 0).lob(inSight && random.nextInt(4) == 0);
      }
      intent.right(sidestep).fire(inSight).forward(0);
      if (foe != Entity.NONE) {
        double x = gap(world, self, foe, Positions.X);
        double y = gap(world, self, foe, Positions.Y) - Fighter.EYE_HEIGHT;
        double z = gap(world, self, foe, Positions.Z);
        double range = Math.sqrt(x * x + z * z);
        intent
            .yaw((float) StrictMath.atan2(x + shake * z, z - shake * x))
            .pitch((float) StrictMath.atan2(y, range))
            .forward(range > FIGHTING_RANGE || !inSight ? 1 : range < 4 ? -1 : 0);
      }
    }

    /** One behind a wall counts as three times as far. */
    private static long nearestFoe(WorldView world, long self) {
      long nearest = Entity.NONE;
      double least = Double.POSITIVE_INFINITY;
      Entities fighters = world.select(Fighter.ALL);
      for (int i = 0; i < fighters.size(); i++) {
        long other = fighters.entity(i);
        if (other != self && world.get(other, Fighters.HEALTH) > 0) {
          double distance = distance(world, self, other) * (isInSight(world, self, other) ? 1 : 3);
          nearest = distance < least ? other : nearest;
          least = Math.min(least, distance);
        }
      }
      return nearest;
    }

    private static boolean isInSight(WorldView world, long self, long other) {
      // Along a ray as long as the gap, the other is at 1.
      return Obstacles.trace(
              world.get(self, Positions.X),
              world.get(self, Positions.Y) + Fighter.EYE_HEIGHT,
              world.get(self, Positions.Z),
              gap(world, self, other, Positions.X),
              gap(world, self, other, Positions.Y) - Fighter.EYE_HEIGHT,
              gap(world, self, other, Positions.Z))
          > 1;
    }

    private static double distance(WorldView world, long self, long other) {
      float x = gap(world, self, other, Positions.X);
      float z = gap(world, self, other, Positions.Z);
      return Math.sqrt(x * x + z * z);
    }

    private static float gap(WorldView world, long self, long other, FloatField axis) {
      return world.get(other, axis) - world.get(self, axis);
    }
  }
}
