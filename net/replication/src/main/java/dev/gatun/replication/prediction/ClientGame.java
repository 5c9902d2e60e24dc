package dev.gatun.replication.prediction;

import dev.gatun.ecs.engine.WorldDefinition;
import dev.gatun.replication.blend.PredictionPlan;
import dev.gatun.replication.plan.Plan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Settings;
import dev.gatun.rollback.engine.EngineHistory;
import java.time.Duration;

/** What a client's worlds are made from. */
public record ClientGame(
    Settings settings,
    WorldDefinition world,
    Plan plan,
    PredictionPlan prediction,
    PredictedSystems systems) {
  /**
   * Reads a game off an app of it.
   *
   * @throws IllegalArgumentException if a predicted system needs what its client never gets
   */
  public static ClientGame of(App app, Plan plan, PredictionPlan prediction) {
    WorldDefinition world = EngineHistory.of(app).world().definition();
    return new ClientGame(
        app.settings(),
        world,
        plan,
        prediction,
        new PredictedSystems(prediction, world.systems(), plan));
  }

  /** The furthest that a client runs ahead of its newest snapshot, or shows behind it: a second. */
  int windowTicks() {
    return Math.max(8, settings.ticksPerSecond());
  }

  int historyTicks() {
    return 2 * windowTicks() + 4;
  }

  double ticks(Duration span) {
    return PredictionPlan.ticks(span, settings.ticksPerSecond());
  }
}
