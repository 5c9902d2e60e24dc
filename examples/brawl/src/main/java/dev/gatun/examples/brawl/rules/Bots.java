package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.math.Q16;
import dev.gatun.examples.brawl.rules.Fighter.Stance;
import dev.gatun.rollback.Bot;
import java.util.SplittableRandom;

/** Computer players. A bot sees the state and presses keys, as a person does. */
public final class Bots implements Bot.Provider {
  @Override
  public String game() {
    return Brawl.NAME;
  }

  @Override
  public Bot create(int player, long seed) {
    return new Brawler(player, new SplittableRandom(seed + player));
  }

  private static final class Brawler implements Bot {
    private final int player;
    private final SplittableRandom random;
    private long nextThought;

    Brawler(int player, SplittableRandom random) {
      this.player = player;
      this.random = random;
    }

    @Override
    public void play(WorldView world, long tick, PendingInput input) {
      if (tick < nextThought) {
        return; // The keys stay as they were, which gives it a person's reaction time.
      }
      nextThought = tick + random.nextInt(4, 12);
      long self = Fighter.of(world, player);
      var keys = KeysView.of(input).x(0).y(0).jumpHeld(true).shieldHeld(false);
      var place = Places.of(world, self);
      Stage stage = Stage.of(world.assets());
      if (!Bodies.of(world, self).grounded() && !isOverGround(stage, place, 0)) {
        recover(world, stage, place, keys);
        return;
      }
      long target = nearestTarget(world, place);
      if (target != Entity.NONE) {
        fight(world, stage, place, Places.of(world, target), keys);
      }
    }

    /** Heads for the nearest ground, with its jump first and then the rocket. */
    private static void recover(WorldView world, Stage stage, Places place, KeysView keys) {
      int tiles = 1;
      while (tiles < stage.width() && !isOverGround(stage, place, tiles * Stage.TILE)) {
        tiles = tiles > 0 ? -tiles : 1 - tiles;
      }
      keys.x(tiles < stage.width() ? Integer.signum(tiles) : side(place, stage.centre()));
      if (Bodies.of(world, place.entity()).vy() < -Q16.ONE) {
        boolean canJump = !Fighters.of(world, place.entity()).airJumpUsed();
        keys.y(1).jump(canJump).heavy(!canJump);
      }
    }

    private void fight(WorldView world, Stage stage, Places place, Places target, KeysView keys) {
      int side = side(place, target.positionX());
      int across = Q16.round(Math.abs(target.positionX() - place.positionX()));
      int up = Q16.round(target.positionY() - place.positionY());
      boolean grounded = Bodies.of(world, place.entity()).grounded();
      if (Parent.childCount(world, place.entity()) > 0 && across > 45 && Math.abs(up) < 24) {
        keys.x(side).attack(true);
      } else if (across > 30 || Math.abs(up) > 34) {
        boolean atEdge = !isOverGround(stage, place, side * 2 * Stage.TILE);
        boolean canLeap = isOverGround(stage, target, 0);
        keys.x(across < 12 || (atEdge && !canLeap) ? 0 : side);
        keys.y(up < -34 && isOver(Stage.SOLID, stage, place, 0) ? -1 : 0);
        keys.jump(grounded && canLeap && (atEdge || (up > 34 && across < 70)));
      } else if (world.has(target.entity(), Bombs.TYPE)) {
        keys.x(side).attack(across < 18);
      } else if (Fighters.of(world, target.entity()).stance() == Stance.ATTACKING
          && random.nextInt(3) == 0) {
        keys.shieldHeld(true);
      } else {
        int y = up > 14 ? 1 : up < -14 || (grounded && random.nextInt(4) == 0) ? -1 : 0;
        boolean isHeavy =
            grounded && random.nextInt(200) < 20 + Fighters.of(world, target.entity()).damage();
        keys.x(side).y(y).heavy(isHeavy).attack(!isHeavy).jump(!isHeavy && random.nextInt(5) == 0);
      }
    }

    /** A fighter who is in the round, or with empty hands a bomb that nobody has lit. */
    private static long nearestTarget(WorldView world, Places from) {
      long target = Entity.NONE;
      long nearest = Long.MAX_VALUE;
      Entities all = world.select(Places.ALL);
      for (int i = 0; i < all.size(); i++) {
        long other = all.entity(i);
        var place = Places.of(world, other);
        boolean isWanted =
            world.has(other, Bombs.TYPE)
                ? Bombs.of(world, other).fuse() == 0 && Parent.childCount(world, from.entity()) == 0
                : other != from.entity()
                    && Fighters.of(world, other).stance() != Stance.KNOCKED_OUT;
        long distance =
            Q16.lengthSquared(
                place.positionX() - from.positionX(), place.positionY() - from.positionY());
        if (isWanted && distance < nearest) {
          target = other;
          nearest = distance;
        }
      }
      return target;
    }

    private static int side(Places from, int x) {
      return x < from.positionX() ? -1 : 1;
    }

    private static boolean isOverGround(Stage stage, Places place, int ahead) {
      return isOver(Stage.SOLID, stage, place, ahead)
          || isOver(Stage.PLATFORM, stage, place, ahead);
    }

    private static boolean isOver(char tile, Stage stage, Places place, int ahead) {
      int x = place.positionX() + ahead;
      return stage.touches(tile, x - Q16.of(4), 0, x + Q16.of(4), place.positionY());
    }
  }
}
