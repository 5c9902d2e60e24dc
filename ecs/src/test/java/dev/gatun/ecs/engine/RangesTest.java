package dev.gatun.ecs.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RangesTest {
  private static final Duration LEAST = Duration.ofMillis(250);
  private static final Duration MOST = Duration.ofMinutes(10);

  @Test
  void bothEndsBelongToARange() {
    assertThat(Ranges.require("n", 1, 1, 1)).isEqualTo(1);
    assertThat(Ranges.require("x", 0.5, 0.5, 0.5)).isEqualTo(0.5);
    assertThat(Ranges.require("t", MOST, MOST, MOST)).isEqualTo(MOST);
    assertThat(Ranges.atLeast("n", -1, -1)).isEqualTo(-1);
    assertThat(Ranges.notNegative("x", 0)).isZero();
    assertThat(Ranges.elapsed(0)).isZero();
    assertThat(Ranges.requireBytes("A name", "é", 2)).isEqualTo("é");
  }

  @Test
  void aRefusalNamesTheArgumentItsRangeAndItsValue() {
    refused(() -> Ranges.require("n", 0, 1, 8), "n must be 1 to 8, not 0.");
    refused(() -> Ranges.require("n", 1L << 32, 0, 8), "n must be 0 to 8, not 4294967296.");
    refused(() -> Ranges.require("x", 1.5, 0, 0.99), "x must be 0 to 0.99, not 1.5.");
    refused(() -> Ranges.require("x", Double.NaN, 0, 10_000), "x must be 0 to 10000, not NaN.");
    refused(
        () -> Ranges.require("t", Duration.ZERO, LEAST, MOST), "t must be 0.25s to 10m, not 0s.");
    refused(
        () -> Ranges.require("t", Duration.ofMinutes(90), LEAST, MOST),
        "t must be 0.25s to 10m, not 1h30m.");
    refused(() -> Ranges.atLeast("n", 0, 1), "n must be at least 1, not 0.");
    refused(() -> Ranges.notNegative("x", Double.NaN), "x must be 0 or more, not NaN.");
    refused(
        () -> Ranges.elapsed(-1),
        "Elapsed time must be 0 or more, not -1 ns. Measure it with System.nanoTime().");
    refused(
        () -> Ranges.requireBytes("A name", "éé", 3),
        "A name has at most 3 bytes, not 4. Shorten it.");
  }

  private static void refused(Runnable check, String message) {
    assertThatIllegalArgumentException().isThrownBy(check::run).withMessage(message);
  }
}
