package dev.gatun.ecs.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Fixed-point numbers as decimal text. Half of a format's bits are places. */
final class Decimals {
  private static final int MAX_LENGTH = 100;
  private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)");

  private Decimals() {}

  static long parse(String text, int places) {
    if (text.length() > MAX_LENGTH) {
      throw new NumberFormatException(
          "A decimal has at most "
              + MAX_LENGTH
              + " characters, not "
              + text.length()
              + ". Shorten it.");
    }
    if (!DECIMAL.matcher(text).matches()) {
      throw new NumberFormatException(
          "\"" + text + "\" is no decimal. Write it like -12.375, with no exponent or spaces.");
    }
    BigInteger bits =
        new BigDecimal(text)
            .multiply(one(places))
            .setScale(0, RoundingMode.HALF_EVEN)
            .toBigInteger();
    if (bits.bitLength() >= 2 * places) {
      throw new NumberFormatException(Overflow.describe(text, places));
    }
    return bits.longValue();
  }

  static String print(long bits, int places) {
    return BigDecimal.valueOf(bits).divide(one(places)).toPlainString();
  }

  private static BigDecimal one(int places) {
    return BigDecimal.valueOf(1L << places);
  }
}
