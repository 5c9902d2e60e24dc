package dev.gatun.replication.prediction;

import dev.gatun.ecs.engine.StateLoader;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.SavedState;
import dev.gatun.rollback.history.OutsideState;
import java.util.List;

/** A saved state with nothing in it, from which an app is built without the game's set-up. */
public record EmptyState() implements SavedState {
  @Override
  public long tick() {
    return 0;
  }

  @Override
  public void requireFit(Simulation app) {}

  @Override
  public void load(StateLoader world, List<OutsideState> outsideStates) {}
}
