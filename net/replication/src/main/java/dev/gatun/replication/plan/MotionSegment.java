package dev.gatun.replication.plan;

/**
 * The arithmetic of motion segments, which the server and its clients must do alike.
 *
 * <pre>
 * segment  | start tick: low 16 bits | for each axis: position, velocity: 16 bits, signed |
 * </pre>
 *
 * A position is in its field's steps, and a velocity in 64ths of a step a tick.
 */
public final class MotionSegment {
  public static final int TICK_BITS = 16;
  public static final int VELOCITY_BITS = 16;
  public static final double VELOCITY_SCALE = 64;

  private MotionSegment() {}

  /** The age of a moving segment. Heartbeats keep it within the 16 bits. */
  public static int age(long startTick, long tick) {
    return (char) (tick - startTick);
  }

  /** Where a segment is at that age, in steps. */
  public static double extrapolate(int position, int velocity, int age) {
    return position + (double) velocity * age / VELOCITY_SCALE;
  }
}
