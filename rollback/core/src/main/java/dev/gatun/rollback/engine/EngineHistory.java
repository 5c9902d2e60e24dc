package dev.gatun.rollback.engine;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.history.History;
import dev.gatun.rollback.history.HistoryView;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What the engine's other modules need of a history, beyond what a host may see. */
public interface EngineHistory {
  /**
   * Replays store hashes, so this rises with any change to the keys, the weights or the pages'
   * layout.
   */
  int HASH_SCHEME = 1;

  /** Reads retained states through one view, which each call moves, so that none allocates. */
  interface Cursor {
    WorldView at(long tick);
  }

  static EngineHistory of(Simulation simulation) {
    return of(simulation.history());
  }

  static EngineHistory of(HistoryView history) {
    return (EngineHistory) (history instanceof History writable ? writable.readOnly() : history);
  }

  EngineWorld world();

  Cursor newCursor();

  /** A reader of what the latest tick changed. The history must hold two states. */
  TickChanges newTickChanges();

  /**
   * The bytes that the latest tick's capture kept, by component name, without the zeros. It is
   * slow, and meant for profiling.
   */
  Map<String, Long> capturedBytes();

  List<OutsideState> outsideStates();

  /**
   * What an outside state had saved in a retained state. It is valid until the history is next
   * used.
   */
  ByteBuffer outsideBytes(int index, long tick);

  /** Whether a retained state was edited after the tick that led to it. */
  boolean wasAmended(long tick);

  /**
   * The first tick that last ran only in prediction areas, or {@link Long#MAX_VALUE}. Its own state
   * is the latest whole one.
   */
  long firstPartialTick();

  StableIds stableIds();

  /** The one object of a class that all readers of this history share, made at the first call. */
  <T> T shared(Class<T> type, Function<EngineHistory, T> create);

  /** Makes a saved state the only one. An app's must be loaded through the app. */
  void load(SavedState state);

  /** Gives the current state another number, and forgets all others. */
  void renumber(long tick);
}
