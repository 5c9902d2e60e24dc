package dev.gatun.memory.kernel;

import static dev.gatun.memory.page.Pages.DOUBLE;
import static dev.gatun.memory.page.Pages.FLOAT;
import static dev.gatun.memory.page.Pages.INT;
import static dev.gatun.memory.page.Pages.LONG;

import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;

/** The definition of each kernel, one value at a time. */
final class ScalarKernels implements Kernels {
  /** Adding this to a float that is not huge leaves the nearest whole number in the low bits. */
  static final float TO_WHOLE = 0x1.8p23f;

  @Override
  public boolean isVector() {
    return false;
  }

  @Override
  public void fill(MemorySegment target, long at, int count, int bits) {
    for (int i = 0; i < count; i++) {
      target.set(INT, at + 4L * i, bits);
    }
  }

  @Override
  public boolean addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, float factor) {
    boolean nan = false;
    for (int i = 0; i < count; i++) {
      float step = source.get(FLOAT, from + 4L * i) * factor;
      float sum = target.get(FLOAT, at + 4L * i) + step;
      target.set(FLOAT, at + 4L * i, sum);
      if (Float.isNaN(sum)) {
        nan = true;
      }
    }
    return nan;
  }

  @Override
  public void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor) {
    for (int i = 0; i < count; i++) {
      int step = source.get(INT, from + 4L * i) * factor;
      target.set(INT, at + 4L * i, target.get(INT, at + 4L * i) + step);
    }
  }

  @Override
  public boolean scale(MemorySegment target, long at, int count, float factor) {
    boolean nan = false;
    for (int i = 0; i < count; i++) {
      float product = target.get(FLOAT, at + 4L * i) * factor;
      target.set(FLOAT, at + 4L * i, product);
      if (Float.isNaN(product)) {
        nan = true;
      }
    }
    return nan;
  }

  @Override
  public void scale(MemorySegment target, long at, int count, int factor) {
    for (int i = 0; i < count; i++) {
      target.set(INT, at + 4L * i, target.get(INT, at + 4L * i) * factor);
    }
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, float min, float max) {
    for (int i = 0; i < count; i++) {
      float raised = Math.max(target.get(FLOAT, at + 4L * i), min);
      target.set(FLOAT, at + 4L * i, Math.min(raised, max));
    }
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, int min, int max) {
    for (int i = 0; i < count; i++) {
      int raised = Math.max(target.get(INT, at + 4L * i), min);
      target.set(INT, at + 4L * i, Math.min(raised, max));
    }
  }

  @Override
  public void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor) {
    for (int i = 0; i < count; i++) {
      long step = source.get(LONG, from + 8L * i) * factor;
      target.set(LONG, at + 8L * i, target.get(LONG, at + 8L * i) + step);
    }
  }

  @Override
  public void scale(MemorySegment target, long at, int count, long factor) {
    for (int i = 0; i < count; i++) {
      target.set(LONG, at + 8L * i, target.get(LONG, at + 8L * i) * factor);
    }
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, long min, long max) {
    for (int i = 0; i < count; i++) {
      long raised = Math.max(target.get(LONG, at + 8L * i), min);
      target.set(LONG, at + 8L * i, Math.min(raised, max));
    }
  }

  @Override
  public boolean addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, double factor) {
    boolean nan = false;
    for (int i = 0; i < count; i++) {
      double step = source.get(DOUBLE, from + 8L * i) * factor;
      double sum = target.get(DOUBLE, at + 8L * i) + step;
      target.set(DOUBLE, at + 8L * i, sum);
      if (Double.isNaN(sum)) {
        nan = true;
      }
    }
    return nan;
  }

  @Override
  public boolean scale(MemorySegment target, long at, int count, double factor) {
    boolean nan = false;
    for (int i = 0; i < count; i++) {
      double product = target.get(DOUBLE, at + 8L * i) * factor;
      target.set(DOUBLE, at + 8L * i, product);
      if (Double.isNaN(product)) {
        nan = true;
      }
    }
    return nan;
  }

  @Override
  public void clamp(MemorySegment target, long at, int count, double min, double max) {
    for (int i = 0; i < count; i++) {
      double raised = Math.max(target.get(DOUBLE, at + 8L * i), min);
      target.set(DOUBLE, at + 8L * i, Math.min(raised, max));
    }
  }

  @Override
  public void addScaledQ16(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor) {
    for (int i = 0; i < count; i++) {
      int step = timesQ16(source.get(INT, from + 4L * i), factor);
      target.set(INT, at + 4L * i, target.get(INT, at + 4L * i) + step);
    }
  }

  @Override
  public void scaleQ16(MemorySegment target, long at, int count, int factor) {
    for (int i = 0; i < count; i++) {
      target.set(INT, at + 4L * i, timesQ16(target.get(INT, at + 4L * i), factor));
    }
  }

  @Override
  public void addScaledQ32(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor) {
    for (int i = 0; i < count; i++) {
      long step = timesQ32(source.get(LONG, from + 8L * i), factor);
      target.set(LONG, at + 8L * i, target.get(LONG, at + 8L * i) + step);
    }
  }

  @Override
  public void scaleQ32(MemorySegment target, long at, int count, long factor) {
    for (int i = 0; i < count; i++) {
      target.set(LONG, at + 8L * i, timesQ32(target.get(LONG, at + 8L * i), factor));
    }
  }

  @Override
  public long magnitude(MemorySegment values, long at, int count, int bytes) {
    long greatest = 0;
    for (int i = 0; i < count; i++) {
      long value =
          bytes == Integer.BYTES ? values.get(INT, at + 4L * i) : values.get(LONG, at + 8L * i);
      greatest = Math.max(greatest, value ^ (value >> 63));
    }
    return greatest;
  }

  @Override
  public boolean hasNan(MemorySegment values, long at, int count, int bytes) {
    for (int i = 0; i < count; i++) {
      if (bytes == Float.BYTES
          ? Float.isNaN(values.get(FLOAT, at + 4L * i))
          : Double.isNaN(values.get(DOUBLE, at + 8L * i))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void addCells(int[] coordinates, float scale, int factor, int[] keys, int from, int to) {
    for (int i = from; i < to; i++) {
      float shifted = Float.intBitsToFloat(coordinates[i]) * scale + TO_WHOLE;
      keys[i] += factor * (Float.floatToRawIntBits(shifted) - Float.floatToRawIntBits(TO_WHOLE));
    }
  }

  @Override
  public void sortSmall(int[] keys, int[] values, int count, int[] sorted) {
    for (int i = 0; i < count; i++) {
      int rank = 0;
      for (int j = 0; j < count; j++) {
        rank += (keys[j] - keys[i]) >>> 31;
      }
      sorted[rank] = values[i];
    }
  }

  @Override
  public void scan(SphereScan scan) {
    int[] xs = scan.xs;
    int[] ys = scan.ys;
    int[] zs = scan.zs;
    int[] picked = scan.picked;
    int count = scan.count;
    int sure = count;
    for (int range = 0; range < scan.rangeValues; range += 2) {
      for (int i = scan.ranges[range], end = scan.ranges[range + 1]; i < end; i++) {
        float dx = Float.intBitsToFloat(xs[i]) - scan.x;
        float dy = Float.intBitsToFloat(ys[i]) - scan.y;
        float dz = zs == null ? 0 : Float.intBitsToFloat(zs[i]) - scan.z;
        float squared = dx * dx + dy * dy + dz * dz;
        if (i != scan.skipped) {
          picked[count] = i;
          count += squared <= scan.outer ? 1 : 0;
          sure += squared < scan.inner ? 1 : 0;
        }
      }
    }
    scan.count = count;
    scan.doubtful |= sure != count;
  }

  @Override
  public long pageSum(MemorySegment page, long at) {
    long sum = 0;
    for (int word = 0; word < Pages.WORDS; word++) {
      sum += PageSum.fold(page.get(INT, at + 4L * word)) * PageSum.WEIGHTS[word];
    }
    return sum;
  }

  private static int timesQ16(int a, int b) {
    return (int) (((long) a * b) >> 16);
  }

  private static long timesQ32(long a, long b) {
    return (Math.multiplyHigh(a, b) << 32) | ((a * b) >>> 32);
  }
}
