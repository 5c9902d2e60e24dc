package dev.gatun.rollback;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.trace.RunReads;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.TickListeners;
import dev.gatun.rollback.engine.TickRange;
import dev.gatun.rollback.history.History;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs an app's ticks on their recorded commands, and runs again those that are out of date: after
 * a correction, an amendment or a change of prediction areas. It knows how far back that may go.
 */
final class TickLoop {
  private static final long NONE = Long.MAX_VALUE;

  private final WorldEngine world;
  private final History history;
  private final Stepper stepper;
  private final PartialTicks partial;
  private final InputHistory inputs;
  private final TickListeners listeners;
  private final CommandView[] commands;
  private final List<CommandView> commandList;

  /** By tick modulo the history: a bit for each seat corrected since that tick last ran. */
  private final long[] correctedSeats;

  private long earliestCorrection = NONE;
  private long confirmedTick;

  TickLoop(
      WorldEngine world,
      History history,
      Stepper stepper,
      PartialTicks partial,
      InputHistory inputs,
      TickListeners listeners,
      int players) {
    this.world = world;
    this.history = history;
    this.stepper = stepper;
    this.partial = partial;
    this.inputs = inputs;
    this.listeners = listeners;
    commands = new CommandView[players];
    commandList = Arrays.asList(commands);
    correctedSeats = new long[history.historyTicks()];
  }

  private long tick() {
    return world.tick();
  }

  void correct(int player, long tick, CommandView command) {
    inputs.correct(player, tick, command);
    correctedSeats[(int) (tick % correctedSeats.length)] |= RunReads.seatBit(player);
    earliestCorrection = Math.min(earliestCorrection, tick);
  }

  /** The first tick that must run again, or {@link Long#MAX_VALUE}. */
  long firstOutdatedTick() {
    earliestCorrection = Math.min(earliestCorrection, partial.firstOutdated());
    return earliestCorrection;
  }

  /** Brings the current state up to date, and returns whether that took a rerun. */
  boolean rerunOutdated() {
    return rerunFrom(NONE, () -> {});
  }

  /** The same, but from state {@code tick} at the latest. */
  boolean rerunFrom(long tick, Runnable beforeEachTick) {
    earliestCorrection = Math.min(earliestCorrection, tick);
    long present = tick();
    if (firstOutdatedTick() >= present) {
      return false;
    }
    try {
      stepper.beginRerun(earliestCorrection);
      while (tick() < present) {
        beforeEachTick.run();
        runUntil(tick() + 1);
      }
    } finally {
      stepper.endRerun();
    }
    return true;
  }

  void goTo(long tick) {
    // The retained states after a correction are out of date, so those must be run again.
    stepper.restore(Math.min(tick, firstOutdatedTick()));
    runUntil(tick);
  }

  void amend(long tick, Consumer<? super WorldEditor> changes) {
    partial.requireWholeUntil(tick);
    rerunOutdated();
    long present = tick();
    try {
      stepper.beginRerun(tick);
      edit(changes, present);
      partial.ids.amended(tick, world.view());
      listeners.tell(TickListener::amended, tick);
      if (tick == confirmedTick && tick > 0) {
        partial.ids.confirmed(tick - 1);
      }
      runUntil(present);
    } finally {
      stepper.endRerun();
    }
  }

  private void edit(Consumer<? super WorldEditor> changes, long present) {
    try {
      world.edit(changes);
      history.capture();
    } catch (RuntimeException | Error failure) {
      stepper.endRerun();
      history.restore(present);
      throw failure;
    }
  }

  private void runUntil(long end) {
    while (tick() < end) {
      simulateTick();
      captureTick();
    }
  }

  /**
   * Runs the current tick, but for its capture. If it fails in an area, it is tried on everything.
   */
  void simulateTick() {
    long tick = tick();
    try {
      attemptTick();
    } catch (TickAbortedException aborted) {
      long from = partial.afterFailure();
      if (from < 0) {
        throw aborted;
      }
      stepper.restore(from);
      runUntil(tick);
      attemptTick();
    }
  }

  private void attemptTick() {
    partial.beforeTick(tick());
    for (int player = 0; player < commands.length; player++) {
      commands[player] = inputs.get(player, tick());
    }
    stepper.simulate(
        commandList,
        inputs.get(Tick.HOST, tick()),
        correctedSeats[(int) (tick() % correctedSeats.length)]);
  }

  void captureTick() {
    stepper.capture();
    correctedSeats[(int) ((tick() - 1) % correctedSeats.length)] = 0;
    // That capture superseded every later state, so none is out of date any more.
    earliestCorrection = NONE;
    partial.ran(tick() - 1);
    listeners.tell(TickListener::ran, tick() - 1);
    confirmUntil(history.oldestTick());
  }

  void confirmUntil(long tick) {
    while (confirmedTick < tick) {
      listeners.tell(TickListener::confirmed, confirmedTick++);
      partial.ids.confirmed(confirmedTick - 1);
    }
  }

  long confirmedTick() {
    return confirmedTick;
  }

  /** The current state is the only one now. */
  void loaded() {
    partial.loaded(tick());
    earliestCorrection = NONE;
    confirmedTick = tick();
  }

  void requireUnconfirmed(long tick, String action) {
    if (tick < confirmedTick) {
      throw new IllegalArgumentException(
          "Cannot "
              + action
              + " tick "
              + tick
              + ": every tick before "
              + confirmedTick
              + " is confirmed. Confirm only what will not change.");
    }
  }

  void requireNoAmendmentAfter(long tick, String action) {
    for (long later = tick + 1; later <= tick(); later++) {
      if (EngineHistory.of(history).wasAmended(later)) {
        throw new IllegalArgumentException(
            "Cannot "
                + action
                + " tick "
                + tick
                + ": rerunning from there would lose the amendment of state "
                + later
                + ". Restore tick "
                + tick
                + " first, if that is meant.");
      }
    }
  }

  void requireRetained(long tick, String action) {
    TickRange.require(
        action, tick, history.oldestTick(), history.newestTick(), history.historyTicks());
  }
}
