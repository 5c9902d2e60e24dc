package dev.gatun.memory.kernel;

import org.jspecify.annotations.Nullable;

/**
 * The arguments and results of {@link Kernels#scan}, which picks the points near a centre from some
 * ranges of a list. It is reused, by one thread.
 */
public final class SphereScan {
  /** How far past its last element the kernel may read a list of points, or write the result. */
  public static final int PADDING = 16;

  /** The bits of each point's floats. */
  public int[] xs = new int[0];

  public int[] ys = xs;

  /** Null in two dimensions. */
  public int @Nullable [] zs;

  public float x;
  public float y;
  public float z;

  /** A point is picked if its squared distance is at most this. */
  public float outer;

  /** A picked point is doubtful unless its squared distance is below this. */
  public float inner;

  /** A point that is never picked, or -1. */
  public int skipped;

  /** The start and the end of each range. */
  public final int[] ranges = new int[64];

  public int rangeValues;

  /** The picked points are appended to the first {@code count} here, in order. */
  public int[] picked = new int[0];

  public int count;

  /** Set, and never cleared, when a doubtful point is picked. */
  public boolean doubtful;
}
