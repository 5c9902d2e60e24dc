package dev.gatun.rollback.timeline;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongFunction;

/** What the engine's other modules need of a history, beyond what a host may see. */
public interface WholeStates {
  /** The history behind a simulation. */
  static WholeStates of(Simulation simulation) {
    return (WholeStates) simulation.history();
  }

  WorldEngine world();

  /** Reads retained states through one view, which each call moves, so that none allocates. */
  LongFunction<WorldView> newCursor();

  EngineWorld engine();

  Timeline timeline();

  SelectiveReruns reruns();

  /** A reader of what the latest tick changed. The history must hold two states. */
  TickChanges newTickChanges();

  List<OutsideState> outsideStates();

  /**
   * What an outside state had saved in a retained state. It is valid until the history is next
   * used.
   */
  ByteBuffer outsideBytes(int index, long tick);

  /** Whether a retained state was edited after the tick that led to it. */
  boolean wasAmended(long tick);

  /** Makes a saved state the only one. An app's must be loaded through the app. */
  void load(SavedState state);
}
