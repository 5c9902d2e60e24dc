package dev.gatun.frame.scene;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value with its place in the file. Each way of reading it throws a message that says what
 * was expected there.
 *
 * @param name how messages refer to it
 * @param value members, items, a string, a {@link BigDecimal}, a boolean or null
 */
record JsonValue(String file, int line, String name, @Nullable Object value) {
  record Members(Map<String, JsonValue> byKey) {}

  record Items(List<JsonValue> all) {}

  private static final int MAX_QUOTED = 60;

  SceneException fault(String problem) {
    return new SceneException(file, line, problem);
  }

  SceneException mustBe(String expected) {
    String actual =
        switch (value) {
          case null -> "null";
          case Members _ -> "an object";
          case Items items -> "a list of " + items.all.size();
          case String text -> "the text \"" + shorten(text) + '"';
          default -> shorten(value.toString());
        };
    return fault(name + " must be " + expected + ", not " + actual + ".");
  }

  /** Gives the engine's own refusals this node's file and line. */
  <T> T attempt(Supplier<T> action) {
    try {
      return action.get();
    } catch (SceneException located) {
      throw located;
    } catch (IllegalArgumentException
        | IllegalStateException
        | ArithmeticException
        | IndexOutOfBoundsException refused) {
      throw fault(name + ": " + refused.getMessage());
    }
  }

  void run(Runnable action) {
    attempt(
        () -> {
          action.run();
          return this;
        });
  }

  Map<String, JsonValue> members() {
    if (value instanceof Members members) {
      return members.byKey;
    }
    throw mustBe("an object, in { }");
  }

  List<JsonValue> items() {
    if (value instanceof Items items) {
      return items.all;
    }
    throw mustBe("a list, in [ ]");
  }

  /** This object, which may have only these keys. */
  JsonValue only(String... keys) {
    members().forEach((key, member) -> member.requireAmong("key", key, List.of(keys)));
    return this;
  }

  Optional<JsonValue> find(String key) {
    return Optional.ofNullable(members().get(key));
  }

  JsonValue get(String key) {
    return find(key).orElseThrow(() -> fault(name + " needs \"" + key + "\". Add it."));
  }

  /** What {@code reader} makes of a member, or {@code usual} if there is none. */
  <T extends @Nullable Object> T read(String key, Function<JsonValue, T> reader, T usual) {
    JsonValue member = members().get(key);
    return member == null ? usual : reader.apply(member);
  }

  Map<String, JsonValue> members(String key) {
    return read(key, JsonValue::members, Map.of());
  }

  List<JsonValue> items(String key) {
    return read(key, JsonValue::items, List.of());
  }

  String text() {
    if (value instanceof String text) {
      return text;
    }
    throw mustBe("text, in quotes");
  }

  boolean truth() {
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw mustBe("true or false, without quotes");
  }

  double number() {
    if (value instanceof BigDecimal number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw mustBe(value instanceof BigDecimal ? "a smaller number" : "a number, without quotes");
  }

  double number(String key, double usual) {
    return read(key, JsonValue::number, usual);
  }

  int whole(String key, int min, int max, int usual) {
    return read(key, member -> (int) member.whole(min, max), usual);
  }

  long whole(long min, long max) {
    if (value instanceof BigDecimal number
        && number.compareTo(BigDecimal.valueOf(min)) >= 0
        && number.compareTo(BigDecimal.valueOf(max)) <= 0
        && number.stripTrailingZeros().scale() <= 0) {
      return number.longValue();
    }
    throw mustBe(
        "a whole number from "
            + min
            + " to "
            + max
            + (value instanceof String ? ", without quotes" : ""));
  }

  /** The one of {@code known} that this text names, whichever way either composes its accents. */
  String choice(String what, List<String> known) {
    if (!known.contains(text())) {
      for (String each : known) {
        if (composed(each).equals(composed(text()))) {
          return each;
        }
      }
    }
    requireAmong(what, text(), known);
    return text();
  }

  void requireAmong(String what, String given, List<String> known) {
    if (!known.contains(given)) {
      throw fault(
          "there is no "
              + what
              + " \""
              + shorten(given)
              + "\" here. "
              + Suggestions.among(known, given));
    }
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static String shorten(String text) {
    return text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
  }
}
