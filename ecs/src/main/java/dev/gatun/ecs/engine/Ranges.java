package dev.gatun.ecs.engine;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Locale;

/**
 * Checks arguments. Each method returns its value, or throws an {@link IllegalArgumentException}
 * whose sentence begins with {@code what}. Both ends belong to a range, and NaN is in none.
 */
public final class Ranges {
  private Ranges() {}

  public static int require(String what, int value, int least, int most) {
    return (int) require(what, (long) value, least, most);
  }

  public static long require(String what, long value, long least, long most) {
    if (value < least || value > most) {
      throw outside(what, least + " to " + most, value);
    }
    return value;
  }

  public static double require(String what, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw outside(what, text(least) + " to " + text(most), value);
    }
    return value;
  }

  public static Duration require(String what, Duration time, Duration least, Duration most) {
    if (time.compareTo(least) < 0 || time.compareTo(most) > 0) {
      throw outside(what, text(least) + " to " + text(most), text(time));
    }
    return time;
  }

  public static long atLeast(String what, long value, long least) {
    if (value < least) {
      throw outside(what, "at least " + least, value);
    }
    return value;
  }

  public static double notNegative(String what, double value) {
    if (!(value >= 0)) {
      throw outside(what, "0 or more", value);
    }
    return value;
  }

  /** The time since a host's last frame. */
  public static long elapsed(long nanos) {
    if (nanos < 0) {
      throw outside("Elapsed time", "0 or more", nanos + " ns. Measure it with System.nanoTime()");
    }
    return nanos;
  }

  /** Limits the size of a text in UTF-8. */
  public static String requireBytes(String what, String text, int most) {
    int bytes = text.getBytes(StandardCharsets.UTF_8).length;
    if (bytes > most) {
      throw new IllegalArgumentException(
          what + " has at most " + most + " bytes, not " + bytes + ". Shorten it.");
    }
    return text;
  }

  private static String text(double number) {
    return Double.toString(number).replaceFirst("\\.0$", "");
  }

  /** Such as "0.25s" or "1h30m". */
  private static String text(Duration time) {
    return time.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }

  private static IllegalArgumentException outside(String what, String range, Object value) {
    return new IllegalArgumentException(what + " must be " + range + ", not " + value + ".");
  }
}
