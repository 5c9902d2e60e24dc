package dev.gatun.rollback;

/**
 * Is told what a simulation has run, after the capture and on the thread that drives it. It may
 * read the simulation and enter input, but not step, correct or restore. What it throws reaches the
 * caller of the step once the other listeners have been told; the tick stands.
 */
public interface TickListener {
  /** Tick {@code tick} has run, for the first time or again, and superseded any later ones. */
  default void ran(long tick) {}

  /** The state was amended. Any later ticks run again next. */
  default void amended(long state) {}

  /**
   * A saved state took the place of the world and all its history. The ticks that are still not
   * confirmed never will be, and the next to run is {@code state}, which may be earlier or later.
   */
  default void loaded(long state) {}

  /** The ticks from {@code state} on were forgotten. Those that run next are new, not reruns. */
  default void discarded(long state) {}

  /** A step, restore, reconciliation or amendment is over, with all its reruns. */
  default void settled(long state) {}

  /**
   * Tick {@code tick} will never run again. Its commands and the state after it can still be read.
   * Each tick is confirmed once, in order.
   */
  default void confirmed(long tick) {}

  /**
   * The simulation is closing, and can be read for the last time. The ticks that are still not
   * confirmed never will be.
   */
  default void closing(long state) {}
}
