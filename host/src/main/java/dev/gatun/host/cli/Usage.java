package dev.gatun.host.cli;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Checks the values of options, with messages that name the option. */
public final class Usage {
  private Usage() {}

  /** Refuses a number outside its range. */
  public static void require(String option, long value, long least, long most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          option + " must be " + least + " to " + most + ", not " + value + ".");
    }
  }

  /** A time that was given in milliseconds. */
  public static Duration millis(String option, int value, int most) {
    require(option, value, 0, most);
    return Duration.ofMillis(value);
  }

  /** The choice that prints as {@code word}, in any case. */
  public static <T> T choice(String option, String word, List<T> choices) {
    List<String> words =
        choices.stream().map(choice -> choice.toString().toLowerCase(Locale.ROOT)).toList();
    int index = words.indexOf(word.toLowerCase(Locale.ROOT));
    if (index < 0) {
      String others = String.join(", ", words.subList(0, words.size() - 1));
      throw new IllegalArgumentException(
          option + " must be " + others + " or " + words.getLast() + ", not " + word + ".");
    }
    return choices.get(index);
  }
}
