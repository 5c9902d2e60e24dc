package dev.gatun.verify.flow;

import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import java.lang.classfile.Opcode;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What the JVM's own instructions show of its settings. */
final class JvmBehaviour {
  /** Whether two equal ones are one object depends on what the JVM has cached or interned. */
  private static final Pattern SHARED_BY_CHANCE =
      Pattern.compile("java\\.lang\\.(String|Short|Character|Integer|Long|Float|Double)");

  private static final Pattern EXHAUSTION =
      Pattern.compile("java\\.lang\\.(StackOverflow|OutOfMemory|VirtualMachine)Error");

  private JvmBehaviour() {}

  static Set<Value> check(StepInContext at) {
    Set<Value> violations = new LinkedHashSet<>();
    if (comparesByIdentity(at)) {
      violations.addAll(
          at.violation(
              Rule.IDENTITY_HASH, "Compares strings or boxed numbers by identity", "Use equals."));
    }
    for (String caught : at.step().caught()) {
      if (EXHAUSTION.matcher(caught).matches()) {
        violations.addAll(
            at.violation(
                Rule.ENVIRONMENT,
                "Handles a " + Classes.simple(caught) + ", which each machine meets elsewhere",
                "Count the depth or the size, and stop at a limit of your own."));
      }
    }
    return violations;
  }

  private static boolean comparesByIdentity(StepInContext at) {
    Opcode opcode = at.step().instruction().opcode();
    return (opcode == Opcode.IF_ACMPEQ || opcode == Opcode.IF_ACMPNE)
        && at.step().operands().stream()
            .allMatch(
                registers ->
                    registers.stream()
                        .map(at.in().routine::typeOf)
                        .anyMatch(SHARED_BY_CHANCE.asMatchPredicate()));
  }
}
