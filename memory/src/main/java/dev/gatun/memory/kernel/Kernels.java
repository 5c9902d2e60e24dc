package dev.gatun.memory.kernel;

import static dev.gatun.memory.page.Pages.DOUBLE;
import static dev.gatun.memory.page.Pages.FLOAT;
import static dev.gatun.memory.page.Pages.INT;
import static dev.gatun.memory.page.Pages.LONG;

import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.lang.module.ModuleFinder;
import java.util.Optional;

/**
 * Loops over {@code count} values of 4 or 8 bytes, which start at a byte offset in a segment. This
 * class defines each kernel one value at a time, and its subclass does the same with vectors.
 *
 * <p>Both round after every operation, with no fused multiply-add and no reordered float sum, so
 * they agree bit for bit. Integer arithmetic wraps, so a caller first rules that out with {@link
 * #magnitude}. A kernel that can make a NaN returns whether it wrote one.
 */
public sealed class Kernels permits VectorKernels {
  /** Adding this to a float that is not huge leaves the nearest whole number in the low bits. */
  static final float TO_WHOLE = 0x1.8p23f;

  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  // Whoever packs the module into an application wants it used, but only a JVM flag can add it.
  static {
    if (System.getProperty("jpackage.app-path") != null
        && ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()
        && ModuleFinder.ofSystem().find(VECTOR_MODULE).isPresent()) {
      System.getLogger(Kernels.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "Gatun runs scalar kernels, though this package holds {0}. Give jpackage"
                  + " --java-options --add-modules={0}.",
              VECTOR_MODULE);
    }
  }

  Kernels() {}

  public static Kernels scalar() {
    return new Kernels();
  }

  /** Vector kernels if the JVM was started with their module, and scalar ones otherwise. */
  public static Kernels best() {
    // Read at run time, because even "requires static" would warn in the build of every user.
    Optional<Module> vector = ModuleLayer.boot().findModule(VECTOR_MODULE);
    vector.ifPresent(module -> Kernels.class.getModule().addReads(module));
    return vector.isPresent() && VectorKernels.hasHardware() ? new VectorKernels() : scalar();
  }

  public boolean isVector() {
    return false;
  }

  public void fill(MemorySegment target, long at, int count, int bits) {
    for (int i = 0; i < count; i++) {
      target.set(INT, at + 4L * i, bits);
    }
  }

  /** {@code target += source * factor}; a factor of 1 makes it an exact add. */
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

  public void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor) {
    for (int i = 0; i < count; i++) {
      int step = source.get(INT, from + 4L * i) * factor;
      target.set(INT, at + 4L * i, target.get(INT, at + 4L * i) + step);
    }
  }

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

  public void scale(MemorySegment target, long at, int count, int factor) {
    for (int i = 0; i < count; i++) {
      target.set(INT, at + 4L * i, target.get(INT, at + 4L * i) * factor);
    }
  }

  public void clamp(MemorySegment target, long at, int count, float min, float max) {
    for (int i = 0; i < count; i++) {
      float raised = Math.max(target.get(FLOAT, at + 4L * i), min);
      target.set(FLOAT, at + 4L * i, Math.min(raised, max));
    }
  }

  public void clamp(MemorySegment target, long at, int count, int min, int max) {
    for (int i = 0; i < count; i++) {
      int raised = Math.max(target.get(INT, at + 4L * i), min);
      target.set(INT, at + 4L * i, Math.min(raised, max));
    }
  }

  public void addScaled(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor) {
    for (int i = 0; i < count; i++) {
      long step = source.get(LONG, from + 8L * i) * factor;
      target.set(LONG, at + 8L * i, target.get(LONG, at + 8L * i) + step);
    }
  }

  public void scale(MemorySegment target, long at, int count, long factor) {
    for (int i = 0; i < count; i++) {
      target.set(LONG, at + 8L * i, target.get(LONG, at + 8L * i) * factor);
    }
  }

  public void clamp(MemorySegment target, long at, int count, long min, long max) {
    for (int i = 0; i < count; i++) {
      long raised = Math.max(target.get(LONG, at + 8L * i), min);
      target.set(LONG, at + 8L * i, Math.min(raised, max));
    }
  }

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

  public void clamp(MemorySegment target, long at, int count, double min, double max) {
    for (int i = 0; i < count; i++) {
      double raised = Math.max(target.get(DOUBLE, at + 8L * i), min);
      target.set(DOUBLE, at + 8L * i, Math.min(raised, max));
    }
  }

  /** In Q16.16, whose products round down. */
  public void addScaledQ16(
      MemorySegment target, long at, MemorySegment source, long from, int count, int factor) {
    for (int i = 0; i < count; i++) {
      int step = timesQ16(source.get(INT, from + 4L * i), factor);
      target.set(INT, at + 4L * i, target.get(INT, at + 4L * i) + step);
    }
  }

  public void scaleQ16(MemorySegment target, long at, int count, int factor) {
    for (int i = 0; i < count; i++) {
      target.set(INT, at + 4L * i, timesQ16(target.get(INT, at + 4L * i), factor));
    }
  }

  /** In Q32.32, whose products round down. */
  public void addScaledQ32(
      MemorySegment target, long at, MemorySegment source, long from, int count, long factor) {
    for (int i = 0; i < count; i++) {
      long step = timesQ32(source.get(LONG, from + 8L * i), factor);
      target.set(LONG, at + 8L * i, target.get(LONG, at + 8L * i) + step);
    }
  }

  public void scaleQ32(MemorySegment target, long at, int count, long factor) {
    for (int i = 0; i < count; i++) {
      target.set(LONG, at + 8L * i, timesQ32(target.get(LONG, at + 8L * i), factor));
    }
  }

  /**
   * The greatest size among ints or longs, or up to twice that. A negative value counts as one
   * less.
   */
  public long magnitude(MemorySegment values, long at, int count, int bytes) {
    long greatest = 0;
    for (int i = 0; i < count; i++) {
      long value =
          bytes == Integer.BYTES ? values.get(INT, at + 4L * i) : values.get(LONG, at + 8L * i);
      greatest = Math.max(greatest, value ^ (value >> 63));
    }
    return greatest;
  }

  /** Whether any of these floats or doubles is NaN. */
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

  /**
   * Adds {@code factor} times each coordinate's cell to its key. A coordinate is a float's bits,
   * and its cell the whole number nearest to it times {@code scale}. That holds below 2^22 cells.
   */
  public void addCells(int[] coordinates, float scale, int factor, int[] keys, int from, int to) {
    for (int i = from; i < to; i++) {
      float shifted = Float.intBitsToFloat(coordinates[i]) * scale + TO_WHOLE;
      keys[i] += factor * (Float.floatToRawIntBits(shifted) - Float.floatToRawIntBits(TO_WHOLE));
    }
  }

  /**
   * Writes the first {@code count} values to {@code sorted} in the order of their keys, which
   * differ and are not negative. It compares all pairs, with no branch. The keys need {@link
   * SphereScan#PADDING}, which is overwritten.
   */
  public void sortSmall(int[] keys, int[] values, int count, int[] sorted) {
    for (int i = 0; i < count; i++) {
      int rank = 0;
      for (int j = 0; j < count; j++) {
        rank += (keys[j] - keys[i]) >>> 31;
      }
      sorted[rank] = values[i];
    }
  }

  /** Picks the points within a circle or sphere. */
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

  /** The {@link PageSum} of the page that starts at {@code at}. */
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
