package mygame;

import dev.gatun.rollback.Bot;
import java.util.SplittableRandom;

/** Players for tests and empty seats. They chase the coin, and sometimes wander. */
public final class MyBots implements Bot.Provider {
  @Override
  public String game() {
    return MyGame.NAME;
  }

  @Override
  public Bot create(int player, long seed) {
    SplittableRandom random = new SplittableRandom(seed + player);
    return (world, tick, input) -> {
      if (random.nextInt(10) > 0) {
        return; // The keys stay as they were.
      }
      if (random.nextInt(4) == 0) {
        KeysView.of(input).x(random.nextInt(-1, 2)).y(random.nextInt(-1, 2));
        return;
      }
      var coin = Coins.of(world, world.select(Coins.ALL).entity(0));
      var runner = Runners.of(world, world.select(Runners.ALL).entity(player));
      KeysView.of(input).x(towards(coin.x() - runner.x())).y(towards(coin.y() - runner.y()));
    };
  }

  private static int towards(float distance) {
    return Integer.signum(Math.round(distance));
  }
}
