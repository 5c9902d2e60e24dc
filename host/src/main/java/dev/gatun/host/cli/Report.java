package dev.gatun.host.cli;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a command's work went: fields for {@code --json}, text for people, and a verdict. */
@SuppressWarnings("AnnotateFormatMethod")
public final class Report {
  private static final Pattern FIELD = Pattern.compile("\\{(\\w+)}");

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private boolean passed = true;

  /** Formats alike in every locale. */
  public static String format(String pattern, @Nullable Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  public Report put(String key, @Nullable Object value) {
    fields.put(key, value);
    return this;
  }

  public Report putAll(Map<String, ?> more) {
    fields.putAll(more);
    return this;
  }

  /** Adds a formatted line. In the pattern, {@code {key}} stands for a field that was put. */
  public Report line(String pattern, @Nullable Object... values) {
    String filled = FIELD.matcher(pattern).replaceAll(key -> show(fields.get(key.group(1))));
    return text(format(filled, values));
  }

  private static String show(@Nullable Object value) {
    String shown = format(value instanceof Long || value instanceof Integer ? "%,d" : "%s", value);
    return Matcher.quoteReplacement(shown.replace("%", "%%"));
  }

  /** Adds a line as it is. */
  public Report text(String line) {
    text.append(line).append('\n');
    return this;
  }

  public String text() {
    return text.toString().stripTrailing();
  }

  /** Fails the report unless a check holds, such as equal hashes or a bound. */
  public Report require(boolean holds) {
    passed &= holds;
    return this;
  }

  public boolean passed() {
    return passed;
  }

  public Map<String, @Nullable Object> fields() {
    return fields;
  }
}
