package dev.gatun.match.connection;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.rollback.App;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ObjLongConsumer;

/**
 * Keeps a player's command from stopping a networked game. If the corrector or a system throws on
 * it, the tick runs without it. In a match the choice depends only on the state and the commands,
 * so every peer makes the same one. A replicating server decides alone, so it begins with the
 * players who were guilty last.
 */
public final class CommandGuard {
  // How much of a command is kept. A join or a leave is never sent again, so it is cut last.
  private static final int NOTHING = 0;
  private static final int LEAVE = 1;
  private static final int JOIN_AND_LEAVE = 2;
  private static final int ALL = 3;

  private final App app;
  private final WorldView world;
  private final ObjLongConsumer<TickAbortedException> skipped;
  private final Command substitute;

  private final int[] kept;
  private final boolean remembersSuspects;

  /** The players whose own command was found to make the last failed tick fail. */
  private final BitSet suspects = new BitSet();

  /** Those of them who get another chance in this tick. */
  private final BitSet retried = new BitSet();

  private Command[] asked = {};

  private int retriedSuspect;
  private long reportedCorrectorTick = -1;
  private long reportedSystemTick = -1;

  /**
   * {@code skipped} is told the cause and the tick: once a tick for the corrector, and once for the
   * systems.
   */
  public CommandGuard(App app, HostKind kind, ObjLongConsumer<TickAbortedException> skipped) {
    remembersSuspects = kind == HostKind.REPLICATION;
    this.app = app;
    world = EngineHistory.of(app).world().ruleView();
    this.skipped = skipped;
    substitute = new Command(app.commandType());

    kept = new int[app.players()];
  }

  /** What the game's corrector makes of a command for the current tick. The result is reused. */
  public CommandView correct(int player, Command requested) {
    long tick = app.tick();
    boolean leaves = requested.leaves();
    boolean returns = requested.returns();
    try {
      substitute.copyFrom(app.corrector().correct(player, requested, world));
      substitute.setReturns(returns);
      substitute.requireFinite(world.numbers());
    } catch (RuntimeException failure) {
      if (tick > reportedCorrectorTick) {
        reportedCorrectorTick = tick;
        skipped.accept(new TickAbortedException(tick, "the corrector", failure), tick);
      }
      // An unchecked join could carry what the corrector would have refused.
      substitute.clear();
      if (leaves) {
        substitute.leave();
      }
    }
    return substitute;
  }

  /** Runs one tick. It throws only if leaving out all commands does not help, nor any one. */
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
    if (asked.length == 0) {
      asked = new Command[kept.length];
      Arrays.setAll(asked, _ -> new Command(app.commandType()));
    }
    // A lone suspect costs one run to try, and its client may throw only on every other tick.
    if (!remembersSuspects || (reportedSystemTick != tick - 1 && suspects.cardinality() > 1)) {
      suspects.clear();
    }
    retried.clear();
    for (int player = 0; player < asked.length; player++) {
      CommandView command = app.command(player, tick);
      retried.set(player, suspects.get(player) && !isHeldOver(asked[player], command));
      asked[player].copyFrom(command);
    }
    if (!suspects.isEmpty() && simulateWithoutSuspects()) {
      report(aborted, tick);
      app.capture();
    } else if (cutAllAndPutBack() || cutOne()) {
      report(aborted, tick);
      app.step();
    } else {
      throw aborted;
    }
  }

  /** Whether a command only holds the values of the one before, so that nothing in it acts once. */
  private boolean isHeldOver(Command before, CommandView command) {
    substitute.copyFrom(before);
    substitute.keepHeldOnly();
    return substitute.sameAs(before) && substitute.sameAs(command);
  }

  /**
   * Returns whether the tick ran, and awaits its capture. A suspect with a new command gets a trial
   * of its own. Of those who hold the one that threw, one in turn does.
   */
  private boolean simulateWithoutSuspects() {
    int next = suspects.nextSetBit(retriedSuspect + 1);
    retriedSuspect = next < 0 ? suspects.nextSetBit(0) : next;
    retried.set(retriedSuspect);
    Arrays.setAll(kept, player -> suspects.get(player) ? JOIN_AND_LEAVE : ALL);
    // For a lone suspect, the run that failed was that trial.
    boolean isAlone = suspects.cardinality() == 1;
    boolean anyCut = give(0, kept.length, NOTHING);
    for (int player = retried.nextSetBit(0);
        !isAlone && player >= 0;
        player = retried.nextSetBit(player + 1)) {
      if (!keep(player, ALL) || runs()) {
        suspects.clear(player);
      } else {
        keep(player, JOIN_AND_LEAVE);
      }
    }
    if (anyCut && simulates()) {
      return true;
    }
    // Somebody else is guilty, so those trials said nothing.
    suspects.andNot(retried);
    return false;
  }

  /** Cuts every command until the tick runs, and puts back the harmless. False if it never runs. */
  private boolean cutAllAndPutBack() {
    int baseline = JOIN_AND_LEAVE;
    while (!(keepOfAll(baseline) && runs())) {
      if (baseline-- == NOTHING) {
        return false;
      }
    }
    for (int level = baseline + 1; level <= ALL; level++) {
      putBack(0, kept.length, level, /* knownToFail= */ level == baseline + 1);
    }
    return true;
  }

  /** For a game that cannot run without commands. If no single cut helps, all stay whole. */
  private boolean cutOne() {
    keepOfAll(ALL);
    suspects.clear();
    for (int level = JOIN_AND_LEAVE; level >= NOTHING; level--) {
      for (int player = 0; player < kept.length; player++) {
        boolean isNew = level == JOIN_AND_LEAVE || asked[player].joins() || asked[player].leaves();
        if (isNew && keep(player, level) && runs()) {
          suspects.set(player);
          return true;
        }
        keep(player, ALL);
      }
    }
    return false;
  }

  /** Returns whether that changed the command. */
  private boolean keep(int player, int level) {
    kept[player] = level;
    return give(player, player + 1, NOTHING);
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
        kept[player] = raised(player, level);
      }
      return true;
    }
    give(first, end, NOTHING);
    if (end - first > 1) {
      int middle = (first + end) / 2;
      putBack(middle, end, level, putBack(first, middle, level, false));
    } else if (level == ALL) {
      suspects.set(first);
    }
    return false;
  }

  /** A command rises only from the level just below, and a suspect's is never kept whole. */
  private int raised(int player, int level) {
    boolean rises = kept[player] == level - 1 && !(level == ALL && suspects.get(player));
    return rises ? level : kept[player];
  }

  /**
   * Gives the app what is kept of these commands, with those just below {@code raisedTo} raised.
   * Returns whether any changed.
   */
  private boolean give(int first, int end, int raisedTo) {
    boolean changed = false;
    for (int player = first; player < end; player++) {
      changed |= app.correct(player, app.tick(), cut(asked[player], raised(player, raisedTo)));
    }
    return changed;
  }

  private Command cut(Command command, int level) {
    substitute.clear();
    if (level >= LEAVE && command.leaves()) {
      substitute.leave();
    }
    if (level == JOIN_AND_LEAVE) {
      substitute.copyJoinFrom(command);
    }
    return level == ALL ? command : substitute;
  }

  private boolean runs() {
    boolean ran = simulates();
    if (ran) {
      app.abandon();
    }
    return ran;
  }

  private boolean simulates() {
    try {
      app.simulate();
      return true;
    } catch (TickAbortedException again) {
      return false;
    }
  }

  private void report(TickAbortedException cause, long tick) {
    if (tick > reportedSystemTick) {
      reportedSystemTick = tick;
      skipped.accept(cause, tick);
    }
  }
}
