package dev.gatun.ecs.schedule;

import java.util.Arrays;

/**
 * A sum that rounds nothing, so the order of its terms never shows. It is one fixed-point number,
 * wide enough for any double, in digits of 32 bits whose carries are put off.
 */
final class ExactSum {
  /** The place of the bit that is worth 1. It leaves two spare digits below the least double. */
  private static final int ONE = 36 * Integer.SIZE;

  private static final int DIGITS = 72;
  private static final int TERMS_PER_CARRY = 1 << 29;
  private static final long DIGIT_MASK = 0xFFFF_FFFFL;

  private final long[] digits = new long[DIGITS];
  private int terms;

  /** The sum of the infinite terms: 0, an infinity, or NaN if there were both. */
  private double infinite;

  void clear() {
    Arrays.fill(digits, 0);
    terms = 0;
    infinite = 0;
  }

  void add(long value) {
    add(value, ONE);
  }

  void add(double value) {
    if (Double.isFinite(value)) {
      int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
      add((long) Math.scalb(value, -exponent), ONE + exponent);
    } else {
      infinite += value;
    }
  }

  /** Adds {@code value} with its lowest bit at {@code place}. */
  private void add(long value, int place) {
    int digit = place / Integer.SIZE;
    int shift = place % Integer.SIZE;
    long above = value >> (Integer.SIZE - shift);
    digits[digit] += (value << shift) & DIGIT_MASK;
    digits[digit + 1] += above & DIGIT_MASK;
    digits[digit + 2] += above >> Integer.SIZE;
    if (++terms == TERMS_PER_CARRY) {
      carry();
    }
  }

  void add(ExactSum other) {
    for (int i = 0; i < DIGITS; i++) {
      digits[i] += other.digits[i];
    }
    infinite += other.infinite;
    carry();
  }

  /** Leaves the sign in the top digit, and every other one from 0 to 2^32 - 1. */
  private void carry() {
    for (int i = 0; i < DIGITS - 1; i++) {
      digits[i + 1] += digits[i] >> Integer.SIZE;
      digits[i] &= DIGIT_MASK;
    }
    terms = 0;
  }

  /**
   * A sum of whole numbers.
   *
   * @throws ArithmeticException if it is no long
   */
  long toLong() {
    carry();
    long sum = 0;
    for (int i = DIGITS - 1; i >= ONE / Integer.SIZE; i--) {
      sum = Math.multiplyExact(sum, 1L << Integer.SIZE) + digits[i];
    }
    return sum;
  }

  /** The nearest double, or with {@code isFloat} the nearest float. It ends the sum. */
  double round(boolean isFloat) {
    if (infinite != 0) {
      return infinite;
    }
    carry();
    int sign = digits[DIGITS - 1] < 0 ? -1 : 1;
    for (int i = 0; i < DIGITS; i++) {
      digits[i] *= sign;
    }
    carry();
    int top = DIGITS - 1;
    while (top > 2 && digits[top] == 0) {
      top--;
    }
    // The top 62 bits, and a last one that says whether any below are set, round as all would.
    int spare = Long.numberOfLeadingZeros(digits[top]) - Integer.SIZE;
    long high = (digits[top] << Integer.SIZE | digits[top - 1]) << spare;
    long low = digits[top - 2] << spare;
    high |= low >>> Integer.SIZE;
    boolean hasMore = (high & 1) != 0 || (low & DIGIT_MASK) != 0;
    for (int i = 0; i < top - 2; i++) {
      hasMore |= digits[i] != 0;
    }
    long bits = sign * (high >>> 1 | (hasMore ? 1 : 0));
    int exponent = (top - 1) * Integer.SIZE - spare + 1 - ONE;
    return isFloat ? Math.scalb((float) bits, exponent) : Math.scalb((double) bits, exponent);
  }
}
