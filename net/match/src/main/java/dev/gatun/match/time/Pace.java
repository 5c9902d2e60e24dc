package dev.gatun.match.time;

/**
 * The speed of a clock that follows another. One part is in proportion to how far it is off, and
 * another learns how much the two clocks drift. Clocks that are level and do not drift run at
 * exactly 1, so that a frame of one tick's length runs one tick.
 */
public final class Pace {
  /** The most by which a clock runs slow or fast. */
  private static final double MAX_CHANGE = 0.1;

  /** The share of an error that is removed in a second, at the rate with which that begins. */
  private static final double GAIN = 1.8;

  /** A quarter of the gain's square: the most at which the error does not swing to and fro. */
  private static final double DRIFT_GAIN = GAIN * GAIN / 4;

  /** A larger error is more likely a hitch than drift, and teaches no more than this one. */
  private static final double MAX_DRIFT_ERROR_SECONDS = 0.02;

  /** Lateness comes in whole ticks, so no clock may be able to do better than half of one. */
  private static final double WAKE_TICKS = 0.55;

  /** Then the peers take turns: an error of half a tick changes sides every five seconds. */
  private static final double WAKE_TICK_SECONDS = 2.5;

  private static final double REST_TICKS = 0.1;
  private static final double REST_DRIFT = 0.005;

  /** A host keeps real time, and lets its guests follow, unless one is further behind than this. */
  private static final double HOST_SLACK_SECONDS = 0.04;

  private final int ticksPerSecond;
  private boolean resting;

  /** The error times its duration, summed since the clock came to rest. */
  private double restingError;

  private double drift;
  private double speed = 1;

  public Pace(int ticksPerSecond) {
    this.ticksPerSecond = ticksPerSecond;
  }

  /** The speed of a host that is this far ahead of its last player. It is never above 1. */
  public static double ofHost(double aheadTicks, int ticksPerSecond) {
    double excess = Math.min(aheadTicks - 1, aheadTicks - HOST_SLACK_SECONDS * ticksPerSecond);
    return 1 - Math.clamp(GAIN * excess / ticksPerSecond, 0, MAX_CHANGE);
  }

  /** Takes how far ahead the clock has been for the latest {@code seconds}. */
  public void update(double aheadTicks, double seconds) {
    restingError = resting ? restingError + aheadTicks * seconds : 0;
    resting =
        resting
            ? Math.abs(aheadTicks) < WAKE_TICKS && Math.abs(restingError) < WAKE_TICK_SECONDS
            : Math.abs(aheadTicks) < REST_TICKS && Math.abs(drift) < REST_DRIFT;
    if (resting) {
      drift = 0;
      speed = 1;
      return;
    }
    double ahead = aheadTicks / ticksPerSecond;
    double change = drift + GAIN * ahead;
    if (Math.abs(change) < MAX_CHANGE) {
      drift +=
          DRIFT_GAIN
              * Math.clamp(ahead, -MAX_DRIFT_ERROR_SECONDS, MAX_DRIFT_ERROR_SECONDS)
              * seconds;
    }
    speed = 1 - Math.clamp(change, -MAX_CHANGE, MAX_CHANGE);
  }

  /** The share of real time at which ticks fall due. */
  public double speed() {
    return speed;
  }
}
