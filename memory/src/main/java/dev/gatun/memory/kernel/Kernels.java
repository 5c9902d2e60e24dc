package dev.gatun.memory.kernel;

import java.lang.foreign.MemorySegment;
import java.util.Optional;

/**
 * Loops over {@code count} values of 4 or 8 bytes, which start at a byte offset in a segment.
 *
 * <p>Both implementations round after every operation, with no fused multiply-add and no reordered
 * float sum, so they agree bit for bit. Integer arithmetic wraps, so a caller first rules that out
 * with {@link #magnitude}. A kernel that can make a NaN returns whether it wrote one.
 */
public sealed interface Kernels permits ScalarKernels, VectorKernels {
  static Kernels scalar() {
    return new ScalarKernels();
  }

  /** Vector kernels if the JVM was started with their module, and scalar ones otherwise. */
  static Kernels best() {
    // Read at run time, because even "requires static" would warn in the build of every user.
    Optional<Module> vector = ModuleLayer.boot().findModule("jdk.incubator.vector");
    vector.ifPresent(module -> Kernels.class.getModule().addReads(module));
    return vector.isPresent() && VectorKernels.hasHardware() ? new VectorKernels() : scalar();
  }

  boolean isVector();

  void fill(MemorySegment target, long at, int count, int bits);

  /** {@code target += source * factor}; a factor of 1 makes it an exact add. */
  boolean addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, float factor);

  void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor);

  boolean scale(MemorySegment target, long at, int count, float factor);

  void scale(MemorySegment target, long at, int count, int factor);

  void clamp(MemorySegment target, long at, int count, float min, float max);

  void clamp(MemorySegment target, long at, int count, int min, int max);

  void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor);

  void scale(MemorySegment target, long at, int count, long factor);

  void clamp(MemorySegment target, long at, int count, long min, long max);

  boolean addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, double factor);

  boolean scale(MemorySegment target, long at, int count, double factor);

  void clamp(MemorySegment target, long at, int count, double min, double max);

  /** In Q16.16, whose products round down. */
  void addScaledQ16(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor);

  void scaleQ16(MemorySegment target, long at, int count, int factor);

  /** In Q32.32, whose products round down. */
  void addScaledQ32(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor);

  void scaleQ32(MemorySegment target, long at, int count, long factor);

  /** The greatest size among ints or longs, where a negative value counts as one less. */
  long magnitude(MemorySegment values, long at, int count, int bytes);

  /** Whether any of these floats or doubles is NaN. */
  boolean hasNan(MemorySegment values, long at, int count, int bytes);

  /**
   * Adds {@code factor} times each coordinate's cell to its key. A coordinate is a float's bits,
   * and its cell the whole number nearest to it times {@code scale}. That holds below 2^22 cells.
   */
  void addCells(int[] coordinates, float scale, int factor, int[] keys, int from, int to);

  /**
   * Writes the first {@code count} values to {@code sorted} in the order of their keys, which
   * differ and are not negative. It compares all pairs, with no branch. The keys need {@link
   * SphereScan#PADDING}, which is overwritten.
   */
  void sortSmall(int[] keys, int[] values, int count, int[] sorted);

  /** Picks the points within a circle or sphere. */
  void scan(SphereScan scan);

  /** The {@link PageSum} of the page that starts at {@code at}. */
  long pageSum(MemorySegment page, long at);
}
