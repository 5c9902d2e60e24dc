package dev.gatun.match.session;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.match.MatchFigures;
import dev.gatun.match.Mode;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.commands.CommandLogs;
import dev.gatun.match.connection.CommandGuard;
import dev.gatun.match.connection.HostKind;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.wire.Packet;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps an app on the timeline that the command logs describe. */
public final class TickRunner {

  private final App app;
  private final CommandLogs logs;
  public final CommandGuard guard;
  private final Runnable enterCurrent = this::enterCurrent;

  /**
   * Whether the logs hold commands as they were given. With no server to decide, every peer runs
   * the corrector itself, on the state that each tick begins with.
   */
  private final boolean corrects;

  /** Only for a peer that both corrects and guesses. */
  private final @Nullable GivenCommands given;

  /** For each tick of the last second, the deepest rollback from it. */
  private final int[] recentDepths;

  /** The first tick for which the app has no commands. */
  private long recordedEnd;

  /**
   * The first tick whose commands were entered on a state that was predicted only in areas. The
   * corrector must see it again before it is confirmed, even if the app has since rerun it whole by
   * itself, as it does when a listener removes the last area.
   */
  private long enteredOnPartialFrom = Packet.NO_TICK;

  private long rollbacks;
  private long rerunTicks;
  private long deepestRollback;

  public TickRunner(App app, CommandLogs logs, Role role, Mode mode) {
    this.app = app;
    this.logs = logs;

    corrects = mode != Mode.SERVER;
    given = mode == Mode.ROLLBACK ? new GivenCommands(app) : null;
    recentDepths = new int[app.ticksPerSecond()];
    guard =
        new CommandGuard(
            app,
            HostKind.MATCH,
            (cause, tick) -> role.tell(new SessionEvent.CommandsSkipped(tick, cause)));
  }

  /** Rolls back once for all that has come since the last call, and confirms what is agreed. */
  public void settle() {
    long present = app.tick();
    long tick = Math.max(logs.revisedFrom, app.confirmedTick());
    long outdated = app.runWholeUntil(logs.agreedEnd());
    if (enteredOnPartialFrom < logs.agreedEnd()) {
      outdated = Math.min(outdated, enteredOnPartialFrom);
    }
    while (tick < outdated && ranAsExpected(tick)) {
      tick++;
    }
    tick = Math.min(tick, outdated);
    if (tick < present) {
      rollBack((int) (present - tick));
    }
    logs.revisedFrom = Packet.NO_TICK;
    app.confirm(Math.min(logs.agreedEnd(), app.tick()));
  }

  private void rollBack(int depth) {
    long present = app.tick();
    rollbacks++;
    rerunTicks += depth;
    deepestRollback = Math.max(deepestRollback, depth);
    recentDepths[recentSlot()] = Math.max(recentDepths[recentSlot()], depth);
    try {
      app.rerunFrom(present - depth, enterCurrent);
    } catch (TickAbortedException aborted) {
      guard.stepWithoutCause(aborted);
    }
    while (app.tick() < present) {
      enterCurrent();
      guard.step();
    }
  }

  private int recentSlot() {
    return (int) (app.tick() % recentDepths.length);
  }

  /** Runs one more tick. Call {@link #settle} first. */
  public void step() {
    app.runWholeUntil(logs.agreedEnd());
    enterCurrent();
    guard.step();
    recentDepths[recentSlot()] = 0;
    settle();
  }

  /** Whether a tick was run with what the logs now hold for it. */
  private boolean ranAsExpected(long tick) {
    for (int player = Tick.HOST; player < app.players(); player++) {
      Command expected = logs.expected(player, tick);
      boolean same =
          (given == null || player == Tick.HOST)
              ? expected.sameAs(app.command(player, tick))
              : given.has(player, tick, expected, logs.isVacant(player, tick));
      if (!same) {
        return false;
      }
    }
    return true;
  }

  /** Gives the app what is expected for its current tick. */
  private void enterCurrent() {
    long tick = app.tick();
    if (EngineHistory.of(app).firstPartialTick() < tick) {
      enteredOnPartialFrom = Math.min(enteredOnPartialFrom, tick);
    } else if (tick <= enteredOnPartialFrom) {
      enteredOnPartialFrom = Packet.NO_TICK;
    }
    for (int player = Tick.HOST; player < app.players(); player++) {
      Command expected = logs.expected(player, tick);
      CommandView command = corrects && player != Tick.HOST ? correct(player, expected) : expected;
      if (tick < recordedEnd) {
        app.correct(player, tick, command);
      } else {
        app.record(player, command);
      }
    }
    recordedEnd = Math.max(recordedEnd, tick + 1);
  }

  private CommandView correct(int player, Command expected) {
    boolean isVacant = logs.isVacant(player, app.tick());
    if (given != null) {
      given.remember(player, app.tick(), expected, isVacant);
    }
    return isVacant ? expected : guard.correct(player, expected);
  }

  /** Takes back predicted ticks beyond a state. */
  public void retreatTo(long tick) {
    if (app.tick() > tick) {
      settle();
      app.restore(Math.max(tick, app.confirmedTick()));
      app.discardLater();
      recordedEnd = app.tick();
    }
  }

  public void load(Snapshot checkpoint) {
    checkpoint.loadInto(app);
    enteredOnPartialFrom = Packet.NO_TICK;
    recordedEnd = app.tick();
  }

  public MatchFigures figures(long waitedSteps, double frameAdvantage, Duration inputDelay) {
    int recent = Arrays.stream(recentDepths).max().orElse(0);
    return new MatchFigures(
        rollbacks, rerunTicks, deepestRollback, waitedSteps, recent, frameAdvantage, inputDelay);
  }
}
