package dev.gatun.ecs.math;

/** Reals as Q16.16 numbers. */
final class FixedNumbers implements Numbers {
  static final FixedNumbers INSTANCE = new FixedNumbers();

  private FixedNumbers() {}

  @Override
  public Mode mode() {
    return Mode.FIXED;
  }

  @Override
  public int of(int whole) {
    return Q16.of(whole);
  }

  @Override
  public int ratio(int numerator, int denominator) {
    return Q16.ratio(numerator, denominator);
  }

  @Override
  public int fraction(long randomBits) {
    return (int) (randomBits >>> 48);
  }

  @Override
  public int add(int a, int b) {
    return Q16.add(a, b);
  }

  @Override
  public int subtract(int a, int b) {
    return Q16.subtract(a, b);
  }

  @Override
  public int multiply(int a, int b) {
    return Q16.multiply(a, b);
  }

  @Override
  public int divide(int a, int b) {
    return Q16.divide(a, b);
  }

  @Override
  public int addSaturating(int a, int b) {
    return Q16.addSaturating(a, b);
  }

  @Override
  public int subtractSaturating(int a, int b) {
    return Q16.subtractSaturating(a, b);
  }

  @Override
  public int multiplySaturating(int a, int b) {
    return Q16.multiplySaturating(a, b);
  }

  @Override
  public int divideSaturating(int a, int b) {
    return Q16.divideSaturating(a, b);
  }

  @Override
  public int negate(int a) {
    return Q16.negate(a);
  }

  @Override
  public int sqrt(int a) {
    return Q16.sqrt(a);
  }

  @Override
  public int length(int x, int y) {
    return Q16.length(x, y);
  }

  @Override
  public long lengthSquared(int x, int y) {
    return Q16.lengthSquared(x, y);
  }

  @Override
  public int lerp(int a, int b, int t) {
    return Q16.lerp(a, b, t);
  }

  @Override
  public int pi() {
    return Q16.PI;
  }

  @Override
  public int sin(int radians) {
    return Q16.sin(radians);
  }

  @Override
  public int cos(int radians) {
    return Q16.cos(radians);
  }

  @Override
  public int atan2(int y, int x) {
    return Q16.atan2(y, x);
  }

  @Override
  public boolean less(int a, int b) {
    return a < b;
  }

  @Override
  public int floor(int a) {
    return Q16.floor(a);
  }

  @Override
  public double toDouble(int a) {
    return Q16.toDouble(a);
  }

  @Override
  public int fromDouble(double value) {
    return Q16.fromDouble(value);
  }

  @Override
  public int fromDoubleSaturating(double value) {
    return Q16.fromDoubleSaturating(value);
  }

  @Override
  public String toString() {
    return "fixed";
  }
}
