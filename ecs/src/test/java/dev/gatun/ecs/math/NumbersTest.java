package dev.gatun.ecs.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NumbersTest {
  static Stream<Numbers> modes() {
    return Stream.of(Numbers.floats(), Numbers.fixed());
  }

  @ParameterizedTest
  @MethodSource("modes")
  void oneFormulaGivesOneAnswerInEitherMode(Numbers n) {
    int a = n.ratio(-5, 2);
    int b = n.of(4);
    int[] reals = {
      n.add(a, b),
      n.subtract(a, b),
      n.multiply(a, b),
      n.divide(a, b),
      n.negate(a),
      n.abs(a),
      n.sqrt(b),
      n.length(n.of(-300), n.of(400)),
      n.lerp(a, b, n.ratio(1, 4)),
      n.min(a, b),
      n.max(a, b),
      n.clamp(b, a, 0),
      n.of(n.floor(a)),
      n.fraction(3L << 62),
      n.fromDouble(0.125),
      n.pi(),
      n.sin(a),
      n.cos(a),
      n.atan2(a, b),
      n.atan2(n.negate(0), n.negate(0))
    };
    assertThat(IntStream.of(reals).mapToDouble(n::toDouble).toArray())
        .containsExactly(
            new double[] {
              1.5,
              -6.5,
              -10,
              -0.625,
              2.5,
              2.5,
              2,
              500,
              -0.875,
              -2.5,
              4,
              0,
              -3,
              0.75,
              0.125,
              Math.PI,
              Math.sin(-2.5),
              Math.cos(-2.5),
              Math.atan2(-2.5, 4),
              0
            },
            within(0x1p-17));
    assertThat(n.less(n.fraction(-1), n.of(1))).isTrue();
    assertThat(n.lerp(n.of(30_000), n.ratio(-1, 3), n.of(1))).isEqualTo(n.ratio(-1, 3));
  }

  @ParameterizedTest
  @MethodSource("modes")
  void saturatingFunctionsStopAtTheEndsOfTheModesRange(Numbers n) {
    boolean floats = n.mode() == Numbers.Mode.FLOAT;
    int most = n.fromDoubleSaturating(1e300);
    int least = n.fromDoubleSaturating(Double.NEGATIVE_INFINITY);
    assertThat(n.toDouble(most)).isEqualTo(floats ? Float.MAX_VALUE : 32768 - 0x1p-16);
    assertThat(n.toDouble(least)).isEqualTo(floats ? -Float.MAX_VALUE : -32768);
    assertThat(n.addSaturating(most, most)).isEqualTo(most);
    assertThat(n.subtractSaturating(least, most)).isEqualTo(least);
    assertThat(n.multiplySaturating(least, least)).isEqualTo(most);
    assertThat(n.divideSaturating(most, n.ratio(-1, 2))).isEqualTo(least);
    assertThat(n.multiplySaturating(n.of(3), n.of(-4))).isEqualTo(n.of(-12));
  }

  @ParameterizedTest
  @MethodSource("modes")
  void squaredLengthsKeepTheirOrderFarPast182Units(Numbers n) {
    for (int size = 1; size < 6000; size++) {
      long square = n.lengthSquared(n.of(3 * size), n.of(-4 * size));
      assertThat(square)
          .isEqualTo(n.lengthSquared(n.of(5 * size), 0))
          .isGreaterThan(n.lengthSquared(n.of(5 * size - 1), n.of(1)));
    }
  }
}
