package dev.gatun.rollback.history;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldView;

/** The retained states of a world, to be read between ticks, on the thread that drives it. */
public sealed interface HistoryView permits History, ReadOnlyHistory {
  /** The earliest retained state. */
  long oldestTick();

  /** The latest retained state. After a restore it is later than the world's. */
  long newestTick();

  /**
   * A retained state, read without restoring it. Each call makes a small view, which throws once
   * its tick is no longer retained.
   */
  WorldView at(long tick);

  /** The messages and structural changes that led from state {@code tick} to the next. */
  TickLog log(long tick);

  /**
   * The log of the tick that led to the current state, however short the history. It follows the
   * world, so asking for it allocates nothing.
   */
  TickLog latestLog();

  /**
   * The 64-bit hash of a retained state: equal for equal states, whatever led to them. It costs
   * what changed since the last hash. It finds accidents, and is no defence against forgery.
   *
   * @throws IllegalStateException for a state that was predicted only in areas
   */
  long hash(long tick);
}
