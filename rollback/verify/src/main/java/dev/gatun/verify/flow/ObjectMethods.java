package dev.gatun.verify.flow;

import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import java.lang.classfile.MethodModel;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The calls of {@code hashCode}, {@code toString} and their kin that the JDK makes unseen. */
final class ObjectMethods {
  private static final Map<String, MethodTypeDesc> TYPES =
      Map.of(
          "hashCode", MethodTypeDesc.ofDescriptor("()I"),
          "toString", MethodTypeDesc.ofDescriptor("()Ljava/lang/String;"),
          "equals", MethodTypeDesc.ofDescriptor("(Ljava/lang/Object;)Z"),
          "compareTo", MethodTypeDesc.ofDescriptor("(Ljava/lang/Object;)I"));

  private record Visit(String method, Instance on) {}

  private final Analysis analysis;

  ObjectMethods(Analysis analysis) {
    this.analysis = analysis;
  }

  static boolean isOne(String method) {
    return TYPES.containsKey(method) && !method.equals("compareTo");
  }

  /** Calls one of them on each value, for a result that the game will see. */
  Set<Value> call(StepInContext at, String method, Set<Value> values) {
    return call(at, method, values, at.in().context.isLookUp(), new HashSet<>());
  }

  /** Calls those that a collection needs to find or sort the values. */
  Set<Value> compare(StepInContext at, Set<Value> values) {
    return Value.union(
        List.of(
            call(at, "hashCode", values, true, new HashSet<>()),
            call(at, "equals", values, true, new HashSet<>()),
            call(at, "compareTo", values))); // An order shows what it was computed from.
  }

  private Set<Value> call(
      StepInContext at, String method, Set<Value> values, boolean isLookUp, Set<Visit> seen) {
    Set<Value> result = Value.violations(values);
    MethodTypeDesc type = Objects.requireNonNull(TYPES.get(method));
    boolean isShown = !isLookUp && !analysis.jdk.onlyFeedsAnException(at);
    for (Instance on : Value.instances(values)) {
      MethodModel target = analysis.classes.method(on.type, method, type).orElse(null);
      if (target == null || !seen.add(new Visit(method, on))) {
        continue;
      }
      if (analysis.classes.isGames(target)) {
        List<Set<Value>> operands =
            type.parameterCount() == 0 ? List.of(Set.of(on)) : List.of(Set.of(on), values);
        if (on.lambda == null) {
          result.addAll(analysis.calls.method(at, target, on, operands, at.phase(), !isShown));
        }
      } else if (goesByIdentity(on, target)) {
        if (method.equals("toString") && !Classes.isArray(on.type)) {
          result.addAll(call(at, "hashCode", Set.of(on), isLookUp, seen)); // Which it prints.
        } else if (isShown && type.parameterCount() == 0) {
          result.addAll(identity(at, on));
        }
      } else if (analysis.heap.isContainer(on.type)) {
        if (isShown && method.equals("toString")) {
          result.addAll(analysis.jdk.iterate(at, Set.of(on), "Prints"));
        }
        result.addAll(call(at, method, analysis.heap.elements(at, Set.of(on)), isLookUp, seen));
      }
    }
    return result;
  }

  Set<Value> identity(StepInContext at, Instance of) {
    String type = Classes.simple(of.type);
    if (analysis.classes.isSubtype(of.type, "java.lang.Enum")) {
      String problem =
          "Uses the hash code of the enum " + type + ", which differs between launches";
      return at.violation(Rule.IDENTITY_HASH, problem, "Use ordinal() or name().");
    }
    String advice =
        Classes.isArray(of.type)
            ? "Use Arrays.hashCode or Arrays.toString."
            : "Make it a record, or give it a hashCode and a toString of its own.";
    return at.violation(Rule.IDENTITY_HASH, "Uses the identity hash of a " + type, advice);
  }

  /** False where only a supertype is known, since the real class may do better. */
  private boolean goesByIdentity(Instance on, MethodModel target) {
    String owner = Classes.owner(target);
    if (owner.equals("java.lang.Enum")) {
      return target.methodName().equalsString("hashCode");
    }
    return owner.equals(Classes.OBJECT)
        && (on.kind == Instance.Kind.EXACT
            || Classes.isArray(on.type)
            || analysis.classes.has(on.type, AccessFlag.FINAL));
  }
}
