package dev.gatun.verify;

import dev.gatun.replay.Difference;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.RandomAreas;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One more world of a sync test, which predicts in random areas and confirms its ticks late. */
final class AreaWorld implements AutoCloseable {
  private final App app;
  private final SplittableRandom random;
  private long partialTicks;
  private @Nullable Difference fault;

  AreaWorld(AppBuilder builder) {
    app = builder.build();
    random = new SplittableRandom(~app.settings().seed());
  }

  /** Runs the tick that the straight world has just run, and compares the confirmed state. */
  void follow(App straight) {
    if (app.predictionAreas().isEmpty() || random.nextInt(4) == 0) {
      RandomAreas.change(app.predictionAreas(), app.players(), random);
    }
    SyncPair.recordNextCommands(straight, app);
    app.step();
    partialTicks += EngineHistory.of(app).firstPartialTick() < app.tick() ? 1 : 0;
    app.confirm(Math.min(app.tick(), app.confirmedTick() + random.nextInt(3)));
    long state = app.confirmedTick();
    if (app.history().hash(state) != straight.history().hash(state)) {
      fault =
          Difference.between(Snapshot.of(straight, state), Snapshot.of(app, state)).orElseThrow();
    }
  }

  @Nullable Difference fault() {
    return fault;
  }

  /** The ticks that it first ran only in areas. */
  long partialTicks() {
    return partialTicks;
  }

  @Override
  public void close() {
    app.close();
  }
}
