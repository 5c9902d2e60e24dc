package dev.gatun.ecs;

/**
 * How a chunk system makes one field of a singleton out of many rows. The result is the same
 * however the rows are shared between threads.
 */
public enum Reduction {
  /**
   * The exact sum of the included values. Floats and doubles are rounded once, at the end. Any
   * other sum that does not fit its field fails the tick.
   */
  SUM,

  /** The least included value. Of none, it is infinity, or the most that the field holds. */
  MINIMUM,

  /** The greatest included value. Of none, it is -infinity, or the least that the field holds. */
  MAXIMUM,

  /** The number of rows that the system ran on. It takes no values. */
  COUNT
}
