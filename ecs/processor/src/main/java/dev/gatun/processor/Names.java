package dev.gatun.processor;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Turns the paths of one record's fields into Java names, and refuses two that come out alike. */
final class Names {
  private static final Pattern LATER_PART = Pattern.compile("\\.(.)");
  private static final Set<String> OWN_CONSTANTS = Set.of("TYPE", "ALL", "VIEWS", "COLUMNS");

  private final MarkedRecord record;
  private final Map<String, String> pathsByConstant = new HashMap<>();

  Names(MarkedRecord record) {
    this.record = record;
  }

  /** {@code aim.topSpeed} gives {@code AIM_TOP_SPEED}. Each path may ask once. */
  String constant(String path) {
    String name =
        path.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|[.\\[]", "_")
            .replace("]", "")
            .toUpperCase(Locale.ROOT);
    name += OWN_CONSTANTS.contains(name) ? "_FIELD" : "";
    String other = pathsByConstant.put(name, path);
    if (other != null) {
      throw new Mistake(
          record.declaration(path),
          "%s.%s and %s.%s would both be called %s. Rename one."
              .formatted(record.type, other, record.type, path, name));
    }
    return name;
  }

  /** {@code aim.topSpeed} gives {@code aimTopSpeed}. */
  static String method(String path) {
    return LATER_PART
        .matcher(path.replaceAll("[\\[\\]]", ""))
        .replaceAll(part -> Matcher.quoteReplacement(upperFirst(part.group(1))));
  }

  /** A parameter's name, which hides no constant. */
  static String parameter(String name) {
    String lower = lowerFirst(name);
    return SourceVersion.isKeyword(lower) ? lower + "Value" : lower;
  }

  static String upperFirst(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  static String lowerFirst(String name) {
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }
}
