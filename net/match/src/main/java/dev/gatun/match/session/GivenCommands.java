package dev.gatun.match.session;

import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.rollback.App;
import java.util.Arrays;

/**
 * What the corrector was given for each retained tick. The app keeps only its results, and those
 * cannot show whether a late command changes a tick: the corrector may read outside state, such as
 * a physics world, which is at an earlier tick only during a rerun.
 */
final class GivenCommands {
  private final Command[][] commands;
  private final boolean[][] vacant;

  GivenCommands(App app) {
    commands = new Command[app.players()][app.historyTicks()];
    vacant = new boolean[app.players()][app.historyTicks()];
    for (Command[] ring : commands) {
      Arrays.setAll(ring, _ -> new Command(app.commandType()));
    }
  }

  void remember(int player, long tick, CommandView command, boolean isVacant) {
    commands[player][slot(tick)].copyFrom(command);
    vacant[player][slot(tick)] = isVacant;
  }

  boolean has(int player, long tick, CommandView command, boolean isVacant) {
    return vacant[player][slot(tick)] == isVacant && commands[player][slot(tick)].sameAs(command);
  }

  private int slot(long tick) {
    return (int) (tick % vacant[0].length);
  }
}
