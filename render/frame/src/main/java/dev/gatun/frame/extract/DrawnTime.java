package dev.gatun.frame.extract;

import dev.gatun.frame.drawing.Placement;

/** A time to draw: a fraction of the way from the state before {@link #tick} to that state. */
final class DrawnTime {
  long tick = -1;
  double fraction;

  /** By how many ticks the time lies beyond the latest state that may be shown. */
  double ahead;

  private long oldestTick;

  /** Whether the later state is shown as it is, whatever a placement's step. */
  private boolean exact;

  void set(long tick, double fraction, long oldestTick) {
    this.tick = tick;
    this.fraction = fraction;
    this.oldestTick = oldestTick;
    exact = fraction >= 1;
    ahead = 0;
  }

  /** Sets a time in ticks, to be shown from the states in a range. */
  void setTime(double ticks, long oldestTick, long latestTick) {
    double within = Math.max((double) oldestTick, Math.min(ticks, (double) latestTick));
    long later = Math.min(latestTick, (long) within + 1);
    set(later, within - (double) (later - 1), oldestTick);
    exact = false;
    ahead = Math.max(0, ticks - within);
  }

  double ticks() {
    return Math.max(0, (double) (tick - 1) + fraction);
  }

  /** The state before the latest step of a placement. */
  long earlierTick(Placement placement) {
    return tick - Math.floorMod(tick - placement.stepPhase(), placement.stepTicks()) - 1;
  }

  /** Whether that state has a part in the picture. */
  boolean blends(Placement placement) {
    return !exact && earlierTick(placement) >= oldestTick;
  }

  /** How far to go back from the later pose toward the earlier one, from 0 to 1. */
  float lag(Placement placement) {
    double done = (double) (tick - earlierTick(placement) - 1) + fraction;
    return blends(placement) ? (float) (1 - done / placement.stepTicks()) : 0;
  }
}
