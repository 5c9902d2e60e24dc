package dev.gatun.verify;

import dev.gatun.replay.Difference;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import org.jspecify.annotations.Nullable;

/** A third world of a sync test, which takes its corrections by selective resimulation. */
final class SelectiveWorld implements AutoCloseable {
  private final App app;
  private @Nullable Difference fault;

  SelectiveWorld(AppBuilder builder) {
    app = builder.copy().selectiveResimulation(true).build();
  }

  /** Takes over the commands of a world that reruns whole, catches up with it, and compares. */
  void follow(App whole) {
    long oldest = whole.history().oldestTick();
    while (app.tick() < whole.tick()) {
      SyncPair.recordNextCommands(whole, app);
      app.step();
    }
    SyncPair.correctCommands(whole, app, oldest);
    boolean reran = app.reconcile();
    for (long tick = oldest; reran && fault == null && tick <= whole.tick(); tick++) {
      if (app.history().hash(tick) != whole.history().hash(tick)) {
        fault = Difference.between(Snapshot.of(whole, tick), Snapshot.of(app, tick)).orElseThrow();
      }
    }
  }

  @Nullable Difference fault() {
    return fault;
  }

  long rollbacks() {
    return app.resimulation().corrections();
  }

  @Override
  public void close() {
    app.close();
  }
}
