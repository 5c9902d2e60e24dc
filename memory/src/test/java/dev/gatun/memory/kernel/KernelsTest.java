package dev.gatun.memory.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KernelsTest {
  private static final float[] AWKWARD = {
    0f, -0f, Float.MIN_VALUE, -Float.MIN_NORMAL, Float.MAX_VALUE, Float.NEGATIVE_INFINITY
  };

  static Stream<Kernels> kernels() {
    return Stream.of(Kernels.scalar(), Kernels.best());
  }

  @Test
  void theBestKernelsAreVectorOnesWhenTheirModuleIsPresent() {
    assertThat(Kernels.best().isVector()).isTrue();
    assertThat(Kernels.scalar().isVector()).isFalse();
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void floatKernelsGiveTheBitsOfPlainJavaAtEveryLength(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(1);
    // Enough rounds for the optimising compiler to take over midway.
    for (int round = 0; round < 20_000; round++) {
      int count = random.nextInt(70);
      int skip = random.nextInt(5);
      float[] target = floats(random, skip + count + 3);
      float[] source = floats(random, count);
      float factor = random.nextFloat(-3, 3);
      float[] expected = target.clone();
      MemorySegment segment = MemorySegment.ofArray(target);
      kernels.addScaled(segment, 4L * skip, MemorySegment.ofArray(source), 0, count, factor);
      kernels.addScaled(segment, 4L * skip, segment, 4L * skip, count, 0.25f);
      kernels.scale(segment, 4L * skip, count, factor);
      kernels.clamp(segment, 4L * skip, count, -0f, 900f);
      for (int i = 0; i < count; i++) {
        float sum = expected[skip + i] + source[i] * factor;
        expected[skip + i] = Math.clamp((sum + sum * 0.25f) * factor, -0f, 900f);
      }
      assertThat(Arrays.mismatch(target, expected)).as("round %d", round).isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void aNanIsFoundInAnyRowAndAnInfinityIsNone(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(9);
    for (int round = 0; round < 5000; round++) {
      int count = random.nextInt(1, 70);
      // The values on both sides of the range are NaN, and must not count.
      float[] floats = floats(random, count + 2);
      double[] doubles = IntStream.range(0, count + 2).mapToDouble(i -> floats[i]).toArray();
      boolean nan = random.nextBoolean();
      for (int row : new int[] {0, count + 1, nan ? 1 + random.nextInt(count) : 0}) {
        floats[row] =
            Float.intBitsToFloat(random.nextInt(2) << 31 | 0x7F80_0000 | 1 << random.nextInt(23));
        doubles[row] =
            Double.longBitsToDouble(
                random.nextLong(2) << 63 | 0x7FFL << 52 | 1L << random.nextInt(52));
      }
      MemorySegment narrow = MemorySegment.ofArray(floats);
      MemorySegment wide = MemorySegment.ofArray(doubles);
      assertThat(
              new boolean[] {
                kernels.hasNan(narrow, 4, count, 4),
                kernels.hasNan(wide, 8, count, 8),
                kernels.addScaled(narrow, 4, narrow, 4, count, 2f),
                kernels.addScaled(wide, 8, wide, 8, count, 2.0),
                kernels.scale(narrow, 4, count, -2f),
                kernels.scale(wide, 8, count, -2.0)
              })
          .containsOnly(nan);
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void aMagnitudeIsFromOnceToTwiceTheGreatestSize(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(10);
    for (int round = 0; round < 2000; round++) {
      int count = random.nextInt(70);
      long[] longs = random.longs(count).map(each -> each >> random.nextInt(2, 64)).toArray();
      int[] ints = LongStream.of(longs).mapToInt(each -> (int) (each >> 32)).toArray();
      long greatest = LongStream.of(longs).map(each -> Math.max(each, -each - 1)).max().orElse(0);
      assertThat(kernels.magnitude(MemorySegment.ofArray(longs), 0, count, 8))
          .isBetween(greatest, 2 * greatest);
      assertThat(kernels.magnitude(MemorySegment.ofArray(ints), 0, count, 4))
          .isBetween(greatest >> 32, 2 * (greatest >> 32));
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void intKernelsWrapLikePlainJava(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(2);
    for (int count = 0; count < 70; count++) {
      int[] target = random.ints(count + 2).toArray();
      int[] source = random.ints(count).toArray();
      int[] expected = target.clone();
      MemorySegment segment = MemorySegment.ofArray(target);
      kernels.addScaled(segment, 4, MemorySegment.ofArray(source), 0, count, -77);
      kernels.scale(segment, 4, count, 13);
      kernels.clamp(segment, 4, count, -1 << 30, 1 << 29);
      for (int i = 0; i < count; i++) {
        expected[i + 1] =
            Math.clamp((long) (int) ((expected[i + 1] - source[i] * 77L) * 13), -1 << 30, 1 << 29);
      }
      assertThat(target).isEqualTo(expected);

      kernels.fill(segment, 4, count, 9);
      Arrays.fill(expected, 1, count + 1, 9);
      assertThat(target).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void fixedPointProductsRoundDownAndWrapAtEveryLength(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(4);
    for (int round = 0; round < 10_000; round++) {
      int count = random.nextInt(40);
      long[] wide = random.longs(count + 2).toArray();
      long[] source = random.longs(count).toArray();
      long factor = random.nextLong() >> random.nextInt(64);
      long[] expectedWide = wide.clone();
      kernels.addScaledQ32(
          MemorySegment.ofArray(wide), 8, MemorySegment.ofArray(source), 0, count, factor);
      kernels.scaleQ32(MemorySegment.ofArray(wide), 8, count, factor);

      int[] narrow = random.ints(count + 2).toArray();
      int[] narrowSource = random.ints(count).toArray();
      int narrowFactor = random.nextInt() >> random.nextInt(32);
      int[] expected = narrow.clone();
      kernels.addScaledQ16(
          MemorySegment.ofArray(narrow),
          4,
          MemorySegment.ofArray(narrowSource),
          0,
          count,
          narrowFactor);
      kernels.scaleQ16(MemorySegment.ofArray(narrow), 4, count, narrowFactor);
      for (int i = 0; i < count; i++) {
        expectedWide[i + 1] = times(expectedWide[i + 1] + times(source[i], factor, 32), factor, 32);
        int sum = expected[i + 1] + (int) times(narrowSource[i], narrowFactor, 16);
        expected[i + 1] = (int) times(sum, narrowFactor, 16);
      }
      assertThat(wide).as("round %d", round).isEqualTo(expectedWide);
      assertThat(narrow).as("round %d", round).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void longAndDoubleKernelsGiveTheBitsOfPlainJava(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(5);
    for (int count = 0; count < 40; count++) {
      long[] longs = random.longs(count + 2).toArray();
      long[] longSource = random.longs(count).toArray();
      long[] expectedLongs = longs.clone();
      double[] doubles = random.doubles(count + 2, -9, 9).toArray();
      double[] doubleSource = random.doubles(count, -9, 9).toArray();
      double[] expectedDoubles = doubles.clone();
      kernels.addScaled(
          MemorySegment.ofArray(longs), 8, MemorySegment.ofArray(longSource), 0, count, -77L);
      kernels.scale(MemorySegment.ofArray(longs), 8, count, 13L);
      kernels.clamp(MemorySegment.ofArray(longs), 8, count, -1L << 62, 1L << 61);
      kernels.addScaled(
          MemorySegment.ofArray(doubles), 8, MemorySegment.ofArray(doubleSource), 0, count, 0.3);
      kernels.scale(MemorySegment.ofArray(doubles), 8, count, 1.7);
      kernels.clamp(MemorySegment.ofArray(doubles), 8, count, -0.0, 11.0);
      for (int i = 0; i < count; i++) {
        expectedLongs[i + 1] =
            Math.clamp((expectedLongs[i + 1] - longSource[i] * 77) * 13, -1L << 62, 1L << 61);
        expectedDoubles[i + 1] =
            Math.clamp((expectedDoubles[i + 1] + doubleSource[i] * 0.3) * 1.7, -0.0, 11);
      }
      assertThat(longs).isEqualTo(expectedLongs);
      assertThat(Arrays.mismatch(doubles, expectedDoubles)).isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void addCellsAddsTheNearestWholeNumberOfCells(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(6);
    for (int to = 0; to < 200; to++) {
      int from = random.nextInt(to + 1);
      // Halves are common, and go to the even neighbour.
      int[] quarters = random.ints(to + 2, -1 << 21, 1 << 21).toArray();
      int[] keys = random.ints(to + 2).toArray();
      int[] expected = keys.clone();
      int factor = random.nextInt();
      kernels.addCells(floatBits(quarters), 0.25f, factor, keys, from, to);
      for (int i = from; i < to; i++) {
        expected[i] += factor * (int) Math.rint(quarters[i] / 4.0);
      }
      assertThat(keys).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void sortSmallOrdersValuesByKeyWhateverThePaddingHolds(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(7);
    for (int count = 0; count <= 64; count++) {
      int[] keys = random.ints(count + SphereScan.PADDING, 0, Integer.MAX_VALUE).toArray();
      int[] values = IntStream.of(keys).map(key -> -key).toArray();
      int[] expected = IntStream.of(keys).limit(count).sorted().map(key -> -key).toArray();
      int[] sorted = new int[count];
      kernels.sortSmall(keys, values, count, sorted);
      assertThat(sorted).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void aScanAppendsThePointsOfItsRangesThatAreInTheSphere(Kernels kernels) {
    SplittableRandom random = new SplittableRandom(8);
    for (int round = 0; round < 1000; round++) {
      int points = 1 + random.nextInt(90);
      int[] xs = random.ints(points + SphereScan.PADDING, -5, 6).toArray();
      int[] ys = random.ints(xs.length, -5, 6).toArray();
      int[] zs = random.ints(xs.length, -5, 6).toArray();
      boolean flat = random.nextBoolean();
      int outer = random.nextInt(40);
      int inner = outer + random.nextInt(-1, 2);
      SphereScan scan = new SphereScan();
      scan.xs = floatBits(xs);
      scan.ys = floatBits(ys);
      scan.zs = flat ? null : floatBits(zs);
      scan.x = 1;
      scan.y = -2;
      scan.z = flat ? 0 : 3;
      scan.outer = (float) outer;
      scan.inner = (float) inner;
      scan.skipped = random.nextInt(-1, points);
      int[] ends = random.ints(2L * random.nextInt(4), 0, points + 1).sorted().toArray();
      System.arraycopy(ends, 0, scan.ranges, 0, ends.length);
      scan.rangeValues = ends.length;
      scan.picked = new int[1 + points + SphereScan.PADDING];
      scan.picked[scan.count++] = -7;
      kernels.scan(scan);

      IntUnaryOperator squared =
          i ->
              Math.powExact(xs[i] - 1, 2)
                  + Math.powExact(ys[i] + 2, 2)
                  + (flat ? 0 : Math.powExact(zs[i] - 3, 2));
      int[] inside =
          IntStream.range(0, ends.length / 2)
              .flatMap(range -> IntStream.range(ends[2 * range], ends[2 * range + 1]))
              .filter(i -> i != scan.skipped && squared.applyAsInt(i) <= outer)
              .toArray();
      assertThat(scan.picked[0]).isEqualTo(-7);
      assertThat(Arrays.copyOfRange(scan.picked, 1, scan.count)).isEqualTo(inside);
      assertThat(scan.doubtful)
          .as("round %d", round)
          .isEqualTo(IntStream.of(inside).map(squared).anyMatch(each -> each >= inner));
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void aPageSumIsTheSumOfItsTerms(Kernels kernels) {
    int[] page = new SplittableRandom(3).ints(Pages.WORDS).toArray();
    assertThat(kernels.pageSum(MemorySegment.ofArray(page), 0))
        .isEqualTo(IntStream.range(0, page.length).mapToLong(i -> term(i, page[i])).sum());
    assertThat(kernels.pageSum(MemorySegment.ofArray(new int[Pages.WORDS]), 0)).isZero();
  }

  @Test
  void theWeightsGuaranteeThatAnyChangedWordOrSwappedPairChangesTheSum() {
    long[] weights = IntStream.range(0, Pages.WORDS).mapToLong(i -> term(i, 1)).toArray();
    assertThat(LongStream.of(weights)).allMatch(weight -> (weight & 1) == 1);
    assertThat(LongStream.of(weights).mapToInt(weight -> (int) weight)).doesNotHaveDuplicates();
  }

  private static int[] floatBits(int[] wholes) {
    return IntStream.of(wholes).map(whole -> Float.floatToRawIntBits((float) whole)).toArray();
  }

  private static long times(long a, long b, int places) {
    return BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)).shiftRight(places).longValue();
  }

  private static long term(int index, int word) {
    return Integer.toUnsignedLong(word ^ (word >>> 16)) * PageSum.WEIGHTS[index];
  }

  private static float[] floats(SplittableRandom random, int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] =
          random.nextInt(8) == 0
              ? AWKWARD[random.nextInt(AWKWARD.length)]
              : random.nextFloat(-999, 999);
    }
    return values;
  }
}
