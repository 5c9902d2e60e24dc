package dev.gatun.verify.policy;

import dev.gatun.verify.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers from {@code jdk.policy}, whose head describes its format. */
public final class JdkPolicy {
  /** What a member does, as far as the checker cares. Each is a section of the file. */
  public enum Effect {
    WRITES_0,
    WRITES_1,
    WRITES_2,
    WRITES_3,
    ADVANCES,
    VIEWS,
    MAKES_UNORDERED,
    ITERATES,
    IGNORES_ORDER,
    HASHES,
    PRINTS,
    COMPARES,
    MAPS,
    FOLDS,
    LOOKS_UP,
    COMPUTES,
    COMPUTES_ON_ELEMENTS,
    COMPUTES_ON_ANSWERS,
    COUNTS,
    BOXES,
    CARRIES,
    KEEPS_NUMBER,
    KEEPS_ANSWERS;

    /** The operands whose contents these effects change. The receiver, if any, is 0. */
    public static IntStream written(Set<Effect> effects) {
      List<Effect> byOperand = List.of(WRITES_0, WRITES_1, WRITES_2, WRITES_3);
      return IntStream.range(0, byOperand.size()).filter(i -> effects.contains(byOperand.get(i)));
    }
  }

  /** The rule that a member breaks, if any, what it does, and what to use instead. */
  public record Verdict(@Nullable Rule breaks, Set<Effect> effects, String advice) {}

  private record Entry(String section, String advice, Pattern members) {}

  private static final String ALLOW = "ALLOW";
  private static final Set<String> EFFECTS =
      Stream.of(Effect.values()).map(Effect::name).collect(Collectors.toUnmodifiableSet());
  private static final List<Entry> ENTRIES = read();

  private final Map<String, Verdict> verdicts = new HashMap<>();

  /** Judges {@code java.util.List#add(int,Object)}, or a field: {@code java.lang.System#out}. */
  public Verdict judge(String member) {
    return verdicts.computeIfAbsent(member, JdkPolicy::lookUp);
  }

  private static Verdict lookUp(String member) {
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    Entry verdict = null;
    for (Entry entry : ENTRIES) {
      if (entry.members.matcher(member).matches()) {
        if (EFFECTS.contains(entry.section)) {
          effects.add(Effect.valueOf(entry.section));
        } else if (verdict == null) {
          verdict = entry;
        }
      }
    }
    if (verdict == null) {
      return new Verdict(Rule.UNKNOWN_CODE, effects, Rule.UNKNOWN_CODE.advice());
    } else if (verdict.section.equals(ALLOW)) {
      return new Verdict(null, effects, "");
    }
    Rule rule = Rule.valueOf(verdict.section);
    return new Verdict(rule, effects, verdict.advice.isEmpty() ? rule.advice() : verdict.advice);
  }

  private static List<Entry> read() {
    try (InputStream in = JdkPolicy.class.getResourceAsStream("jdk.policy")) {
      byte[] text = Objects.requireNonNull(in, "jdk.policy").readAllBytes();
      List<Entry> entries = new ArrayList<>();
      String section = ALLOW;
      String advice = "";
      for (String line : new String(text, StandardCharsets.UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          section = line.substring(1, line.indexOf(']'));
          advice = line.substring(line.indexOf(']') + 1).strip();
        } else if (!line.isBlank() && !line.startsWith("//")) {
          entries.add(new Entry(section, advice, compile(line.strip())));
        }
      }
      return List.copyOf(entries);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Pattern compile(String glob) {
    StringBuilder regex = new StringBuilder();
    for (char c : glob.replace("**", "~").toCharArray()) {
      regex.append(
          switch (c) {
            case '~' -> "[^#]*";
            case '*' -> "[^.#(),]*";
            case '{' -> "(?:";
            case '|' -> "|";
            case '}' -> ")";
            default -> Pattern.quote(String.valueOf(c));
          });
    }
    return Pattern.compile(regex + (glob.contains("#") ? "(\\(.*)?" : "[#$].*"));
  }
}
