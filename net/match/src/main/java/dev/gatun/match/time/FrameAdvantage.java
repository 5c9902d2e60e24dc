package dev.gatun.match.time;

import dev.gatun.rollback.wire.Packet;

/**
 * How far this peer runs ahead of another. Each measures how many ticks late the other's commands
 * come, which is how far it rolls back for them, and tells the other. The difference needs no guess
 * at the one-way trip, and covers unequal input delays and frame rates too.
 *
 * <pre>
 * lateness  | 0 if none is known, else 1 + 2 × its size in 16ths of a tick, + 1 if early |
 * </pre>
 */
public final class FrameAdvantage {
  private static final double SMOOTHING_SECONDS = 0.25;

  /** The most time that one sample stands for, so that the first after a gap counts for little. */
  private static final double MAX_SAMPLE_SECONDS = 0.04;

  private static final int MAX_LATE_TICKS = 1 << 16;
  private static final int STEPS_PER_TICK = 16;

  private double here = Double.NaN;
  private double there = Double.NaN;

  public void forget() {
    here = Double.NaN;
    there = Double.NaN;
  }

  /**
   * Notes that commands came for this many more seconds, the first of them this late. Returns the
   * seconds that the sample counts for.
   */
  public double measure(double lateTicks, double coveredSeconds) {
    double seconds = Math.min(MAX_SAMPLE_SECONDS, coveredSeconds);
    double late = Math.clamp(lateTicks, -MAX_LATE_TICKS, MAX_LATE_TICKS);
    here = Double.isNaN(here) ? late : here + (late - here) * seconds / SMOOTHING_SECONDS;
    return seconds;
  }

  /** How late the other's commands come here, smoothed, or 0 if unknown. */
  public double lateTicks() {
    return Double.isNaN(here) ? 0 : here;
  }

  public void write(Packet pulse) {
    long steps = Math.round(Math.abs(here) * STEPS_PER_TICK);
    pulse.put(Double.isNaN(here) ? 0 : 1 + 2 * steps + (here < 0 ? 1 : 0));
  }

  public void read(Packet pulse) {
    int code = pulse.upTo(2 + 2 * MAX_LATE_TICKS * STEPS_PER_TICK) - 1;
    if (code >= 0) {
      there = (double) (code >> 1) / STEPS_PER_TICK * (code % 2 == 0 ? 1 : -1);
    }
  }

  /** The ticks that this peer must lose for both to roll back equally far, or 0 if unknown. */
  public double ticks() {
    return Double.isNaN(here - there) ? 0 : (here - there) / 2;
  }
}
