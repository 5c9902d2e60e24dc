package dev.gatun.host.screen;

import dev.gatun.ecs.Tick;
import dev.gatun.host.network.BotTurns;
import dev.gatun.host.network.WorkDone;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One world, with the bots in it. They decide at every state, however many ticks a frame runs. */
final class LocalGame implements ShownGame {
  private final App app;
  private final BotTurns others;
  private final BotTurns standIn;

  /**
   * Commands are recorded up to here, even after a step from an earlier state has superseded the
   * later ones.
   */
  private long recordedTicks;

  /** Takes over {@code app}. Player 0 is the person at the screen, unless a bot stands in. */
  LocalGame(App app, Optional<Bot.Provider> bots, boolean botStandsIn) {
    this.app = app;
    long seed = app.settings().seed();
    int[] otherSeats =
        IntStream.range(Tick.HOST, app.players()).filter(seat -> seat != 0).toArray();
    others = new BotTurns(bots, app, this::turn, seed, otherSeats);
    standIn = new BotTurns(bots.filter(_ -> botStandsIn), app, this::turn, seed, 0);
    for (int player = 0; player < app.players(); player++) {
      app.input(player).join();
    }
    app.addListener(others);
    app.addListener(standIn);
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
  public boolean beforeTicks(long elapsedNanos) {
    others.play();
    return !standIn.play() && turn() >= 0;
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

  /** After a restore the recorded commands are replayed, and new orders would only pile up. */
  private long turn() {
    recordedTicks = Math.max(recordedTicks, app.history().newestTick());
    return app.tick() < recordedTicks ? -1 : app.tick();
  }

  /** Goes to a retained state, from which the recorded commands are replayed. */
  void rewind(long tick) {
    recordedTicks = Math.max(recordedTicks, app.history().newestTick());
    app.restore(tick);
  }

  /** Forgets what followed the current state, so that play takes fresh input. */
  void forgetLater() {
    app.discardLater();
    recordedTicks = app.tick();
  }

  @Override
  public void close() {
    app.close();
  }
}
