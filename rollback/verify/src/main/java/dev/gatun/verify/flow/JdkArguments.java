package dev.gatun.verify.flow;

import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.policy.JdkPolicy.Effect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The calls to the JDK that are deterministic with some arguments, and not with others. */
final class JdkArguments {
  private static final Pattern SPECIFIER = Pattern.compile("%[-#+ 0-9,(<$.]*([a-zA-Z%])");

  /** A made-up field, in which a map that is in access order holds itself. */
  private static final String ACCESS_ORDER = "#accessOrder";

  private JdkArguments() {}

  static Set<Value> check(Call call, Set<Effect> effects, Analysis analysis) {
    StepInContext at = call.at();
    Routine routine = at.in().routine;
    List<Set<Integer>> operands = at.step().operands();
    if (call.owner().equals("java.lang.String") && call.name().equals("format")) {
      return analysis.jdk.onlyFeedsAnException(at) ? Set.of() : format(at, operands.get(1));
    }
    if (call.owner().equals("java.util.stream.StreamSupport")
        && !routine.isZero(operands.getLast())) {
      return at.violation(Rule.THREADS, "Calls " + call + " for a stream that may be parallel");
    }
    if (call.owner().equals("java.util.LinkedHashMap")
        && call.isConstructor()
        && call.type().parameterCount() == 3
        && !routine.isZero(operands.getLast())) {
      Value.instances(call.receivers()).forEach(map -> map.field(ACCESS_ORDER).add(Set.of(map)));
    }
    if (effects.contains(Effect.LOOKS_UP)) {
      for (Instance map : analysis.heap.withBacking(at.in(), call.receivers())) {
        if (!map.field(ACCESS_ORDER).read(at.in()).isEmpty()) {
          at.write(map, "Changes the access order of");
        }
      }
    }
    return Set.of();
  }

  private static Set<Value> format(StepInContext at, Set<Integer> registers) {
    Set<Value> violations = new LinkedHashSet<>();
    for (int register : registers) {
      if (at.in().routine.constant(register).orElse(null) instanceof String format) {
        SPECIFIER.matcher(format).results().forEach(it -> violations.addAll(specifier(at, it)));
      } else {
        violations.addAll(
            at.violation(
                Rule.ENVIRONMENT,
                "Formats by a string that is no constant, and so may hold %n, %t or %h",
                "Write the format in the call, or in a static final String."));
      }
    }
    return violations;
  }

  private static Set<Value> specifier(StepInContext at, MatchResult specifier) {
    return switch (specifier.group(1)) {
      case "n" ->
          at.violation(Rule.ENVIRONMENT, "Formats the machine's line separator", "Write \\n.");
      case "t", "T" ->
          at.violation(
              Rule.ENVIRONMENT,
              "Formats a time, which may be in the machine's zone",
              "Format its parts as numbers.");
      case "h", "H" ->
          at.violation(
              Rule.IDENTITY_HASH,
              "Formats a hash code, which may be an identity's",
              "Call hashCode, and format that with %x.");
      default -> Set.of();
    };
  }
}
