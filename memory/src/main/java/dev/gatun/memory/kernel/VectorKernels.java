package dev.gatun.memory.kernel;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Kernels at the processor's widest vector. The plain loops finish each column's last rows, except
 * in the float {@code addScaled}.
 *
 * <p>No vector is passed to or from a method of this class. Whenever the compiler chose not to
 * inline that method, every vector would be allocated. Adding and scaling have loops of their own,
 * since one loop with a flag for both ran at half the speed.
 */
final class VectorKernels extends Kernels {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

  /** At most eight lanes, which keeps {@link #SET_LANES} small. A range is seldom much longer. */
  private static final VectorSpecies<Integer> POINTS =
      INTS.length() > 8 ? IntVector.SPECIES_256 : INTS;

  /** For each mask of lanes, a vector that begins with the numbers of those that are set. */
  private static final int[] SET_LANES = setLanes();

  /** Without its sign, only a NaN has greater bits. */
  private static final int FLOAT_INFINITY = 0x7F80_0000;

  /** Added to a double's bits without their sign, this carries into the sign only for a NaN. */
  private static final long DOUBLE_FRACTION = (1L << 52) - 1;

  /** Without real vectors the API emulates them, far slower than a plain loop. */
  static boolean hasHardware() {
    return LONGS.length() > 1;
  }

  @Override
  public boolean isVector() {
    return true;
  }

  @Override
  public void fill(MemorySegment target, long at, int count, int bits) {
    int bound = INTS.loopBound(count);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector.broadcast(INTS, bits).intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
    }
    super.fill(target, at + 4L * bound, count - bound, bits);
  }

  @Override
  public boolean addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, float factor) {
    int last = count - FLOATS.length();
    if (last < 0) {
      return super.addScaled(target, at, source, from, count, factor);
    }
    // Cold tags cut rows into short runs, where a plain loop over the last rows would cost much.
    // So the last vector overlaps the one before it: it is read first, and written last.
    FloatVector end =
        FloatVector.fromMemorySegment(FLOATS, target, at + 4L * last, LITTLE_ENDIAN)
            .add(
                FloatVector.fromMemorySegment(FLOATS, source, from + 4L * last, LITTLE_ENDIAN)
                    .mul(factor));
    IntVector sizes = end.reinterpretAsInts().and(Integer.MAX_VALUE);
    for (int i = 0; i < last; i += FLOATS.length()) {
      FloatVector step =
          FloatVector.fromMemorySegment(FLOATS, source, from + 4L * i, LITTLE_ENDIAN).mul(factor);
      FloatVector sum =
          FloatVector.fromMemorySegment(FLOATS, target, at + 4L * i, LITTLE_ENDIAN).add(step);
      sum.intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
      sizes = sizes.max(sum.reinterpretAsInts().and(Integer.MAX_VALUE));
    }
    end.intoMemorySegment(target, at + 4L * last, LITTLE_ENDIAN);
    return sizes.compare(GT, FLOAT_INFINITY).anyTrue();
  }

  @Override
  public void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor) {
    int bound = INTS.loopBound(count);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector step =
          IntVector.fromMemorySegment(INTS, source, from + 4L * i, LITTLE_ENDIAN).mul(factor);
      IntVector.fromMemorySegment(INTS, target, at + 4L * i, LITTLE_ENDIAN)
          .add(step)
          .intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
    }
    if (bound < count) {
      super.addScaled(target, at + 4L * bound, source, from + 4L * bound, count - bound, factor);
    }
  }

  @Override
  public boolean scale(MemorySegment target, long at, int count, float factor) {
    int bound = FLOATS.loopBound(count);
    IntVector sizes = IntVector.zero(INTS);
    for (int i = 0; i < bound; i += FLOATS.length()) {
      FloatVector product =
          FloatVector.fromMemorySegment(FLOATS, target, at + 4L * i, LITTLE_ENDIAN).mul(factor);
      product.intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
      sizes = sizes.max(product.reinterpretAsInts().and(Integer.MAX_VALUE));
    }
    boolean nan = sizes.compare(GT, FLOAT_INFINITY).anyTrue();
    return super.scale(target, at + 4L * bound, count - bound, factor) || nan;
  }

  @Override
  public void scale(MemorySegment target, long at, int count, int factor) {
    int bound = INTS.loopBound(count);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector.fromMemorySegment(INTS, target, at + 4L * i, LITTLE_ENDIAN)
          .mul(factor)
          .intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
    }
    super.scale(target, at + 4L * bound, count - bound, factor);
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, float min, float max) {
    int bound = FLOATS.loopBound(count);
    for (int i = 0; i < bound; i += FLOATS.length()) {
      FloatVector.fromMemorySegment(FLOATS, target, at + 4L * i, LITTLE_ENDIAN)
          .max(min)
          .min(max)
          .intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
    }
    super.clamp(target, at + 4L * bound, count - bound, min, max);
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, int min, int max) {
    int bound = INTS.loopBound(count);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector.fromMemorySegment(INTS, target, at + 4L * i, LITTLE_ENDIAN)
          .max(min)
          .min(max)
          .intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
    }
    super.clamp(target, at + 4L * bound, count - bound, min, max);
  }

  @Override
  public void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor) {
    int bound = LONGS.loopBound(count);
    for (int i = 0; i < bound; i += LONGS.length()) {
      LongVector step =
          LongVector.fromMemorySegment(LONGS, source, from + 8L * i, LITTLE_ENDIAN).mul(factor);
      LongVector.fromMemorySegment(LONGS, target, at + 8L * i, LITTLE_ENDIAN)
          .add(step)
          .intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
    }
    super.addScaled(target, at + 8L * bound, source, from + 8L * bound, count - bound, factor);
  }

  @Override
  public void scale(MemorySegment target, long at, int count, long factor) {
    int bound = LONGS.loopBound(count);
    for (int i = 0; i < bound; i += LONGS.length()) {
      LongVector.fromMemorySegment(LONGS, target, at + 8L * i, LITTLE_ENDIAN)
          .mul(factor)
          .intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
    }
    super.scale(target, at + 8L * bound, count - bound, factor);
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, long min, long max) {
    int bound = LONGS.loopBound(count);
    for (int i = 0; i < bound; i += LONGS.length()) {
      LongVector.fromMemorySegment(LONGS, target, at + 8L * i, LITTLE_ENDIAN)
          .max(min)
          .min(max)
          .intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
    }
    super.clamp(target, at + 8L * bound, count - bound, min, max);
  }

  @Override
  public boolean addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, double factor) {
    int bound = DOUBLES.loopBound(count);
    LongVector signs = LongVector.zero(LONGS);
    for (int i = 0; i < bound; i += DOUBLES.length()) {
      DoubleVector step =
          DoubleVector.fromMemorySegment(DOUBLES, source, from + 8L * i, LITTLE_ENDIAN).mul(factor);
      DoubleVector sum =
          DoubleVector.fromMemorySegment(DOUBLES, target, at + 8L * i, LITTLE_ENDIAN).add(step);
      sum.intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
      signs = signs.or(sum.reinterpretAsLongs().and(Long.MAX_VALUE).add(DOUBLE_FRACTION));
    }
    boolean nan = signs.lt(0L).anyTrue();
    if (bound < count) {
      nan |=
          super.addScaled(
              target, at + 8L * bound, source, from + 8L * bound, count - bound, factor);
    }
    return nan;
  }

  @Override
  public boolean scale(MemorySegment target, long at, int count, double factor) {
    int bound = DOUBLES.loopBound(count);
    LongVector signs = LongVector.zero(LONGS);
    for (int i = 0; i < bound; i += DOUBLES.length()) {
      DoubleVector product =
          DoubleVector.fromMemorySegment(DOUBLES, target, at + 8L * i, LITTLE_ENDIAN).mul(factor);
      product.intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
      signs = signs.or(product.reinterpretAsLongs().and(Long.MAX_VALUE).add(DOUBLE_FRACTION));
    }
    boolean nan = signs.lt(0L).anyTrue();
    return super.scale(target, at + 8L * bound, count - bound, factor) || nan;
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, double min, double max) {
    int bound = DOUBLES.loopBound(count);
    for (int i = 0; i < bound; i += DOUBLES.length()) {
      DoubleVector.fromMemorySegment(DOUBLES, target, at + 8L * i, LITTLE_ENDIAN)
          .max(min)
          .min(max)
          .intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
    }
    super.clamp(target, at + 8L * bound, count - bound, min, max);
  }

  // Lanes have no wide product, so each side splits into a signed whole part and a positive
  // fraction. Only the product of the fractions loses bits, and as it is positive, the sum rounds
  // down.

  @Override
  public void addScaledQ16(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor) {
    int fraction = factor & 0xFFFF;
    int bound = INTS.loopBound(count);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector values = IntVector.fromMemorySegment(INTS, source, from + 4L * i, LITTLE_ENDIAN);
      IntVector step =
          values
              .mul(factor >> 16)
              .add(values.lanewise(ASHR, 16).mul(fraction))
              .add(values.and(0xFFFF).mul(fraction).lanewise(LSHR, 16));
      IntVector.fromMemorySegment(INTS, target, at + 4L * i, LITTLE_ENDIAN)
          .add(step)
          .intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
    }
    super.addScaledQ16(target, at + 4L * bound, source, from + 4L * bound, count - bound, factor);
  }

  @Override
  public void scaleQ16(MemorySegment target, long at, int count, int factor) {
    int fraction = factor & 0xFFFF;
    int bound = INTS.loopBound(count);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector values = IntVector.fromMemorySegment(INTS, target, at + 4L * i, LITTLE_ENDIAN);
      values
          .mul(factor >> 16)
          .add(values.lanewise(ASHR, 16).mul(fraction))
          .add(values.and(0xFFFF).mul(fraction).lanewise(LSHR, 16))
          .intoMemorySegment(target, at + 4L * i, LITTLE_ENDIAN);
    }
    super.scaleQ16(target, at + 4L * bound, count - bound, factor);
  }

  @Override
  public void addScaledQ32(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor) {
    long fraction = factor & 0xFFFFFFFFL;
    int bound = LONGS.loopBound(count);
    for (int i = 0; i < bound; i += LONGS.length()) {
      LongVector values = LongVector.fromMemorySegment(LONGS, source, from + 8L * i, LITTLE_ENDIAN);
      LongVector step =
          values
              .mul(factor >> 32)
              .add(values.lanewise(ASHR, 32).mul(fraction))
              .add(values.and(0xFFFFFFFFL).mul(fraction).lanewise(LSHR, 32));
      LongVector.fromMemorySegment(LONGS, target, at + 8L * i, LITTLE_ENDIAN)
          .add(step)
          .intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
    }
    super.addScaledQ32(target, at + 8L * bound, source, from + 8L * bound, count - bound, factor);
  }

  @Override
  public void scaleQ32(MemorySegment target, long at, int count, long factor) {
    long fraction = factor & 0xFFFFFFFFL;
    int bound = LONGS.loopBound(count);
    for (int i = 0; i < bound; i += LONGS.length()) {
      LongVector values = LongVector.fromMemorySegment(LONGS, target, at + 8L * i, LITTLE_ENDIAN);
      values
          .mul(factor >> 32)
          .add(values.lanewise(ASHR, 32).mul(fraction))
          .add(values.and(0xFFFFFFFFL).mul(fraction).lanewise(LSHR, 32))
          .intoMemorySegment(target, at + 8L * i, LITTLE_ENDIAN);
    }
    super.scaleQ32(target, at + 8L * bound, count - bound, factor);
  }

  @Override
  public long magnitude(MemorySegment values, long at, int count, int bytes) {
    int bound = bytes == Integer.BYTES ? INTS.loopBound(count) : LONGS.loopBound(count);
    return Math.max(
        bytes == Integer.BYTES ? intMagnitude(values, at, bound) : longMagnitude(values, at, bound),
        super.magnitude(values, at + (long) bytes * bound, count - bound, bytes));
  }

  private static int intMagnitude(MemorySegment values, long at, int bound) {
    IntVector sizes = IntVector.zero(INTS);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector next = IntVector.fromMemorySegment(INTS, values, at + 4L * i, LITTLE_ENDIAN);
      sizes = sizes.max(next.lanewise(XOR, next.lanewise(ASHR, 31)));
    }
    return sizes.reduceLanes(MAX);
  }

  /** By OR, because without AVX-512 the greatest of long lanes is found slowly, and allocates. */
  private static long longMagnitude(MemorySegment values, long at, int bound) {
    LongVector sizes = LongVector.zero(LONGS);
    for (int i = 0; i < bound; i += LONGS.length()) {
      LongVector next = LongVector.fromMemorySegment(LONGS, values, at + 8L * i, LITTLE_ENDIAN);
      sizes = sizes.or(next.lanewise(XOR, next.lanewise(ASHR, 63)));
    }
    return sizes.reduceLanes(OR);
  }

  @Override
  public boolean hasNan(MemorySegment values, long at, int count, int bytes) {
    int bound = bytes == Float.BYTES ? INTS.loopBound(count) : LONGS.loopBound(count);
    return (bytes == Float.BYTES ? hasFloatNan(values, at, bound) : hasDoubleNan(values, at, bound))
        || super.hasNan(values, at + (long) bytes * bound, count - bound, bytes);
  }

  private static boolean hasFloatNan(MemorySegment values, long at, int bound) {
    IntVector sizes = IntVector.zero(INTS);
    for (int i = 0; i < bound; i += INTS.length()) {
      IntVector bits = IntVector.fromMemorySegment(INTS, values, at + 4L * i, LITTLE_ENDIAN);
      sizes = sizes.max(bits.and(Integer.MAX_VALUE));
    }
    return sizes.compare(GT, FLOAT_INFINITY).anyTrue();
  }

  private static boolean hasDoubleNan(MemorySegment values, long at, int bound) {
    LongVector signs = LongVector.zero(LONGS);
    for (int i = 0; i < bound; i += LONGS.length()) {
      LongVector bits = LongVector.fromMemorySegment(LONGS, values, at + 8L * i, LITTLE_ENDIAN);
      signs = signs.or(bits.and(Long.MAX_VALUE).add(DOUBLE_FRACTION));
    }
    return signs.lt(0L).anyTrue();
  }

  @Override
  public void addCells(int[] coordinates, float scale, int factor, int[] keys, int from, int to) {
    int bound = from + INTS.loopBound(to - from);
    for (int i = from; i < bound; i += INTS.length()) {
      IntVector.fromArray(INTS, coordinates, i)
          .reinterpretAsFloats()
          .mul(scale)
          .add(TO_WHOLE)
          .reinterpretAsInts()
          .sub(Float.floatToRawIntBits(TO_WHOLE))
          .mul(factor)
          .add(IntVector.fromArray(INTS, keys, i))
          .intoArray(keys, i);
    }
    super.addCells(coordinates, scale, factor, keys, bound, to);
  }

  @Override
  public void sortSmall(int[] keys, int[] values, int count, int[] sorted) {
    int step = 2 * POINTS.length();
    IntVector.broadcast(POINTS, Integer.MAX_VALUE).intoArray(keys, count);
    IntVector.broadcast(POINTS, Integer.MAX_VALUE).intoArray(keys, count + POINTS.length());
    IntVector first = IntVector.fromArray(POINTS, keys, 0);
    IntVector second = IntVector.fromArray(POINTS, keys, POINTS.length());
    for (int i = 0; i < count; i++) {
      int key = keys[i];
      int rank = Long.bitCount(first.lt(key).toLong()) + Long.bitCount(second.lt(key).toLong());
      for (int j = step; j < count; j += POINTS.length()) {
        rank += Long.bitCount(IntVector.fromArray(POINTS, keys, j).lt(key).toLong());
      }
      sorted[rank] = values[i];
    }
  }

  /**
   * Both loops are in one method to make it too long to inline. If busy callers each had their own
   * copy, this one could stay unoptimised, and would allocate its vectors for every rare caller.
   */
  @Override
  public void scan(SphereScan scan) {
    int[] zs = scan.zs;
    int count = scan.count;
    long doubtful = 0;
    if (zs == null) {
      for (int range = 0, i = 0, end = 0;
          i < end || range < scan.rangeValues;
          i += POINTS.length()) {
        if (i >= end) {
          i = scan.ranges[range++];
          end = scan.ranges[range++];
        }
        FloatVector dx = IntVector.fromArray(POINTS, scan.xs, i).reinterpretAsFloats().sub(scan.x);
        FloatVector dy = IntVector.fromArray(POINTS, scan.ys, i).reinterpretAsFloats().sub(scan.y);
        FloatVector squared = dx.mul(dx).add(dy.mul(dy));
        long lanes = squared.compare(LE, scan.outer).toLong() & wanted(scan, i, end);
        doubtful |= lanes & ~squared.compare(LT, scan.inner).toLong();
        IntVector.fromArray(POINTS, SET_LANES, (int) lanes * POINTS.length())
            .add(i)
            .intoArray(scan.picked, count);
        count += Long.bitCount(lanes);
      }
    } else {
      for (int range = 0, i = 0, end = 0;
          i < end || range < scan.rangeValues;
          i += POINTS.length()) {
        if (i >= end) {
          i = scan.ranges[range++];
          end = scan.ranges[range++];
        }
        FloatVector dx = IntVector.fromArray(POINTS, scan.xs, i).reinterpretAsFloats().sub(scan.x);
        FloatVector dy = IntVector.fromArray(POINTS, scan.ys, i).reinterpretAsFloats().sub(scan.y);
        FloatVector dz = IntVector.fromArray(POINTS, zs, i).reinterpretAsFloats().sub(scan.z);
        FloatVector squared = dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz));
        long lanes = squared.compare(LE, scan.outer).toLong() & wanted(scan, i, end);
        doubtful |= lanes & ~squared.compare(LT, scan.inner).toLong();
        IntVector.fromArray(POINTS, SET_LANES, (int) lanes * POINTS.length())
            .add(i)
            .intoArray(scan.picked, count);
        count += Long.bitCount(lanes);
      }
    }
    scan.count = count;
    scan.doubtful |= doubtful != 0;
  }

  /** A bit for each point from {@code first} on that is before {@code end}, and is not skipped. */
  private static long wanted(SphereScan scan, int first, int end) {
    long skipped = 1L << Math.min((scan.skipped - first) & Integer.MAX_VALUE, POINTS.length());
    return ((1L << Math.min(end - first, POINTS.length())) - 1) & ~skipped;
  }

  private static int[] setLanes() {
    int[] lanes = new int[(1 << POINTS.length()) * POINTS.length()];
    for (int mask = 0; mask < 1 << POINTS.length(); mask++) {
      for (int rest = mask, at = mask * POINTS.length(); rest != 0; rest &= rest - 1) {
        lanes[at++] = Integer.numberOfTrailingZeros(rest);
      }
    }
    return lanes;
  }

  /**
   * Most processors have no vector product of longs. A word times the low half of its weight is one
   * instruction, and of its product with the high half only 32 bits count.
   */
  @Override
  public long pageSum(MemorySegment page, long at) {
    LongVector sums = LongVector.zero(LONGS);
    IntVector highSums = IntVector.zero(INTS);
    for (int word = 0; word < Pages.WORDS; word += INTS.length()) {
      IntVector words = IntVector.fromMemorySegment(INTS, page, at + 4L * word, LITTLE_ENDIAN);
      IntVector folded = words.lanewise(XOR, words.lanewise(LSHR, 16));
      highSums = highSums.add(folded.mul(IntVector.fromArray(INTS, PageSum.HIGH_WEIGHTS, word)));
      LongVector pairs = folded.reinterpretAsLongs();
      LongVector weights =
          IntVector.fromArray(INTS, PageSum.LOW_WEIGHTS, word).reinterpretAsLongs();
      LongVector even = pairs.and(0xFFFFFFFFL).mul(weights.and(0xFFFFFFFFL));
      LongVector odd = pairs.lanewise(LSHR, 32).mul(weights.lanewise(LSHR, 32));
      sums = sums.add(even.add(odd));
    }
    return sums.reduceLanes(ADD) + ((long) highSums.reduceLanes(ADD) << 32);
  }
}
