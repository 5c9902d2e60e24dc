package dev.gatun.ecs.math;

/**
 * Reals as floats. Java defines each of these operations exactly, so they agree on every machine.
 */
final class FloatNumbers implements Numbers {
  static final FloatNumbers INSTANCE = new FloatNumbers();

  // StrictMath's sine and cosine allocate. Between these sizes a float is exact in Q32.32.
  private static final double SMALL_ANGLE = 0x1p-8;
  private static final double HUGE_ANGLE = 0x1p31;

  private FloatNumbers() {}

  @Override
  public Mode mode() {
    return Mode.FLOAT;
  }

  @Override
  public int of(int whole) {
    return bits((float) whole);
  }

  @Override
  public int ratio(int numerator, int denominator) {
    if (denominator == 0) {
      throw divisionByZero();
    }
    return fromDouble((double) numerator / denominator);
  }

  @Override
  public int fraction(long randomBits) {
    return bits((float) (int) (randomBits >>> 40) * 0x1p-24f);
  }

  @Override
  public int add(int a, int b) {
    return bits(value(a) + value(b));
  }

  @Override
  public int subtract(int a, int b) {
    return bits(value(a) - value(b));
  }

  @Override
  public int multiply(int a, int b) {
    return bits(value(a) * value(b));
  }

  @Override
  public int divide(int a, int b) {
    if (value(b) == 0) {
      throw divisionByZero();
    }
    return bits(value(a) / value(b));
  }

  @Override
  public int addSaturating(int a, int b) {
    return finite(add(a, b));
  }

  @Override
  public int subtractSaturating(int a, int b) {
    return finite(subtract(a, b));
  }

  @Override
  public int multiplySaturating(int a, int b) {
    return finite(multiply(a, b));
  }

  @Override
  public int divideSaturating(int a, int b) {
    return finite(divide(a, b));
  }

  @Override
  public int negate(int a) {
    return bits(-value(a));
  }

  @Override
  public int sqrt(int a) {
    if (value(a) < 0) {
      throw new ArithmeticException(
          "The real " + value(a) + " has no square root. Clamp it to 0 first.");
    }
    return bits((float) Math.sqrt(value(a)));
  }

  @Override
  public int length(int x, int y) {
    double wideX = value(x);
    double wideY = value(y);
    return fromDouble(Math.sqrt(wideX * wideX + wideY * wideY));
  }

  @Override
  public long lengthSquared(int x, int y) {
    double wideX = value(x);
    double wideY = value(y);
    // The bits of doubles that are not negative have the order of their values.
    return Double.doubleToLongBits(wideX * wideX + wideY * wideY);
  }

  @Override
  public int lerp(int a, int b, int t) {
    double share = value(t);
    return fromDouble(value(a) * (1 - share) + value(b) * share);
  }

  @Override
  public int pi() {
    return fromDouble(Math.PI);
  }

  @Override
  public int sin(int radians) {
    double x = value(radians);
    if (Math.abs(x) < SMALL_ANGLE) {
      return fromDouble(x * (1 - x * x / 6));
    }
    return Math.abs(x) < HUGE_ANGLE
        ? fromPlaces(Angles.sin(Q32.fromDouble(x)))
        : fromDouble(StrictMath.sin(x));
  }

  @Override
  public int cos(int radians) {
    double x = value(radians);
    if (Math.abs(x) < SMALL_ANGLE) {
      return fromDouble(1 - x * x / 2);
    }
    return Math.abs(x) < HUGE_ANGLE
        ? fromPlaces(Angles.cos(Q32.fromDouble(x)))
        : fromDouble(StrictMath.cos(x));
  }

  @Override
  public int atan2(int y, int x) {
    // Adding 0 drops the sign of a zero, which the other mode does not have.
    return fromDouble(StrictMath.atan2(value(y) + 0.0, value(x) + 0.0));
  }

  @Override
  public boolean less(int a, int b) {
    return value(a) < value(b);
  }

  @Override
  public int floor(int a) {
    if (Overflow.CHECKED && !(value(a) >= -0x1p31f && value(a) < 0x1p31f)) {
      throw Overflow.inInt("The real " + value(a));
    }
    return (int) Math.floor(value(a));
  }

  @Override
  public double toDouble(int a) {
    return value(a);
  }

  @Override
  public int fromDouble(double value) {
    return bits((float) value);
  }

  @Override
  public int fromDoubleSaturating(double value) {
    return finite(fromDouble(value));
  }

  @Override
  public String toString() {
    return "float";
  }

  private static int finite(int real) {
    return bits(Math.clamp(value(real), -Float.MAX_VALUE, Float.MAX_VALUE));
  }

  private static int fromPlaces(long result) {
    return bits((float) result / (float) (1L << Angles.PLACES));
  }

  private static float value(int bits) {
    return Float.intBitsToFloat(bits);
  }

  private static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  private static ArithmeticException divisionByZero() {
    return new ArithmeticException("A real was divided by zero. Test the divisor first.");
  }
}
