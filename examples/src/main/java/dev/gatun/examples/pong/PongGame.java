package dev.gatun.examples.pong;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.ecs.view.SingletonRecord;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.util.SplittableRandom;

/**
 * The same plain objects as a {@link Game}, which is all that it takes to play them over a network.
 */
public final class PongGame implements Game {
  @CommandRecord
  record Keys(byte stick) {}

  /** For each side, how far its paddle is below the nearest ball. Bots see only the world. */
  @SingletonRecord
  record Aim(int left, int right) {}

  @Override
  public String name() {
    return "pong";
  }

  @Override
  public void define(Rules rules) {
    SavedPong saved = new SavedPong(new Pong());
    rules
        .commands(KeysView.TYPE)
        .outsideState(saved)
        .systems(
            SystemSpec.named("pong")
                .uses(saved)
                .writes(AimView.TYPE)
                .exclusive(
                    (world, tick) -> {
                      Pong pong = saved.pong();
                      pong.update(stick(tick, 0), stick(tick, 1));
                      AimView.of(world).left(aim(pong, 0)).right(aim(pong, 1));
                    }));
  }

  /** Even players share the left paddle, and odd ones the right. */
  private static int stick(Tick tick, int side) {
    int votes = 0;
    for (int player = side; player < tick.players(); player += 2) {
      votes += Integer.signum(KeysView.of(tick.command(player)).stick());
    }
    return Integer.signum(votes);
  }

  private static int aim(Pong pong, int side) {
    int nearest = Integer.MIN_VALUE;
    int y = 0;
    for (Pong.Ball ball : pong.balls) {
      int advance = side == 0 ? -ball.x : ball.x;
      if (advance > nearest) {
        nearest = advance;
        y = ball.y;
      }
    }
    return y - pong.paddles[side];
  }

  /** Bots that follow the nearest ball, with a human's pauses. */
  public static final class Bots implements Bot.Provider {
    @Override
    public String game() {
      return "pong";
    }

    @Override
    public Bot create(int player, long seed) {
      SplittableRandom random = new SplittableRandom(seed * 31 + player);
      return (world, _, input) -> {
        if (random.nextInt(6) == 0) {
          var aim = AimView.of(world);
          KeysView.of(input)
              .stick(Integer.signum((player % 2 == 0 ? aim.left() : aim.right()) / 20));
        }
      };
    }
  }
}
