package dev.gatun.rollback.engine;

import dev.gatun.ecs.engine.StateLoader;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.history.OutsideState;
import java.util.List;

/** A whole state that can be put in place of a world's. */
public interface SavedState {
  /** The number of the state. */
  long tick();

  /** Refuses an app that this state is not for, before any of it is loaded. */
  void requireFit(Simulation app);

  /** Fills the emptied world, and restores the outside states. If it throws, all is undone. */
  void load(StateLoader world, List<OutsideState> outsideStates);
}
