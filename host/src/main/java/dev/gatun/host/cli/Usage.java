package dev.gatun.host.cli;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the values of options, with messages that name the option. */
public final class Usage {
  private Usage() {}

  /** Refuses the command if it is {@code wrong}, with a formatted message that names the cure. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static void refuseIf(boolean wrong, String pattern, @Nullable Object... values) {
    if (wrong) {
      throw new UsageException(Report.format(pattern, values));
    }
  }

  /** Refuses a number outside its range. Null stands for an option that was not given. */
  public static void require(String option, @Nullable Number value, long least, long most) {
    boolean outside =
        value != null && !(value.doubleValue() >= least && value.doubleValue() <= most);
    refuseIf(outside, "%s must be %s to %s, not %s.", option, least, most, value);
  }

  /** The parts of a value that has a form. {@code example} follows "must be like". */
  public static Matcher parse(String option, String value, String form, String example) {
    Matcher parts = Pattern.compile(form).matcher(value);
    refuseIf(!parts.matches(), "%s must be like %s, not %s.", option, example, value);
    return parts;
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
    String others = String.join(", ", words.subList(0, words.size() - 1));
    refuseIf(index < 0, "%s must be %s or %s, not %s.", option, others, words.getLast(), word);
    return choices.get(index);
  }
}
