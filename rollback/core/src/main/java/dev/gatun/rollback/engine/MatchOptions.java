package dev.gatun.rollback.engine;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The limits on a match's options, which hold for apps, files and peers alike. */
public final class MatchOptions {
  public static final int MAX_OPTIONS = 64;

  /** The most that one option's name and value take together, in UTF-8. */
  public static final int MAX_BYTES = 256;

  private MatchOptions() {}

  /** An immutable, sorted copy. Throws {@link IllegalArgumentException} beyond the limits. */
  public static SortedMap<String, String> copyOf(Map<String, String> options) {
    if (options.size() > MAX_OPTIONS) {
      throw new IllegalArgumentException(
          "A match has at most %d options, not %d. Join some."
              .formatted(MAX_OPTIONS, options.size()));
    }
    options.forEach(
        (name, value) -> {
          int bytes = name.concat(value).getBytes(StandardCharsets.UTF_8).length;
          if (bytes > MAX_BYTES) {
            throw new IllegalArgumentException(
                "An option has at most %d bytes, not %d. Shorten it.".formatted(MAX_BYTES, bytes));
          }
        });
    return Collections.unmodifiableSortedMap(new TreeMap<>(options));
  }
}
