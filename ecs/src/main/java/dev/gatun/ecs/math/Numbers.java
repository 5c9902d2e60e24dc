package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;

/**
 * A number mode: what the four bytes of a real mean, and the arithmetic on them. Immutable, so any
 * thread may use one.
 *
 * <p>A real travels as an {@code int} that holds its bits. Every mode stores zero as 0. A game
 * written on these methods runs unchanged in any mode. Modes are immutable.
 */
public sealed interface Numbers permits FixedNumbers, FloatNumbers {
  /** The formats of a real. */
  enum Mode {
    /** IEEE 754 floats. */
    FLOAT,
    /** Q16.16 numbers. */
    FIXED
  }

  /** Reals are IEEE 754 floats. */
  static Numbers floats() {
    return FloatNumbers.INSTANCE;
  }

  /** Reals are Q16.16 numbers, with the range, rounding and overflow of {@link Q16}. */
  static Numbers fixed() {
    return FixedNumbers.INSTANCE;
  }

  /**
   * Whether overflow throws an {@link ArithmeticException}, as it does unless the JVM was started
   * with {@code -Dgatun.checkOverflow=false} to play an old replay whose game overflowed.
   */
  static boolean checksOverflow() {
    return Overflow.CHECKED;
  }

  /** The format of these reals. */
  Mode mode();

  /** The real nearest to a whole number. */
  @Real
  int of(int whole);

  /** The real nearest to {@code numerator / denominator}: how a game writes a constant. */
  @Real
  int ratio(int numerator, int denominator);

  /** A real from 0 up to but not including 1, from the high bits of a random {@code long}. */
  @Real
  int fraction(long randomBits);

  /** {@code a + b}. */
  @Real
  int add(@Real int a, @Real int b);

  /** {@code a - b}. */
  @Real
  int subtract(@Real int a, @Real int b);

  /** {@code a * b}. */
  @Real
  int multiply(@Real int a, @Real int b);

  /**
   * {@code a / b}.
   *
   * @throws ArithmeticException if {@code b} is zero
   */
  @Real
  int divide(@Real int a, @Real int b);

  /** As {@link #add}, but a sum beyond this mode's range gives its end. */
  @Real
  int addSaturating(@Real int a, @Real int b);

  /** As {@link #subtract}, but a difference beyond this mode's range gives its end. */
  @Real
  int subtractSaturating(@Real int a, @Real int b);

  /** As {@link #multiply}, but a product beyond this mode's range gives its end. */
  @Real
  int multiplySaturating(@Real int a, @Real int b);

  /** As {@link #divide}, but a quotient beyond this mode's range gives its end. */
  @Real
  int divideSaturating(@Real int a, @Real int b);

  /** {@code -a}. */
  @Real
  int negate(@Real int a);

  /**
   * The square root.
   *
   * @throws ArithmeticException if {@code a} is negative
   */
  @Real
  int sqrt(@Real int a);

  /** The length of a vector. Its square is held in 64 bits, so it does not overflow on the way. */
  @Real
  int length(@Real int x, @Real int y);

  /**
   * The squared length of a vector, in 64 bits, and with no root taken. It is no real: compare it
   * with another by Java's operators, as in {@code lengthSquared(x, y) <= lengthSquared(radius,
   * 0)}.
   */
  long lengthSquared(@Real int x, @Real int y);

  /** {@code a + (b - a) * t}: exactly {@code a} at 0, and {@code b} at 1. */
  @Real
  int lerp(@Real int a, @Real int b, @Real int t);

  /** The real nearest to π. */
  @Real
  int pi();

  /** The sine. */
  @Real
  int sin(@Real int radians);

  /** The cosine. */
  @Real
  int cos(@Real int radians);

  /** The angle of a point, in radians from -π to π. That of the origin is 0. */
  @Real
  int atan2(@Real int y, @Real int x);

  /** {@code a < b}. */
  boolean less(@Real int a, @Real int b);

  /**
   * The greatest whole number that is not above {@code a}.
   *
   * @throws ArithmeticException if no {@code int} holds it
   */
  int floor(@Real int a);

  /** The exact value, for presentation. */
  double toDouble(@Real int a);

  /** The nearest real, for input from a host. */
  @Real
  int fromDouble(double value);

  /** As {@link #fromDouble(double)}, but a value beyond this mode's range gives its end. */
  @Real
  int fromDoubleSaturating(double value);

  /** The value that the bits of a float, double, real or fixed-point field stand for. */
  default double toDouble(Field field, long bits) {
    return switch (field) {
      case FloatField _ -> Float.intBitsToFloat((int) bits);
      case DoubleField _ -> Double.longBitsToDouble(bits);
      case RealField _ -> toDouble((int) bits);
      case Q16Field _ -> Q16.toDouble((int) bits);
      case Q32Field _ -> Q32.toDouble(bits);
      default -> throw holdsNoFractions(field);
    };
  }

  /** The same for a field of any kind. A whole number, boolean or enum is its bits. */
  default double valueOf(Field field, long bits) {
    return field instanceof IntField
            || field instanceof LongField
            || field instanceof BooleanField
            || field instanceof EnumField
        ? (double) bits
        : toDouble(field, bits);
  }

  /** Whether a field holds a {@code float}, as a real does in one of the modes. */
  default boolean isFloat(Field field) {
    return field instanceof FloatField || (field instanceof RealField && mode() == Mode.FLOAT);
  }

  /** The bits of the nearest value that a float, double, real or fixed-point field can hold. */
  default long fromDouble(Field field, double value) {
    return switch (field) {
      case FloatField _ -> Float.floatToRawIntBits((float) value);
      case DoubleField _ -> Double.doubleToRawLongBits(value);
      case RealField _ -> fromDouble(value);
      case Q16Field _ -> Q16.fromDouble(value);
      case Q32Field _ -> Q32.fromDouble(value);
      default -> throw holdsNoFractions(field);
    };
  }

  /** As {@link #fromDouble(Field, double)}, but a value beyond the field's range gives its end. */
  default long fromDoubleSaturating(Field field, double value) {
    return switch (field) {
      case FloatField _ -> floats().fromDoubleSaturating(value);
      case DoubleField _ ->
          Double.doubleToRawLongBits(Math.clamp(value, -Double.MAX_VALUE, Double.MAX_VALUE));
      case RealField _ -> fromDoubleSaturating(value);
      case Q16Field _ -> Q16.fromDoubleSaturating(value);
      case Q32Field _ -> Q32.fromDoubleSaturating(value);
      default -> throw holdsNoFractions(field);
    };
  }

  /** The absolute value. */
  @Real
  default int abs(@Real int a) {
    return less(a, 0) ? negate(a) : a;
  }

  /** The lesser of two reals. */
  @Real
  default int min(@Real int a, @Real int b) {
    return less(b, a) ? b : a;
  }

  /** The greater of two reals. */
  @Real
  default int max(@Real int a, @Real int b) {
    return less(a, b) ? b : a;
  }

  /** The real from {@code min} to {@code max} that is nearest to {@code a}. */
  @Real
  default int clamp(@Real int a, @Real int min, @Real int max) {
    return min(max(a, min), max);
  }

  private static IllegalArgumentException holdsNoFractions(Field field) {
    return new IllegalArgumentException(
        field + " holds no fractions. Declare it as a float, or mark it @Fixed or @Real.");
  }
}
