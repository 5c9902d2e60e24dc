package dev.gatun.rollback;

import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.SavedState;
import dev.gatun.rollback.engine.TickListeners;
import dev.gatun.rollback.history.History;
import dev.gatun.rollback.history.HistoryView;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * A game's world, schedule, history and commands, run together. One thread at a time may call it,
 * and never from inside a system.
 *
 * <p>State N is the world before commands N. A step records commands N, runs the systems and the
 * barrier, and captures state N+1. If it throws, the world is at state N and commands N stay
 * recorded: step again, after {@link #correct}ing them if they were the cause.
 */
public final class App implements Simulation {
  final WorldEngine world;
  private final History history;
  private final Stepper stepper;
  private final PartialTicks partial;
  private final TickLoop loop;
  private final FixedClock clock;
  final Rules rules;
  private final Settings settings;
  private final InputHistory inputs;
  private final PendingInput[] pending;
  private final Command taken;

  private final TickListeners listeners = new TickListeners();

  private boolean hostGivesCommands;
  private boolean hostConfirms;
  private boolean closed;

  App(
      WorldEngine world,
      History history,
      Rules rules,
      Settings settings,
      FixedClock clock,
      LongSupplier stopwatch,
      boolean isSelective) {
    this.settings = settings;
    this.world = world;
    this.history = history;
    this.clock = clock;
    stepper = new Stepper(world, history, stopwatch);
    partial = new PartialTicks(world, history, rules, isSelective);
    this.rules = rules;
    inputs = new InputHistory(rules.commandType, rules.players(), history.historyTicks());
    pending = new PendingInput[rules.players() + 1];
    Arrays.setAll(pending, _ -> new PendingInput(rules.commandType, world.view().numbers()));
    taken = new Command(rules.commandType);
    loop = new TickLoop(world, history, stepper, partial, inputs, listeners, rules.players());
  }

  /** Begins to describe how to run {@code game}. */
  public static AppBuilder builder(Game game) {
    return new AppBuilder(game);
  }

  /** The game's {@link Rules#publicSeed}. */
  public long publicSeed() {
    return rules.publicSeed();
  }

  @Override
  public PendingInput input(int player) {
    world.requireReadable();
    return pending[InputHistory.seat(player, players())];
  }

  /**
   * Gives a player's whole command for the current tick, in place of what {@link #input} gathered.
   */
  public void record(int player, CommandView command) {
    world.requireReadable();
    world.requireFinite(command);
    inputs.record(player, tick(), command);
    hostGivesCommands = true;
  }

  boolean isRecorded(int player) {
    return inputs.nextTick(player) > tick();
  }

  @Override
  public CommandView command(int player, long tick) {
    world.requireReadable();
    return inputs.get(player, tick);
  }

  /**
   * Applies any corrections, then runs one tick. Each player's command is the recorded one if there
   * is one, as after a {@link #restore}, and otherwise what {@link #input} gathered.
   */
  @Override
  public boolean step() {
    simulate();
    capture();
    return true;
  }

  /**
   * The first half of {@link #step}, for a benchmark that times the halves apart: all but the
   * capture. Until {@link #capture}, the app can only be read or closed.
   */
  public void simulate() {
    requireIdle("step");
    // A tick is confirmed when it leaves the history.
    partial.requireWholeUntil(tick() + 2 - historyTicks());
    loop.rerunOutdated();
    for (int player = Tick.HOST; player < players(); player++) {
      if (!isRecorded(player)) {
        input(player).takeInto(taken);
        inputs.record(player, tick(), taken);
      }
    }
    loop.simulateTick();
  }

  /**
   * The second half of {@link #step}: captures the tick that {@link #simulate} ran, and tells the
   * listeners.
   */
  public void capture() {
    world.requireIdle("capture");
    if (world.pending() != WorldEngine.Pending.STEP) {
      throw new IllegalStateException(
          "There is no tick to capture. Call simulate() first, or step() for both.");
    }
    loop.captureTick();
    settle();
  }

  /**
   * In place of {@link #capture}, undoes the tick that {@link #simulate} ran. No listener hears of
   * it, and its commands stay recorded.
   */
  public void abandon() {
    world.requireIdle("abandon a tick");
    if (world.pending() == WorldEngine.Pending.STEP) {
      world.abort();
    }
  }

  @Override
  public int advanceNanos(long elapsedNanos) {
    int steps = stepsDue(elapsedNanos);
    for (int step = 0; step < steps; step++) {
      step();
    }
    return steps;
  }

  /** The most ticks that one advance runs. */
  public int maxStepsPerFrame() {
    return clock.maxStepsPerFrame();
  }

  /** Advances only the clock, for a caller that runs the steps itself. */
  int stepsDue(long elapsedNanos) {
    requireIdle("advance");
    return clock.advanceNanos(elapsedNanos);
  }

  /**
   * Overwrites a recorded command, and returns whether it differed. The world follows at the next
   * {@link #reconcile} or {@link #step}, so many corrections share one rollback.
   */
  public boolean correct(int player, long tick, CommandView command) {
    requireIdle("correct a command");
    world.requireFinite(command);
    hostGivesCommands = true;
    // A later tick has no state yet, but may have commands that are waiting to be rerun.
    if (tick < history.oldestTick()) {
      loop.requireRetained(tick, "correct");
    }
    if (inputs.get(player, tick).sameAs(command)) {
      return false;
    }
    loop.requireUnconfirmed(tick, "correct");
    loop.requireNoAmendmentAfter(tick, "correct");
    loop.correct(player, tick, command);
    return true;
  }

  /**
   * Restores the earliest corrected tick, and reruns to the current one. Returns whether it had to.
   */
  public boolean reconcile() {
    requireIdle("reconcile");
    if (!loop.rerunOutdated()) {
      return false;
    }
    settle();
    return true;
  }

  /**
   * Reconciles from state {@code tick}, whether or not a command has been corrected, for commands
   * that depend on the state. {@code beforeEachTick} may read the world and its outside state as
   * each tick finds them, and {@link #correct} that tick's commands.
   */
  public void rerunFrom(long tick, Runnable beforeEachTick) {
    requireIdle("rerun");
    loop.requireRetained(tick, "rerun");
    loop.requireUnconfirmed(tick, "rerun");
    loop.requireNoAmendmentAfter(tick, "rerun");
    if (loop.rerunFrom(tick, beforeEachTick)) {
      settle();
    }
  }

  /** Where this app predicts. With no area, which is the default, it runs every tick whole. */
  public PredictionAreas predictionAreas() {
    return partial.areas;
  }

  /**
   * Says that the commands before {@code state} are known, or will be by the time they run. Those
   * ticks then run whole, and not first in the {@link #predictionAreas}. {@link #confirm} does this
   * too, but only for ticks that have run. The work waits for the next step or {@link #reconcile}.
   *
   * @return the first tick that the next {@link #reconcile} runs again, or else the current one
   */
  public long runWholeUntil(long state) {
    requireIdle("run ticks whole");
    partial.requireWholeUntil(state);
    return Math.min(tick(), loop.firstOutdatedTick());
  }

  /**
   * Goes to a retained state. Later states and commands are kept, so the app can go forward again,
   * by restoring or by stepping.
   */
  public void restore(long tick) {
    requireIdle("restore");
    loop.requireRetained(tick, "restore");
    loop.requireUnconfirmed(tick, "restore");
    loop.goTo(tick);
    settle();
  }

  /**
   * After a restore, forgets the later states and commands, so that steps take fresh input again.
   * Their events are cancelled, and those of the next steps are new.
   */
  public void discardLater() {
    requireIdle("discard later states");
    history.discardLater();
    inputs.discardFrom(tick());
    partial.discarded(tick());
    listeners.tell(TickListener::discarded, tick());
    listeners.rethrow();
  }

  /**
   * Changes a retained state, as a server's snapshot would, and reruns from there to the current
   * tick. If {@code changes} throws, nothing has changed. If the rerun does, the amendment stands
   * and the app stops at the failing tick: amend again, or restore an earlier tick, and step on.
   */
  public void amend(long tick, Consumer<? super WorldEditor> changes) {
    requireIdle("amend");
    loop.requireRetained(tick, "amend");
    loop.requireUnconfirmed(tick, "amend");
    if (tick > tick()) {
      throw new IllegalArgumentException(
          "Cannot amend tick " + tick + ": the app is at tick " + tick() + ". Restore it first.");
    }
    loop.requireNoAmendmentAfter(tick, "amend");
    loop.amend(tick, changes);
    settle();
  }

  /**
   * For the engine only. Replaces the state and its history.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public void load(SavedState state) {
    requireIdle("load");
    state.requireFit(this);
    confirmWhatStands();
    EngineHistory.of(this).load(state);
    inputs.restartAt(tick());
    loop.loaded();
    listeners.tell(TickListener::loaded, tick());
    settle();
  }

  @Override
  public Settings settings() {
    return settings;
  }

  /**
   * Promises never to go back before state {@code tick}, after applying any corrections. Without
   * this call, a tick is confirmed when it leaves the history.
   */
  public void confirm(long tick) {
    requireIdle("reconcile");
    if (tick <= tick()) {
      partial.requireWholeUntil(tick);
    }
    reconcile();
    if (tick > tick()) {
      throw new IllegalArgumentException(
          "Cannot confirm up to state "
              + tick
              + ": the app is at "
              + tick()
              + ". Run that far first.");
    }
    hostConfirms = true;
    loop.confirmUntil(tick);
    listeners.rethrow();
  }

  /**
   * The state up to which ticks stand if play ends now, as it does at a close or a load. That is
   * the current one, with any corrections applied. But a host that both gives commands, by {@link
   * #record} or {@link #correct}, and calls {@link #confirm} may have guessed the ticks that it has
   * not confirmed, as every network mode does. For such a host it is the confirmed one.
   */
  public long standingTick() {
    if (hostGivesCommands && hostConfirms) {
      return loop.confirmedTick();
    }
    if (world.pending() == WorldEngine.Pending.STEP) {
      return Math.min(tick() - 1, EngineHistory.of(this).firstPartialTick());
    }
    partial.requireWholeUntil(tick());
    if (loop.firstOutdatedTick() < tick()) {
      reconcile();
    }
    return tick();
  }

  private void confirmWhatStands() {
    if (!listeners.isEmpty()) {
      loop.confirmUntil(standingTick());
    }
  }

  @Override
  public long confirmedTick() {
    return loop.confirmedTick();
  }

  @Override
  public void addListener(TickListener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeListener(TickListener listener) {
    listeners.remove(listener);
  }

  private void settle() {
    listeners.tell(TickListener::settled, tick());
    listeners.rethrow();
  }

  private void requireIdle(String action) {
    world.requireIdle(action);
    listeners.requireOutside(action);
    if (world.pending() == WorldEngine.Pending.STEP) {
      throw new IllegalStateException(
          "Cannot " + action + " between simulate() and capture(). Call capture() first.");
    }
  }

  /**
   * Makes every derived resource forget all it knows before the next tick. No result may change.
   */
  public void invalidateDerived() {
    world.invalidateDerived();
  }

  /** The number of players. */
  public int players() {
    return rules.players();
  }

  /** The game's tick rate. */
  public int ticksPerSecond() {
    return world.ticksPerSecond();
  }

  /** The most states that the history keeps. */
  public int historyTicks() {
    return history.historyTicks();
  }

  /** The game's command type. */
  public CommandType<?> commandType() {
    return rules.commandType;
  }

  /** What the game has a network mode do with each player's command. */
  public Corrector corrector() {
    return rules.corrector;
  }

  /** What this app has done so far. */
  public Statistics statistics() {
    return stepper.statistics();
  }

  /** How much this app's corrections have made it run again, and which systems spread them. */
  public ResimulationReport resimulation() {
    return stepper.reruns.report();
  }

  /** The memory that the world and its history hold. */
  public MemoryUse memoryUse() {
    return world.memoryUse();
  }

  /** Whether column kernels use the Vector API. Results are the same either way. */
  public boolean hasVectorKernels() {
    return world.hasVectorKernels();
  }

  @Override
  public double fraction() {
    return clock.fraction();
  }

  @Override
  public long droppedSteps() {
    return clock.droppedSteps();
  }

  @Override
  public long tick() {
    return world.tick();
  }

  @Override
  public WorldView view() {
    return world.view();
  }

  @Override
  public EntityValues.Writer presentation() {
    return world.presentation();
  }

  @Override
  public HistoryView history() {
    return history.readOnly();
  }

  /** Confirms the ticks up to {@link #standingTick}, tells the listeners, and frees the world. */
  @Override
  public void close() {
    listeners.requireOutside("close");
    if (closed) {
      return;
    }
    world.requireIdle("close");
    closed = true;
    try {
      try {
        confirmWhatStands();
      } finally {
        listeners.tell(TickListener::closing, tick());
      }
    } finally {
      world.close();
      rules.closeOutsideStates();
    }
    listeners.rethrow();
  }
}
