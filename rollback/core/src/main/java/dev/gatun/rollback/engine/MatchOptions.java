package dev.gatun.rollback.engine;

import dev.gatun.ecs.engine.Ranges;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/** The limits on a match's options, which hold for apps, files and peers alike. */
public final class MatchOptions {
  public static final int MAX_OPTIONS = 64;

  /** The most that one option's name and value take together, in UTF-8. */
  public static final int MAX_BYTES = 256;

  /** The option that carries a public seed that was set, into files and to peers. */
  public static final String PUBLIC_SEED = "gatun.publicSeed";

  private MatchOptions() {}

  /** The public seed that the options carry. Throws {@link NumberFormatException} for no number. */
  public static OptionalLong publicSeed(Map<String, String> options) {
    String text = options.get(PUBLIC_SEED);
    return text == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text));
  }

  /** A copy that carries this public seed, unless the options have one already. */
  public static Map<String, String> withPublicSeed(Map<String, String> options, long publicSeed) {
    Map<String, String> more = new TreeMap<>(options);
    more.putIfAbsent(PUBLIC_SEED, Long.toString(publicSeed));
    return copyOf(more);
  }

  /** An immutable, sorted copy. Throws {@link IllegalArgumentException} beyond the limits. */
  public static SortedMap<String, String> copyOf(Map<String, String> options) {
    if (options.size() > MAX_OPTIONS) {
      throw new IllegalArgumentException(
          "A match has at most %d options, not %d. Join some."
              .formatted(MAX_OPTIONS, options.size()));
    }
    options.forEach(
        (name, value) -> Ranges.requireBytes("An option", name.concat(value), MAX_BYTES));
    var _ = publicSeed(options);
    return Collections.unmodifiableSortedMap(new TreeMap<>(options));
  }
}
