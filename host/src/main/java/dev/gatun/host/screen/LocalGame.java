package dev.gatun.host.screen;

import dev.gatun.rollback.App;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import java.util.List;

/** One world, with the bots in it. They decide at every state, however many ticks a frame runs. */
public final class LocalGame implements ShownGame {
  private final App app;
  private final Seats seats;
  private long playedTick = -1;

  /**
   * Commands are recorded up to here, even after a step from an earlier state has superseded the
   * later ones.
   */
  private long recordedTicks;

  /** Takes over {@code app}. */
  public LocalGame(App app, Seats seats) {
    this.app = app;
    this.seats = seats;
    for (int player = 0; player < app.players(); player++) {
      app.input(player).join();
    }
    app.addListener(
        new TickListener() {
          @Override
          public void settled(long state) {
            playBots();
          }
        });
  }

  @Override
  public Simulation simulation() {
    return app;
  }

  @Override
  public WorkDone work() {
    return WorkDone.of(app.statistics());
  }

  @Override
  public int ticksPerSecond() {
    return app.ticksPerSecond();
  }

  @Override
  public boolean beforeTicks(long elapsedNanos) {
    return playBots();
  }

  @Override
  public List<String> status() {
    return app.tick() < recordedTicks
        ? List.of(
            "Recorded input replays up to state "
                + recordedTicks
                + ". \"Forget later\" takes over.")
        : List.of();
  }

  /** Returns whether the person's input is wanted. */
  private boolean playBots() {
    // After a restore the recorded commands are replayed, and new orders would only pile up.
    recordedTicks = Math.max(recordedTicks, app.history().newestTick());
    if (app.tick() < recordedTicks) {
      return false;
    }
    if (app.tick() != playedTick) {
      playedTick = app.tick();
      seats.playOthers(app);
    }
    return !seats.standIn(app);
  }

  @Override
  public void rewind(long tick) {
    recordedTicks = Math.max(recordedTicks, app.history().newestTick());
    app.restore(tick);
  }

  @Override
  public void forgetLater() {
    app.discardLater();
    recordedTicks = app.tick();
  }

  @Override
  public boolean canRewind() {
    return true;
  }

  @Override
  public void close() {
    app.close();
  }
}
