package dev.gatun.match.connection;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;

/** How a server, which waits for nobody, lets a command that missed its tick act in a later one. */
public final class LateCommands {
  private LateCommands() {}

  /** Adds a command to others, unless that makes too many orders or too large a sum. */
  public static boolean merge(CommandView command, PendingInput into) {
    try {
      into.add(command);
      return true;
    } catch (IllegalArgumentException | IllegalStateException | ArithmeticException tooMuch) {
      return false;
    }
  }
}
