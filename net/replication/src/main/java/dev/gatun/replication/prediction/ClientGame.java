package dev.gatun.replication.prediction;

import dev.gatun.ecs.engine.StateLoader;
import dev.gatun.ecs.engine.WorldDefinition;
import dev.gatun.ecs.schema.Component;
import dev.gatun.replication.blend.PredictionPlan;
import dev.gatun.replication.plan.Plan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Settings;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.SavedState;
import dev.gatun.rollback.history.OutsideState;
import java.time.Duration;
import java.util.List;

/** What a client's worlds are made from. {@code written} is what predicted systems write. */
public record ClientGame(
    Settings settings,
    WorldDefinition world,
    Plan plan,
    PredictionPlan prediction,
    List<Component<?>> written) {
  /** A saved state with nothing in it, from which an app is built without the game's set-up. */
  public record EmptyState(long tick) implements SavedState {
    @Override
    public void requireFit(Simulation app) {}

    @Override
    public void load(StateLoader world, List<OutsideState> outsideStates) {}
  }

  /**
   * Reads a game off an app of it.
   *
   * @throws IllegalArgumentException if a predicted system needs what its client never gets
   */
  public static ClientGame of(App app, Plan plan, PredictionPlan prediction) {
    WorldDefinition world = EngineHistory.of(app).world().definition();
    List<Component<?>> written = PredictedSystems.check(prediction, world.systems(), plan);
    return new ClientGame(app.settings(), world, plan, prediction, written);
  }

  /** Defines a game as a client does, which has only the public seed and runs no set-up. */
  public static App buildEmpty(AppBuilder builder, long publicSeed) {
    builder.seed(publicSeed).publicSeed(publicSeed);
    return builder.threads(1).historyTicks(2).buildAt(new EmptyState(0));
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
