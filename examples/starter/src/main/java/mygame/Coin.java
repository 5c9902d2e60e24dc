package mygame;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.view.ComponentRecord;

/** The prize. Its generator is part of the world, so it rolls back with the rest. */
@ComponentRecord
public record Coin(float x, float y, RandomState random) {
  static final SystemSpec COLLECT =
      SystemSpec.named("collect").writes(Coins.TYPE, Runners.TYPE).exclusive(Coin::collect);

  static void spawn(WorldEditor world, long seed) {
    Coins.of(world, world.spawn(Archetype.of(Coins.TYPE))).random().seed(seed);
  }

  private static void collect(LiveWorld world, Tick tick) {
    var coin = Coins.of(world, world.select(Coins.ALL).entity(0));
    Entities runners = world.select(Runners.ALL);
    boolean taken = false;
    for (int i = 0; i < runners.size(); i++) {
      var runner = Runners.of(world, runners.entity(i));
      float dx = runner.x() - coin.x();
      float dy = runner.y() - coin.y();
      if (dx * dx + dy * dy < 1) {
        runner.score(runner.score() + 1);
        taken = true;
      }
    }
    if (taken) {
      coin.x(coin.random().between(-MyGame.EDGE, MyGame.EDGE));
      coin.y(coin.random().between(-MyGame.EDGE, MyGame.EDGE));
    }
  }
}
