package dev.gatun.ecs.math;

/**
 * Q16.16 numbers: an {@code int} that counts steps of 2^-16, from -32768 to just under 32768. Any
 * thread may call these methods.
 *
 * <p>Compare them with Java's operators, and use {@code Math.min}, {@code max} and {@code clamp}. A
 * result that does not fit throws an {@link ArithmeticException}, unless the method's name says
 * that it saturates or wraps. Angles are in radians. Only text allocates, and only the methods
 * named for {@code double} use one.
 */
public final class Q16 {
  /** The number 1. */
  public static final int ONE = 1 << 16;

  /** The nearest to π/2. */
  public static final int HALF_PI = 102_944;

  /** The nearest to π. */
  public static final int PI = 205_887;

  /** The nearest to 2π. */
  public static final int TWO_PI = 411_775;

  private Q16() {}

  /** A whole number, exactly. */
  public static int of(int whole) {
    if (Overflow.CHECKED && whole != (short) whole) {
      throw Overflow.inQ16(String.valueOf(whole));
    }
    return whole << 16;
  }

  /**
   * The nearest to {@code numerator / denominator}, with halves away from zero.
   *
   * @throws ArithmeticException if the denominator is zero
   */
  public static int ratio(int numerator, int denominator) {
    if (denominator == 0) {
      throw Overflow.divisionByZero(String.valueOf(numerator));
    }
    long halfSteps = ((long) numerator << 17) / denominator;
    long result = (halfSteps + Long.signum(halfSteps)) / 2;
    if (overflows(result)) {
      throw Overflow.inQ16(numerator + " / " + denominator);
    }
    return (int) result;
  }

  /** {@code a + b}, exactly. */
  public static int add(int a, int b) {
    return narrow((long) a + b, a, " + ", b);
  }

  /** {@code a - b}, exactly. */
  public static int subtract(int a, int b) {
    return narrow((long) a - b, a, " - ", b);
  }

  /** {@code -a}, exactly. */
  public static int negate(int a) {
    return subtract(0, a);
  }

  /** The absolute value, exactly. */
  public static int abs(int a) {
    return a < 0 ? negate(a) : a;
  }

  /** {@code a * b}, rounded down. */
  public static int multiply(int a, int b) {
    return narrow(((long) a * b) >> 16, a, " * ", b);
  }

  /**
   * {@code a / b}, rounded toward zero.
   *
   * @throws ArithmeticException if {@code b} is zero
   */
  public static int divide(int a, int b) {
    return narrow(quotient(a, b), a, " / ", b);
  }

  /** A whole number, or the end of the range that it lies beyond. */
  public static int ofSaturating(int whole) {
    return saturate((long) whole << 16);
  }

  /** {@code a + b}, or the end of the range that it lies beyond. */
  public static int addSaturating(int a, int b) {
    return saturate((long) a + b);
  }

  /** {@code a - b}, or the end of the range that it lies beyond. */
  public static int subtractSaturating(int a, int b) {
    return saturate((long) a - b);
  }

  /** As {@link #multiply}, but a product beyond the range gives its end. */
  public static int multiplySaturating(int a, int b) {
    return saturate(((long) a * b) >> 16);
  }

  /** As {@link #divide}, but a quotient beyond the range gives its end. */
  public static int divideSaturating(int a, int b) {
    return saturate(quotient(a, b));
  }

  /** {@code a + b}, modulo 65536. */
  public static int addWrapping(int a, int b) {
    return a + b;
  }

  /** {@code a - b}, modulo 65536. */
  public static int subtractWrapping(int a, int b) {
    return a - b;
  }

  /** {@code a * b}, rounded down, modulo 65536. */
  public static int multiplyWrapping(int a, int b) {
    return (int) (((long) a * b) >> 16);
  }

  /** {@code a + (b - a) * t}, rounded down. Only the result can overflow, never {@code b - a}. */
  public static int lerp(int a, int b, int t) {
    long result = a + ((((long) b - a) * t) >> 16);
    if (overflows(result)) {
      throw Overflow.inQ16("lerp(" + toString(a) + ", " + toString(b) + ", " + toString(t) + ")");
    }
    return (int) result;
  }

  /**
   * The nearest to the square root.
   *
   * @throws ArithmeticException if {@code a} is negative
   */
  public static int sqrt(int a) {
    if (a < 0) {
      throw Overflow.noRoot(toString(a));
    }
    return (int) Wide.nearestRoot(0, (long) a << 16);
  }

  /** {@code x * x + y * y}, exactly, in Q32.32: in Q16.16 it would overflow at a length of 182. */
  public static long lengthSquared(int x, int y) {
    return Q32.add((long) x * x, (long) y * y);
  }

  /** The nearest to the length of a vector. Only the result can overflow, never its square. */
  public static int length(int x, int y) {
    long result = Wide.nearestRoot(0, (long) x * x + (long) y * y);
    if (overflows(result)) {
      throw Overflow.inQ16("length(" + toString(x) + ", " + toString(y) + ")");
    }
    return (int) result;
  }

  /** The sine, within 0.501 steps for any angle. */
  public static int sin(int radians) {
    return (int) Angles.round(Angles.sin(toQ32(radians)), 16);
  }

  /** The cosine, within 0.501 steps for any angle. */
  public static int cos(int radians) {
    return (int) Angles.round(Angles.cos(toQ32(radians)), 16);
  }

  /** The angle of a point, from -π to π and within 0.501 steps. That of the origin is 0. */
  public static int atan2(int y, int x) {
    return (int) Angles.round(Angles.atan2(y, x), 16);
  }

  /** The greatest whole number that is not above {@code a}. */
  public static int floor(int a) {
    return a >> 16;
  }

  /** The least whole number that is not below {@code a}. */
  public static int ceil(int a) {
    return (int) (((long) a + ONE - 1) >> 16);
  }

  /** The nearest whole number, with halves rounded up. */
  public static int round(int a) {
    return (a >> 16) + ((a >> 15) & 1);
  }

  /** The same number in Q32.32. */
  public static long toQ32(int a) {
    return (long) a << 16;
  }

  /** The nearest to a Q32.32 number, with halves rounded up. */
  public static int fromQ32(long a) {
    long result = (a >> 16) + ((a >> 15) & 1);
    if (overflows(result)) {
      throw Overflow.inQ16(Q32.toString(a));
    }
    return (int) result;
  }

  /** The exact value, for presentation. */
  public static double toDouble(int a) {
    return a * 0x1p-16;
  }

  /**
   * The nearest to a double, with halves to even.
   *
   * @throws ArithmeticException if the value is NaN or out of range
   */
  public static int fromDouble(double value) {
    if (overflows((long) Math.rint(value * 0x1p16))) {
      throw Overflow.inQ16(String.valueOf(value));
    }
    return fromDoubleSaturating(value);
  }

  /** As {@link #fromDouble}, but a value beyond the range gives its end. */
  public static int fromDoubleSaturating(double value) {
    if (Double.isNaN(value)) {
      throw Overflow.notANumber();
    }
    return (int) Math.rint(value * 0x1p16);
  }

  /**
   * The nearest to a decimal such as {@code -12.375}, with halves to even.
   *
   * @throws NumberFormatException if the text is no decimal, is out of range, or has over 100
   *     characters
   */
  public static int parse(String text) {
    return (int) Decimals.parse(text, 16);
  }

  /** The exact decimal, with no trailing zeros. {@link #parse} gives the number back. */
  public static String toString(int a) {
    return Decimals.print(a, 16);
  }

  private static long quotient(int a, int b) {
    if (b == 0) {
      throw Overflow.divisionByZero(toString(a));
    }
    return ((long) a << 16) / b;
  }

  private static int saturate(long result) {
    return Math.clamp(result, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static boolean overflows(long result) {
    return Overflow.CHECKED && result != (int) result;
  }

  private static int narrow(long result, int a, String operator, int b) {
    if (overflows(result)) {
      throw Overflow.inQ16(toString(a) + operator + toString(b));
    }
    return (int) result;
  }
}
