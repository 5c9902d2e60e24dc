package dev.gatun.ecs.math;

import static java.math.RoundingMode.CEILING;
import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.FLOOR;
import static java.math.RoundingMode.HALF_EVEN;
import static java.math.RoundingMode.HALF_UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs here with checks, and from {@link UncheckedModeTest} without. */
class FixedArithmeticTest {
  private static final int ROUNDS = 20_000;
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private String operands = "";

  @Test
  void q16ArithmeticIsTheExactResultRoundedAsDocumented() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < ROUNDS; round++) {
      int a = (int) Exact.awkward(random, 32);
      int b = (int) Exact.awkward(random, 32);
      int t = (int) Exact.awkward(random, 32);
      long wide = Exact.awkward(random, 64);
      operands = a + ", " + b + ", " + t + ", " + wide;
      BigDecimal x = Exact.value(a, 16);
      BigDecimal y = Exact.value(b, 16);
      expect(16, x.add(y), FLOOR, () -> Q16.add(a, b));
      expect(16, x.subtract(y), FLOOR, () -> Q16.subtract(a, b));
      expect(16, x.negate(), FLOOR, () -> Q16.negate(a));
      expect(16, x.abs(), FLOOR, () -> Q16.abs(a));
      expect(16, x.multiply(y), FLOOR, () -> Q16.multiply(a, b));
      expect(16, x.add(y.subtract(x).multiply(Exact.value(t, 16))), FLOOR, () -> Q16.lerp(a, b, t));
      expect(16, BigDecimal.valueOf(a), FLOOR, () -> Q16.of(a));
      expectSaturated(16, BigDecimal.valueOf(a), FLOOR, Q16.ofSaturating(a));
      expectSaturated(16, x.add(y), FLOOR, Numbers.fixed().addSaturating(a, b));
      expectSaturated(16, x.subtract(y), FLOOR, Numbers.fixed().subtractSaturating(a, b));
      expectSaturated(16, x.multiply(y), FLOOR, Numbers.fixed().multiplySaturating(a, b));
      expectWrapped(16, x.add(y), Q16.addWrapping(a, b));
      expectWrapped(16, x.subtract(y), Q16.subtractWrapping(a, b));
      expectWrapped(16, x.multiply(y), Q16.multiplyWrapping(a, b));
      double value = Math.scalb((double) wide, -24);
      expectSaturated(16, new BigDecimal(value), HALF_EVEN, Q16.fromDoubleSaturating(value));
      expectSaturated(32, new BigDecimal(value), HALF_EVEN, Q32.fromDoubleSaturating(value));
      expect(32, x.pow(2).add(y.pow(2)), FLOOR, () -> Q16.lengthSquared(a, b));
      expect(16, root(x.pow(2).add(y.pow(2))), HALF_UP, () -> Q16.length(a, b));
      expect(32, x, FLOOR, () -> Q16.toQ32(a));
      expect(16, Exact.value(wide, 32).add(Exact.value(1, 17)), FLOOR, () -> Q16.fromQ32(wide));
      expectWhole(x, FLOOR, () -> Q16.floor(a));
      expectWhole(x, CEILING, () -> Q16.ceil(a));
      expectWhole(x.add(HALF), FLOOR, () -> Q16.round(a));
      if (a >= 0) {
        expect(16, root(x), HALF_UP, () -> Q16.sqrt(a));
      }
      if (b != 0) {
        expect(16, x.divide(y, Exact.DIGITS), DOWN, () -> Q16.divide(a, b));
        expectSaturated(
            16, x.divide(y, Exact.DIGITS), DOWN, Numbers.fixed().divideSaturating(a, b));
        expect(16, x.divide(y, Exact.DIGITS), HALF_UP, () -> Q16.ratio(a, b));
        expect(32, x.divide(y, Exact.DIGITS), HALF_UP, () -> Q32.ratio(a, b));
      }
    }
  }

  @Test
  void q32ArithmeticIsTheExactResultRoundedAsDocumented() {
    SplittableRandom random = new SplittableRandom(2);
    for (int round = 0; round < ROUNDS; round++) {
      long a = Exact.awkward(random, 64);
      long b = Exact.awkward(random, 64);
      long t = Exact.awkward(random, 64);
      operands = a + ", " + b + ", " + t;
      BigDecimal x = Exact.value(a, 32);
      BigDecimal y = Exact.value(b, 32);
      BigDecimal z = Exact.value(t, 32);
      expect(32, x.add(y), FLOOR, () -> Q32.add(a, b));
      expect(32, x.subtract(y), FLOOR, () -> Q32.subtract(a, b));
      expect(32, x.negate(), FLOOR, () -> Q32.negate(a));
      expect(32, x.abs(), FLOOR, () -> Q32.abs(a));
      expect(32, x.multiply(y), FLOOR, () -> Q32.multiply(a, b));
      expectSaturated(32, x.add(y), FLOOR, Q32.addSaturating(a, b));
      expectSaturated(32, x.subtract(y), FLOOR, Q32.subtractSaturating(a, b));
      expectSaturated(32, x.multiply(y), FLOOR, Q32.multiplySaturating(a, b));
      expectWrapped(32, x.add(y), Q32.addWrapping(a, b));
      expectWrapped(32, x.subtract(y), Q32.subtractWrapping(a, b));
      expectWrapped(32, x.multiply(y), Q32.multiplyWrapping(a, b));
      expect(32, x.add(y.subtract(x).multiply(z)), FLOOR, () -> Q32.lerp(a, b, t));
      expect(32, root(x.pow(2).add(y.pow(2))), HALF_UP, () -> Q32.length(a, b));
      expect(32, root(x.pow(2).add(y.pow(2)).add(z.pow(2))), HALF_UP, () -> Q32.length(a, b, t));
      expectWhole(x, FLOOR, () -> Q32.floor(a));
      expectWhole(x, CEILING, () -> Q32.ceil(a));
      expectWhole(x.add(HALF), FLOOR, () -> Q32.round(a));
      if (a >= 0) {
        expect(32, root(x), HALF_UP, () -> Q32.sqrt(a));
      }
      if (b != 0) {
        expect(32, x.divide(y, Exact.DIGITS), DOWN, () -> Q32.divide(a, b));
        expectSaturated(32, x.divide(y, Exact.DIGITS), DOWN, Q32.divideSaturating(a, b));
      }
    }
  }

  @Test
  void overflowIsCheckedWithNoOptionSet() {
    assertThatThrownBy(() -> Q16.of(40_000)).hasMessageStartingWith("40000 overflows Q16.16");
  }

  @Test
  void theEndsOfTheRangeOverflowOnlyWhenPassed() {
    BigDecimal end = BigDecimal.TWO.pow(31);
    long min = Long.MIN_VALUE;
    expect(32, end.negate(), DOWN, () -> Q32.divide(min, Q32.ONE));
    expect(32, end, DOWN, () -> Q32.divide(min, -Q32.ONE));
    expect(32, end, DOWN, () -> Q32.multiply(min, -Q32.ONE));
    expect(32, end, DOWN, () -> Q32.ratio(Integer.MIN_VALUE, -1));
    expect(32, end, DOWN, () -> Q16.lengthSquared(Integer.MIN_VALUE, Integer.MIN_VALUE));
    expect(
        32,
        root(end.pow(2).multiply(BigDecimal.valueOf(3))),
        HALF_UP,
        () -> Q32.length(min, min, min));
    assertThat(Q32.fromDouble(-0x1p31)).isEqualTo(min);
    assertThat(Q16.fromDouble(-0x1p15)).isEqualTo(Integer.MIN_VALUE);
    Numbers floats = Numbers.floats();
    assertThat(floats.floor(floats.fromDouble(-0x1p31))).isEqualTo(Integer.MIN_VALUE);
    if (Numbers.checksOverflow()) {
      assertThatThrownBy(() -> Q32.fromDouble(0x1p31)).hasMessageContaining("overflows Q32.32");
      assertThatThrownBy(() -> Q16.fromDouble(0x1p15)).hasMessageContaining("overflows Q16.16");
      assertThatThrownBy(() -> Numbers.fixed().multiply(Q16.of(182), Q16.parse("182.5")))
          .hasMessageStartingWith("182 * 182.5 overflows Q16.16")
          .hasMessageContaining("-Dgatun.checkOverflow=false");
      for (double beyond : new double[] {0x1p31, -0x1.000002p31, Double.NaN}) {
        assertThatThrownBy(() -> floats.floor(floats.fromDouble(beyond)))
            .hasMessageContaining("does not fit in an int");
      }
    } else {
      assertThat(floats.floor(floats.fromDouble(1e20))).isEqualTo(Integer.MAX_VALUE);
      assertThat(Q32.fromDouble(Double.POSITIVE_INFINITY)).isEqualTo(Long.MAX_VALUE);
      assertThat(Q16.fromDouble(-1e9)).isEqualTo(Integer.MIN_VALUE);
    }
  }

  @Test
  void rootsAreRightOnBothSidesOfEachSquareAndEachHalf() {
    SplittableRandom random = new SplittableRandom(3);
    for (int round = 0; round < ROUNDS; round++) {
      long root = Math.max(2, Exact.awkward(random, 64) & Long.MAX_VALUE);
      BigInteger big = BigInteger.valueOf(root);
      for (int step = -1; step <= 1; step++) {
        BigInteger square = big.pow(2).add(BigInteger.valueOf(step));
        BigInteger half = square.add(big);
        assertThat(Wide.nearestRoot(square.shiftRight(64).longValue(), square.longValue()))
            .isEqualTo(root);
        assertThat(Wide.nearestRoot(half.shiftRight(64).longValue(), half.longValue()))
            .isEqualTo(step > 0 ? root + 1 : root);
      }
    }
  }

  @Test
  void textAndDoublesConvertExactlyOrToTheNearest() {
    SplittableRandom random = new SplittableRandom(4);
    for (int round = 0; round < ROUNDS / 10; round++) {
      long wide = Exact.awkward(random, 64);
      int narrow = (int) Exact.awkward(random, 32);
      assertThat(new BigDecimal(Q32.toString(wide)).multiply(BigDecimal.valueOf(Q32.ONE)))
          .isEqualByComparingTo(BigDecimal.valueOf(wide));
      assertThat(new BigDecimal(Q16.toString(narrow)))
          .isEqualByComparingTo(new BigDecimal(Q16.toDouble(narrow)));
      assertThat(Q32.parse(Q32.toString(wide))).isEqualTo(wide);
      assertThat(Q16.parse(Q16.toString(narrow))).isEqualTo(narrow);
      assertThat(Q32.toDouble(wide)).isEqualTo(Exact.value(wide, 32).doubleValue());

      double value = Math.scalb((double) narrow, -random.nextInt(17, 36));
      BigDecimal exact = new BigDecimal(value);
      operands = exact.toPlainString();
      expect(16, exact, HALF_EVEN, () -> Q16.fromDouble(value));
      expect(32, exact, HALF_EVEN, () -> Q32.fromDouble(value));
      expect(16, exact, HALF_EVEN, () -> Q16.parse(exact.toPlainString()));
      expect(32, exact, HALF_EVEN, () -> Q32.parse(exact.toPlainString()));
    }
    assertThat(Stream.of(0, Q16.of(100), -1, Q16.parse("+.50")).map(Q16::toString))
        .containsExactly("0", "100", "-0.0000152587890625", "0.5");
  }

  @Test
  void whatHasNoAnswerIsRefusedWithItsValue() {
    for (String text : List.of("", "-", ".", "1e3", " 1", "1,5", "NaN", "0x10", "\u0663")) {
      assertThatThrownBy(() -> Q32.parse(text))
          .isInstanceOf(NumberFormatException.class)
          .hasMessageContaining("is no decimal");
    }
    assertThatThrownBy(() -> Q16.parse("32767.999999"))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContaining("overflows Q16.16");
    assertThatThrownBy(() -> Q32.parse("-2147483648.1")).hasMessageContaining("overflows Q32.32");
    assertThatThrownBy(() -> Q32.parse("0".repeat(101))).hasMessageContaining("at most 100");
    for (LongSupplier call :
        List.<LongSupplier>of(
            () -> Q16.divide(Q16.of(3), 0),
            () -> Q32.divide(Q32.of(3), 0),
            () -> Q16.ratio(3, 0),
            () -> Q32.ratio(3, 0))) {
      assertThatThrownBy(call::getAsLong)
          .isInstanceOf(ArithmeticException.class)
          .hasMessageStartingWith("3 was divided by zero");
    }
    assertThatThrownBy(() -> Q16.sqrt(-Q16.ONE)).hasMessageStartingWith("-1 has no square root");
    assertThatThrownBy(() -> Q32.sqrt(-1)).hasMessageContaining("has no square root");
    assertThatThrownBy(() -> Q16.fromDouble(Double.NaN)).hasMessageStartingWith("NaN");
    assertThatThrownBy(() -> Q32.fromDouble(Double.NaN)).hasMessageStartingWith("NaN");
  }

  /** Rounded down at 60 places, which is on the same side of every half step as the root. */
  private static BigDecimal root(BigDecimal square) {
    return new BigDecimal(square.movePointRight(120).toBigInteger().sqrt(), 60);
  }

  private static BigInteger steps(int places, BigDecimal exact, RoundingMode rounding) {
    return exact.multiply(BigDecimal.valueOf(1L << places)).setScale(0, rounding).toBigInteger();
  }

  private void expect(int places, BigDecimal exact, RoundingMode rounding, LongSupplier call) {
    expectBits(2 * places, steps(places, exact, rounding), call);
  }

  private void expectSaturated(int places, BigDecimal exact, RoundingMode rounding, long result) {
    BigInteger most = BigInteger.TWO.pow(2 * places - 1).subtract(BigInteger.ONE);
    expectBits(2 * places, steps(places, exact, rounding).min(most).max(most.not()), () -> result);
  }

  private void expectWrapped(int places, BigDecimal exact, long result) {
    BigInteger bits = steps(places, exact, FLOOR);
    expectBits(
        64, BigInteger.valueOf(places == 16 ? bits.intValue() : bits.longValue()), () -> result);
  }

  private void expectWhole(BigDecimal exact, RoundingMode rounding, LongSupplier call) {
    expectBits(32, exact.setScale(0, rounding).toBigInteger(), call);
  }

  private void expectBits(int width, BigInteger bits, LongSupplier call) {
    long wrapped = width == 32 ? bits.intValue() : bits.longValue();
    if (Numbers.checksOverflow() && bits.bitLength() >= width) {
      assertThat(catchThrowable(call::getAsLong))
          .as(operands)
          .isInstanceOf(ArithmeticException.class);
    } else if (call.getAsLong() != wrapped) {
      throw new AssertionError(call.getAsLong() + " is not " + wrapped + ", for " + operands);
    }
  }
}
