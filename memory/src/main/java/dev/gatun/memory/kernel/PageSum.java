package dev.gatun.memory.kernel;

import dev.gatun.memory.page.Pages;
import java.util.stream.LongStream;

/**
 * The inner step of the state hash: each word of a page, times an odd weight for its place, summed
 * modulo 2^64.
 *
 * <p>A zero word adds nothing, so dead rows do not count. A change to one word always changes the
 * sum, since the weights are odd. So does a swap of two words, since no two weights agree in their
 * low 32 bits.
 */
public final class PageSum {
  static final long[] WEIGHTS =
      LongStream.rangeClosed(1, Pages.WORDS)
          .map(place -> SplitMix.mix(SplitMix.GAMMA * place) | 1)
          .toArray();

  // The same in halves, for the vector loop.
  static final int[] LOW_WEIGHTS =
      LongStream.of(WEIGHTS).mapToInt(weight -> (int) weight).toArray();
  static final int[] HIGH_WEIGHTS =
      LongStream.of(WEIGHTS).mapToInt(weight -> (int) (weight >> 32)).toArray();

  private PageSum() {}

  /** Lets a word's high bits, where floats differ, reach the low bits of the product. */
  static long fold(int word) {
    return Integer.toUnsignedLong(word ^ word >>> 16);
  }
}
