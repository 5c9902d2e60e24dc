package dev.gatun.verify.flow;

import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.policy.JdkPolicy;
import dev.gatun.verify.policy.JdkPolicy.Effect;
import dev.gatun.verify.policy.JdkPolicy.Verdict;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Calls to the JDK: whether the policy accepts them, and which rules their operands break. */
final class JdkCalls {
  private static final String THROWABLE = "java.lang.Throwable";

  private final Analysis analysis;
  private final JdkPolicy policy = new JdkPolicy();

  JdkCalls(Analysis analysis) {
    this.analysis = analysis;
  }

  Set<Value> invoke(Call call) {
    StepInContext at = call.at();
    Verdict verdict = judge(call);
    Rule broken = verdict.breaks();
    if (broken != null && !(broken == Rule.ENVIRONMENT && onlyFeedsAnException(at))) {
      String advice = verdict.advice().replace("NAME", call.name());
      String why = broken == Rule.UNKNOWN_CODE ? ", which is not known to be deterministic" : "";
      return analysis.calls.refuse(call, broken, "Calls " + call + why, advice);
    }
    Set<Value> violations = order(call, verdict.effects());
    violations.addAll(JdkArguments.check(call, verdict.effects(), analysis));
    violations.addAll(objectMethods(call, verdict.effects()));
    return new JdkFlow(analysis, call, verdict.effects()).result(violations);
  }

  Verdict judge(Call call) {
    String owner = analysis.classes.isSubtype(call.owner(), THROWABLE) ? THROWABLE : call.owner();
    String parameters =
        call.type().parameterList().stream()
            .map(ClassDesc::displayName)
            .collect(Collectors.joining(","));
    return policy.judge(owner + "#" + call.name() + "(" + parameters + ")");
  }

  Set<Value> readConstant(StepInContext at, String owner, String name) {
    Verdict verdict = policy.judge(owner + "#" + name);
    Rule broken = verdict.breaks();
    return broken == null
        ? Set.of()
        : at.violation(broken, "Uses " + Classes.simple(owner) + "." + name, verdict.advice());
  }

  /** Whether the step's result is the text of an exception, which may be thrown elsewhere. */
  boolean onlyFeedsAnException(StepInContext at) {
    return at.step().next() instanceof InvokeInstruction next
        && next.name().equalsString("<init>")
        && analysis.classes.isSubtype(Classes.name(next.owner()), THROWABLE);
  }

  /** The violations of showing the order of these collections. */
  Set<Value> iterate(StepInContext at, Set<Value> collections, String verb) {
    Rule rule = Rule.UNSPECIFIED_ORDER;
    Set<Value> violations = new LinkedHashSet<>();
    for (Instance collection : analysis.heap.unordered(at.in(), collections)) {
      String problem = verb + " " + collection.place() + ", whose order is unspecified";
      violations.addAll(at.violation(rule, problem, rule.advice(), collection));
    }
    return violations;
  }

  private Set<Value> order(Call call, Set<Effect> effects) {
    StepInContext at = call.at();
    Set<Value> violations = new LinkedHashSet<>();
    if (effects.contains(Effect.ITERATES) && !isSortedNext(at)) {
      violations.addAll(iterate(at, call.receivers(), "Iterates over"));
    }
    if (!effects.contains(Effect.IGNORES_ORDER) && !forgetsOrder(call, effects)) {
      for (int i = call.firstArgument(); i < call.operands().size(); i++) {
        if (analysis.heap.isContainer(call.declaredType(i))) {
          violations.addAll(iterate(at, call.operands().get(i), "Has " + call + " iterate over"));
        }
      }
    }
    return violations;
  }

  private static boolean isSortedNext(StepInContext at) {
    return at.step().next() instanceof InvokeInstruction next
        && next.name().equalsString("sorted")
        && next.typeSymbol().parameterCount() == 0;
  }

  /** Whether the call copies its arguments to where their order is sorted, or checked later. */
  private boolean forgetsOrder(Call call, Set<Effect> effects) {
    if (!call.hasReceiver()) {
      return effects.contains(Effect.MAKES_UNORDERED) || isSorted(call.returnType());
    }
    return Value.instances(call.receivers()).stream()
        .allMatch(
            it ->
                isSorted(it.type)
                    || !analysis.heap.unordered(call.at().in(), Set.of(it)).isEmpty());
  }

  private boolean isSorted(String type) {
    return Stream.of("SortedSet", "SortedMap", "EnumSet", "EnumMap")
        .anyMatch(sorted -> analysis.classes.isSubtype(type, "java.util." + sorted));
  }

  private Set<Value> objectMethods(Call call, Set<Effect> effects) {
    StepInContext at = call.at();
    ObjectMethods methods = analysis.objectMethods;
    Set<Value> violations = new LinkedHashSet<>();
    boolean hashes = effects.contains(Effect.HASHES);
    boolean shows = hashes || effects.contains(Effect.PRINTS);
    if (shows && call.opcode() == Opcode.INVOKESPECIAL) {
      if (call.owner().equals(Classes.OBJECT) && !at.in().context.isLookUp()) {
        Value.instances(call.receivers())
            .forEach(self -> violations.addAll(methods.identity(at, self)));
      }
    } else if (shows || effects.contains(Effect.COMPARES)) {
      Set<Value> subjects = new LinkedHashSet<>();
      for (int i = 0; i < call.operands().size(); i++) {
        Set<Value> operand = call.operands().get(i);
        boolean isOpened = Classes.isArray(call.declaredType(i));
        subjects.addAll(isOpened ? analysis.heap.elements(at, operand) : operand);
        if (!shows) {
          subjects.addAll(analysis.heap.elements(at, operand));
        }
      }

      violations.addAll(
          shows
              ? methods.call(at, hashes ? "hashCode" : "toString", subjects)
              : methods.compare(at, subjects));
    }
    return Value.violations(violations);
  }
}
