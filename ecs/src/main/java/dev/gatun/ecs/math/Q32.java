package dev.gatun.ecs.math;

/**
 * Q32.32 numbers: a {@code long} that counts steps of 2^-32, from -2^31 to just under 2^31. Any
 * thread may call these methods.
 *
 * <p>Compare them with Java's operators, and use {@code Math.min}, {@code max} and {@code clamp}. A
 * result that does not fit throws an {@link ArithmeticException}, unless the method's name says
 * that it saturates or wraps. Angles are in radians. Only text allocates, and only the methods
 * named for {@code double} use one.
 */
public final class Q32 {
  /** The number 1. */
  public static final long ONE = 1L << 32;

  /** The nearest to π/2. */
  public static final long HALF_PI = 6_746_518_852L;

  /** The nearest to π. */
  public static final long PI = 13_493_037_705L;

  /** The nearest to 2π. */
  public static final long TWO_PI = 26_986_075_409L;

  private Q32() {}

  /** A whole number, exactly. */
  public static long of(int whole) {
    return (long) whole << 32;
  }

  /**
   * The nearest to {@code numerator / denominator}.
   *
   * @throws ArithmeticException if the denominator is zero
   */
  public static long ratio(int numerator, int denominator) {
    if (denominator == 0) {
      throw Overflow.divisionByZero(String.valueOf(numerator));
    }
    if (Overflow.CHECKED && numerator == Integer.MIN_VALUE && denominator == -1) {
      throw Overflow.inQ32(numerator + " / " + denominator);
    }
    long truncated = of(numerator) / denominator;
    return truncated + of(numerator) % denominator * 2 / denominator;
  }

  /** {@code a + b}, exactly. */
  public static long add(long a, long b) {
    if (Overflow.CHECKED && sumOverflows(a, b)) {
      throw overflow(a, " + ", b);
    }
    return a + b;
  }

  /** {@code a - b}, exactly. */
  public static long subtract(long a, long b) {
    if (Overflow.CHECKED && differenceOverflows(a, b)) {
      throw overflow(a, " - ", b);
    }
    return a - b;
  }

  /** {@code -a}, exactly. */
  public static long negate(long a) {
    return subtract(0, a);
  }

  /** The absolute value, exactly. */
  public static long abs(long a) {
    return a < 0 ? negate(a) : a;
  }

  /** {@code a * b}, rounded down. */
  public static long multiply(long a, long b) {
    if (Overflow.CHECKED && productOverflows(a, b)) {
      throw overflow(a, " * ", b);
    }
    return multiplyWrapping(a, b);
  }

  /**
   * {@code a / b}, rounded toward zero.
   *
   * @throws ArithmeticException if {@code b} is zero
   */
  public static long divide(long a, long b) {
    return quotient(a, b, false);
  }

  /** {@code a + b}, or the end of the range that it lies beyond. */
  public static long addSaturating(long a, long b) {
    return sumOverflows(a, b) ? end(a < 0) : a + b;
  }

  /** {@code a - b}, or the end of the range that it lies beyond. */
  public static long subtractSaturating(long a, long b) {
    return differenceOverflows(a, b) ? end(a < 0) : a - b;
  }

  /** As {@link #multiply}, but a product beyond the range gives its end. */
  public static long multiplySaturating(long a, long b) {
    return productOverflows(a, b) ? end((a ^ b) < 0) : multiplyWrapping(a, b);
  }

  /** As {@link #divide}, but a quotient beyond the range gives its end. */
  public static long divideSaturating(long a, long b) {
    return quotient(a, b, true);
  }

  /** {@code a + b}, modulo 2^32. */
  public static long addWrapping(long a, long b) {
    return a + b;
  }

  /** {@code a - b}, modulo 2^32. */
  public static long subtractWrapping(long a, long b) {
    return a - b;
  }

  /** {@code a * b}, rounded down, modulo 2^32. */
  public static long multiplyWrapping(long a, long b) {
    return (Math.multiplyHigh(a, b) << 32) | ((a * b) >>> 32);
  }

  /** {@code a + (b - a) * t}, rounded down. Only the result can overflow, never {@code b - a}. */
  public static long lerp(long a, long b, long t) {
    long low = b * t - a * t;
    long high = Math.multiplyHigh(b, t) - Math.multiplyHigh(a, t) - Wide.carry(b * t, a * t);
    long sumLow = low + (a << 32);
    long sumHigh = high + (a >> 32) + Wide.carry(sumLow, low);
    if (Overflow.CHECKED && sumHigh != (int) sumHigh) {
      throw Overflow.inQ32("lerp(" + toString(a) + ", " + toString(b) + ", " + toString(t) + ")");
    }
    return (sumHigh << 32) | (sumLow >>> 32);
  }

  /**
   * The nearest to the square root.
   *
   * @throws ArithmeticException if {@code a} is negative
   */
  public static long sqrt(long a) {
    if (a < 0) {
      throw Overflow.noRoot(toString(a));
    }
    return Wide.nearestRoot(a >>> 32, a << 32);
  }

  /** The nearest to the length of a vector. Only the result can overflow, never its square. */
  public static long length(long x, long y) {
    return length(x, y, 0);
  }

  /** The same in 3D. */
  public static long length(long x, long y, long z) {
    long flat = x * x + y * y;
    long low = flat + z * z;
    long high = Math.multiplyHigh(x, x) + Math.multiplyHigh(y, y) + Math.multiplyHigh(z, z);
    long result = Wide.nearestRoot(high + Wide.carry(flat, x * x) + Wide.carry(low, flat), low);
    if (Overflow.CHECKED && result < 0) {
      throw Overflow.inQ32("length(" + toString(x) + ", " + toString(y) + ", " + toString(z) + ")");
    }
    return result;
  }

  /** The sine, within 0.501 steps for any angle. */
  public static long sin(long radians) {
    return Angles.round(Angles.sin(radians), 32);
  }

  /** The cosine, within 0.501 steps for any angle. */
  public static long cos(long radians) {
    return Angles.round(Angles.cos(radians), 32);
  }

  /** The angle of a point, from -π to π and within 0.501 steps. That of the origin is 0. */
  public static long atan2(long y, long x) {
    return Angles.round(Angles.atan2(y, x), 32);
  }

  /** The greatest whole number that is not above {@code a}. */
  public static int floor(long a) {
    return (int) (a >> 32);
  }

  /** The least whole number that is not below {@code a}. */
  public static int ceil(long a) {
    return floor(add(a, ONE - 1));
  }

  /** The nearest whole number, with halves rounded up. */
  public static int round(long a) {
    return floor(add(a, ONE / 2));
  }

  /** The nearest double, for presentation. It is exact up to 2^21. */
  public static double toDouble(long a) {
    return (double) a * 0x1p-32;
  }

  /**
   * The nearest to a double, with halves to even.
   *
   * @throws ArithmeticException if the value is NaN or out of range
   */
  public static long fromDouble(double value) {
    if (Overflow.CHECKED && (value < -0x1p31 || value >= 0x1p31)) {
      throw Overflow.inQ32(String.valueOf(value));
    }
    return fromDoubleSaturating(value);
  }

  /** As {@link #fromDouble}, but a value beyond the range gives its end. */
  public static long fromDoubleSaturating(double value) {
    if (Double.isNaN(value)) {
      throw Overflow.notANumber();
    }
    return (long) Math.rint(value * 0x1p32);
  }

  /**
   * The nearest to a decimal such as {@code -12.375}, with halves to even.
   *
   * @throws NumberFormatException if the text is no decimal, is out of range, or has over 100
   *     characters
   */
  public static long parse(String text) {
    return Decimals.parse(text, 32);
  }

  /** The exact decimal, with no trailing zeros. {@link #parse} gives the number back. */
  public static String toString(long a) {
    return Decimals.print(a, 32);
  }

  private static long quotient(long a, long b, boolean saturates) {
    if (b == 0) {
      throw Overflow.divisionByZero(toString(a));
    }
    // Read as unsigned, these are right for Long.MIN_VALUE too.
    long dividend = Math.abs(a);
    long divisor = Math.abs(b);
    long whole = Long.divideUnsigned(dividend, divisor);
    long size = (whole << 32) | Wide.fraction(dividend - whole * divisor, divisor);
    boolean negative = (a ^ b) < 0;
    if (whole >>> 32 != 0 || (size < 0 && !(negative && size == Long.MIN_VALUE))) {
      if (saturates) {
        return end(negative);
      }
      if (Overflow.CHECKED) {
        throw overflow(a, " / ", b);
      }
    }
    return negative ? -size : size;
  }

  private static boolean sumOverflows(long a, long b) {
    return ((a ^ (a + b)) & (b ^ (a + b))) < 0;
  }

  private static boolean differenceOverflows(long a, long b) {
    return ((a ^ b) & (a ^ (a - b))) < 0;
  }

  private static boolean productOverflows(long a, long b) {
    long high = Math.multiplyHigh(a, b);
    return high != (int) high;
  }

  private static long end(boolean negative) {
    return negative ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  private static ArithmeticException overflow(long a, String operator, long b) {
    return Overflow.inQ32(toString(a) + operator + toString(b));
  }
}
