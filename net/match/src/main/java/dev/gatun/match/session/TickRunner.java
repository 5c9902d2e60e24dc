package dev.gatun.match.session;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.match.MatchFigures;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.commands.CommandLogs;
import dev.gatun.match.connection.CommandGuard;
import dev.gatun.match.connection.HostKind;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;

/** Keeps an app on the timeline that the command logs describe. */
public final class TickRunner {

  private final App app;
  private final CommandLogs logs;
  public final CommandGuard guard;

  /** The first tick for which the app has no commands. */
  private long recordedEnd;

  private long rollbacks;
  private long rerunTicks;
  private long deepestRollback;

  public TickRunner(App app, CommandLogs logs, Role role) {
    this.app = app;
    this.logs = logs;
    guard =
        new CommandGuard(
            app,
            HostKind.MATCH,
            (cause, tick) -> role.tell(new SessionEvent.CommandsSkipped(tick, cause)));
  }

  /** Rolls back once for all that has come since the last call, and confirms what is agreed. */
  public void settle() {
    if (logs.revised) {
      long present = app.tick();
      long earliest = present;
      for (long tick = present - 1; tick >= app.confirmedTick(); tick--) {
        earliest = enter(tick) ? tick : earliest;
      }
      if (earliest < present) {
        rollbacks++;
        rerunTicks += present - earliest;
        deepestRollback = Math.max(deepestRollback, present - earliest);
        try {
          app.reconcile();
        } catch (TickAbortedException aborted) {
          guard.stepWithoutCause(aborted);
        }
        while (app.tick() < present) {
          guard.step();
        }
      }
      logs.revised = false;
    }
    app.confirm(Math.min(logs.agreedEnd(), app.tick()));
  }

  /** Runs one more tick. Call {@link #settle} first. */
  public void step() {
    enter(app.tick());
    guard.step();
    settle();
  }

  /**
   * Gives the app what is expected for a tick, and returns whether that differs from what it had.
   */
  private boolean enter(long tick) {
    boolean differs = false;
    for (int player = Tick.HOST; player < app.players(); player++) {
      if (tick < recordedEnd) {
        differs |= app.correct(player, tick, logs.expected(player, tick));
      } else {
        app.record(player, logs.expected(player, tick));
      }
    }
    recordedEnd = Math.max(recordedEnd, tick + 1);
    return differs;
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
    recordedEnd = app.tick();
  }

  public MatchFigures figures(long waitedSteps) {
    return new MatchFigures(rollbacks, rerunTicks, deepestRollback, waitedSteps);
  }
}
