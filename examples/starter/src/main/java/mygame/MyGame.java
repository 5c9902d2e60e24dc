package mygame;

import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** The rules. The same ones run alone, in a replay and over a network. */
public final class MyGame implements Game {
  /** The name on the command line, and in saves and replays. */
  static final String NAME = "starter";

  /** The field reaches this far from its centre. */
  static final int EDGE = 10;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void define(Rules rules) {
    rules.commands(KeysView.TYPE);
    rules.systems(Runner.RUN, Coin.COLLECT);
    rules.setUp(
        world -> {
          Runner.spawn(world, rules.players());
          Coin.spawn(world, rules.seed());
        });
  }
}
