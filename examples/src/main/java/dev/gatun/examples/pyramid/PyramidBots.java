package dev.gatun.examples.pyramid;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.rollback.Bot;
import java.util.SplittableRandom;

/** Bots that let the pyramid fall asleep, throw at it, let the rubble settle, and start again. */
public final class PyramidBots implements Bot.Provider {
  private static final int ROUND_TICKS = 7 * Pyramid.TICKS_PER_SECOND;
  private static final long FIRST_THROW_TICK = 160;
  private static final int LAST_THROW_TICK = 2 * Pyramid.TICKS_PER_SECOND;

  @Override
  public String game() {
    return "pyramid";
  }

  @Override
  public Bot create(int player, long seed) {
    return new Thrower(player, new SplittableRandom(seed * Pyramid.MAX_PLAYERS + player));
  }

  private static final class Thrower implements Bot {
    private final int player;
    private final SplittableRandom random;
    private long nextThrow;
    private long nextRebuild = ROUND_TICKS;

    Thrower(int player, SplittableRandom random) {
      this.player = player;
      this.random = random;
      nextThrow = FIRST_THROW_TICK + random.nextInt(64);
    }

    @Override
    public void play(WorldView world, long tick, PendingInput input) {
      // A host may show a bot only one tick of each frame.
      if (player == 0 && tick >= nextRebuild) {
        nextRebuild = (tick / ROUND_TICKS + 1) * ROUND_TICKS;
        ThrowView.of(input).rebuild(true);
      }
      if (tick < nextThrow) {
        return;
      }
      float height = random.nextFloat(0.5f, Box.LAYERS);
      float width = (Box.LAYERS + 1 - height) / 2;
      ThrowView.of(input)
          .target(random.nextFloat(-width, width), height, random.nextFloat(-width, width))
          .release(true);
      nextThrow = tick + random.nextInt(130, 400);
      if (nextThrow % ROUND_TICKS > LAST_THROW_TICK) {
        nextThrow += ROUND_TICKS - nextThrow % ROUND_TICKS + FIRST_THROW_TICK + random.nextInt(64);
      }
    }
  }
}
