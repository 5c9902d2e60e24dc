package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** A platform fighter: the more damage a fighter has, the further the next blow sends it. */
public final class Brawl implements Game {
  public static final String NAME = "brawl";
  public static final int MAX_PLAYERS = 4;
  public static final int TICKS_PER_SECOND = 60;

  /** Puts each held bomb where its fighter is. */
  private static final SystemSpec CARRY =
      SystemSpec.named("carry")
          .worldTransforms(Transform2Field.of(Grips.TYPE, ""), Transform2Field.of(Places.TYPE, ""));

  /** A replay or a peer with other rules is refused, so raise this when you change any. */
  @Override
  public int version() {
    return 1;
  }

  @Override
  public boolean isFixedOnly() {
    return true;
  }

  @Override
  public void define(Rules rules) {
    if (rules.players() > MAX_PLAYERS) {
      throw new IllegalArgumentException(
          "Brawl has room for %d players, not %d.".formatted(MAX_PLAYERS, rules.players()));
    }
    Stage stage = Stage.load(rules.option("stage", Stage.NAMES.getFirst()));
    int stocks = option(rules, "stocks", 3, 9);
    int seconds = option(rules, "seconds", 240, 3600);

    rules.ticksPerSecond(TICKS_PER_SECOND).commands(KeysView.TYPE);
    rules.asset(Stage.TYPE, Stage.ASSET, stage).prefabs(Bomb.PREFAB);
    rules.systems(
        Presses.BUFFER,
        Bomb.HANDLE,
        Actions.ACT,
        Body.MOVE,
        CARRY,
        Strikes.STRIKE,
        Bomb.BURN,
        Blow.HURT,
        Round.REFEREE,
        Bomb.SUPPLY);
    rules.setUp(
        world -> {
          Round.begin(world, seconds, rules.seed());
          for (int player = 0; player < rules.players(); player++) {
            Fighter.spawn(world, stage, player, stocks);
          }
        });
  }

  private static int option(Rules rules, String name, int usual, int most) {
    String text = rules.option(name, Integer.toString(usual));
    int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(
          "The option %s must be from 1 to %d, not \"%s\".".formatted(name, most, text));
    }
    return value;
  }
}
