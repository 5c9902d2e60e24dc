package dev.gatun.ecs.math;

/** Whether overflow is refused, and the errors of fixed-point arithmetic. */
final class Overflow {
  /** A constant, so that compiled code holds no trace of the checks where they are off. */
  static final boolean CHECKED = !"false".equals(System.getProperty("gatun.checkOverflow"));

  private static final String OLD_REPLAYS =
      " To play an old replay whose game overflowed, start Java with -Dgatun.checkOverflow=false.";

  private Overflow() {}

  static ArithmeticException inQ16(String expression) {
    return new ArithmeticException(describe(expression, 16) + OLD_REPLAYS);
  }

  static ArithmeticException inQ32(String expression) {
    return new ArithmeticException(describe(expression, 32) + OLD_REPLAYS);
  }

  static ArithmeticException inInt(String expression) {
    return new ArithmeticException(
        expression + " does not fit in an int. Clamp the number first." + OLD_REPLAYS);
  }

  static String describe(String expression, int places) {
    return expression
        + (places == 16
            ? " overflows Q16.16, which holds -32768 to just under 32768. Use smaller units, Q32.32"
            : " overflows Q32.32, which holds -2147483648 to just under 2147483648. Use smaller units")
        + " or a function that saturates.";
  }

  static ArithmeticException divisionByZero(String dividend) {
    return new ArithmeticException(dividend + " was divided by zero. Test the divisor first.");
  }

  static ArithmeticException noRoot(String value) {
    return new ArithmeticException(value + " has no square root. Clamp it to 0 first.");
  }

  static ArithmeticException notANumber() {
    return new ArithmeticException("NaN has no fixed-point value. Test for it before converting.");
  }
}
