package dev.gatun.match.connection;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.rollback.App;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;

/**
 * Keeps a player's command from stopping a networked game. If the corrector or a system throws on
 * it, the tick runs without it. The choice depends only on the state and the commands, so every
 * peer of a match makes the same one.
 */
public final class CommandGuard {
  /** The most trial runs of one tick. The commands that are not cleared by then are left out. */
  private static final int MAX_TRIALS = 128;

  // How much of a command is kept. A join or a leave is never sent again, so it goes only if it
  // must.
  private static final int NOTHING = 0;
  private static final int LEAVE = 1;
  private static final int JOIN_AND_LEAVE = 2;
  private static final int ALL = 3;

  private final App app;
  private final ObjLongConsumer<TickAbortedException> skipped;
  private final Command substitute;
  private final PendingInput filter;
  private final int[] kept;
  private Command[] asked = {};
  private int trials;
  private long reportedTick = -1;

  /** {@code skipped} is told the cause and the tick, once for each tick that loses a command. */
  public CommandGuard(App app, ObjLongConsumer<TickAbortedException> skipped) {
    this.app = app;
    this.skipped = skipped;
    substitute = new Command(app.commandType());
    filter = new PendingInput(app.commandType(), app.view().numbers());
    kept = new int[app.players()];
  }

  /** What the game's corrector makes of a command for the current tick. The result is reused. */
  public CommandView correct(int player, Command requested) {
    boolean leaves = requested.leaves();
    try {
      substitute.copyFrom(app.corrector().correct(player, requested, app.view()));
      substitute.requireFinite(app.view().numbers());
    } catch (RuntimeException failure) {
      report(new TickAbortedException(app.tick(), "the corrector", failure), app.tick());
      // An unchecked join could carry what the corrector would have refused.
      substitute.clear();
      if (leaves) {
        substitute.leave();
      }
    }
    return substitute;
  }

  /** Runs one tick. It throws only if that fails with no player's command at all. */
  public void step() {
    try {
      app.step();
    } catch (TickAbortedException aborted) {
      stepWithoutCause(aborted);
    }
  }

  /** Runs the tick that has just failed, with as much of its commands as does not make it fail. */
  public void stepWithoutCause(TickAbortedException aborted) {
    long tick = app.tick();
    asked = new Command[kept.length];
    for (int player = 0; player < asked.length; player++) {
      asked[player] = new Command(app.commandType());
      asked[player].copyFrom(app.command(player, tick));
    }
    trials = 0;
    int level = JOIN_AND_LEAVE;
    while (!(keepOfAll(level) && runs())) {
      if (level-- == NOTHING) {
        keepOfAll(ALL);
        throw aborted;
      }
    }
    while (level < ALL) {
      putBack(0, kept.length, ++level, false);
    }
    report(aborted, tick);
    app.step();
  }

  /** Returns whether that changed any command. */
  private boolean keepOfAll(int level) {
    Arrays.fill(kept, level);
    return give(0, kept.length, NOTHING);
  }

  /**
   * Keeps one level more of these players' commands, halving the range around those that fail.
   * Returns whether none did.
   */
  private boolean putBack(int first, int end, int level, boolean knownToFail) {
    if (!give(first, end, level) || (!knownToFail && runs())) {
      for (int player = first; player < end; player++) {
        kept[player] += kept[player] == level - 1 ? 1 : 0;
      }
      return true;
    }
    give(first, end, NOTHING);
    if (end - first > 1 && trials < MAX_TRIALS) {
      int middle = (first + end) / 2;
      putBack(middle, end, level, putBack(first, middle, level, false));
    }
    return false;
  }

  /**
   * Gives the app what is kept of these commands, with those just below {@code raisedTo} raised.
   * Returns whether any changed.
   */
  private boolean give(int first, int end, int raisedTo) {
    boolean changed = false;
    for (int player = first; player < end; player++) {
      int level = kept[player] == raisedTo - 1 ? raisedTo : kept[player];
      changed |= app.correct(player, app.tick(), cut(asked[player], level));
    }
    return changed;
  }

  private Command cut(Command command, int level) {
    substitute.clear();
    if (level == JOIN_AND_LEAVE) {
      filter.add(command);
      filter.discard();
      filter.takeInto(substitute);
      app.commandType().fields().forEach(field -> substitute.setBits(field, 0));
    } else if (level == LEAVE && command.leaves()) {
      substitute.leave();
    }
    return level == ALL ? command : substitute;
  }

  private boolean runs() {
    trials++;
    try {
      app.simulate();
    } catch (TickAbortedException again) {
      return false;
    }
    app.abandon();
    return true;
  }

  private void report(TickAbortedException cause, long tick) {
    if (tick > reportedTick) {
      reportedTick = tick;
      skipped.accept(cause, tick);
    }
  }
}
