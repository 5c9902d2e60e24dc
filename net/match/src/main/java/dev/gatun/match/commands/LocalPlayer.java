package dev.gatun.match.commands;

import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.rollback.App;

/** Turns what a player at this machine enters into exactly one command for each tick. */
public final class LocalPlayer {
  public final int player;
  public final PendingInput input;

  private final Command taken;
  private final Command lastJoin;

  private boolean owesJoin;
  private boolean returns;
  private boolean hasBegun;

  public LocalPlayer(App app, int player) {
    this.player = player;
    input = new PendingInput(app.commandType(), app.view().numbers());

    taken = new Command(app.commandType());
    lastJoin = new Command(app.commandType());
    lastJoin.join();
  }

  /**
   * Makes the next command a join: with its own payload, or else with the last one given. {@code
   * returns} is what the host will say of it, so that a prediction has that right.
   */
  public void sitDown(boolean returns) {
    this.returns = returns;
    owesJoin = true;
    hasBegun = false;
  }

  /** What was entered since the last call. The result is reused. */
  public Command take() {
    input.takeInto(taken);
    if (taken.joins()) {
      lastJoin.copyJoinFrom(taken);
    } else if (owesJoin && !taken.leaves()) {
      taken.copyJoinFrom(lastJoin);
    }
    owesJoin = false;
    hasBegun = true;
    taken.setReturns(returns);
    returns |= taken.joins();
    return taken;
  }

  /**
   * Passes over a tick for which the machine's other players give commands. Returns whether this
   * player has input that still awaits its tick. One who has yet to begin has none: what is entered
   * meanwhile would pile up, so it is dropped.
   */
  public boolean skip() {
    if (!hasBegun) {
      input.discard();
    }
    return hasBegun;
  }

  /** The last command's held values, for a tick that it is too late to act in. */
  public Command idle() {
    taken.keepHeldOnly();
    return taken;
  }
}
