package dev.gatun.verify.flow;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Values;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.history.OutsideState;
import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.CodeOwner;
import dev.gatun.verify.flow.Instance.Kind;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Calls to the engine, which is trusted. What matters is the game code that it is given: while a
 * game is defined, a description such as a {@code SystemSpec} keeps it, and it becomes simulation
 * code when that reaches {@link Rules}.
 */
final class EngineCalls {
  private static final String RULES = Rules.class.getName();

  /**
   * Values whose operations change their receiver and return it, and whose parts are such values.
   */
  private static final Pattern MUTABLE =
      Pattern.compile("dev\\.gatun\\.ecs\\.math\\.Fixed(Vector|Quaternion|Transform)");

  /** What may come from anywhere, since peers compare its digest. */
  private static final Pattern ASSET =
      Pattern.compile("dev\\.gatun\\.ecs\\.(Assets|Prefab)#.*|.*#(asset|prefabs)");

  /** The methods that change a record of values, such as a command, that a game made itself. */
  private static final Pattern CHANGES =
      Pattern.compile("(set|add).*|clear|copyFrom|keepHeldOnly|join|leave|write");

  private final Analysis analysis;

  EngineCalls(Analysis analysis) {
    this.analysis = analysis;
  }

  Set<Value> invoke(Call call) {
    StepInContext at = call.at();
    Set<Value> callbacks = new LinkedHashSet<>();
    Set<Value> violations = new LinkedHashSet<>();
    boolean hasRules = false;
    for (int i = 0; i < call.operands().size(); i++) {
      hasRules |= call.declaredType(i).equals(RULES);
      callbacks.addAll(analysis.calls.callbacks(call, i));
      gather(at, call.operands().get(i), callbacks, violations, new HashSet<>());
    }
    boolean isAsset = ASSET.matcher(call.owner() + "#" + call.name()).matches();
    if (isAsset || FloatingPoint.makesGrid(at.step().instruction())) {
      violations.clear();
    }

    Set<Value> result = new LinkedHashSet<>(violations);
    Set<Value> kept = new LinkedHashSet<>();
    if (call.owner().equals(RULES) && call.operands().size() == 1) {
      result.clear(); // It only asks, as for the seed.
    } else if (hasRules) {
      register(call, callbacks, violations);
      result.clear();
    } else if (at.phase().simulates() || isAsset) {
      result.addAll(analysis.calls.callBack(at, callbacks, given(at.phase()), at.phase()));
    } else {
      kept.addAll(callbacks);
      kept.addAll(violations);
      if (call.isConstructor() || call.owner().endsWith("Builder")) {
        Value.instances(call.receivers()).forEach(receiver -> keep(receiver, kept));
      }
    }

    if (CHANGES.matcher(call.name()).matches()) {
      Value.instances(call.receivers()).stream()
          .filter(it -> it.kind == Kind.EXACT && isWritable(it))
          .forEach(it -> at.write(it, "Calls " + call + " on"));
    }
    if (call.owner().equals(Numbers.class.getName()) && call.name().equals("checksOverflow")) {
      result.addAll(at.violation(Rule.ENVIRONMENT, "Calls " + call + ", a setting of this JVM"));
    }

    String type = call.returnType();
    if (call.hasReceiver()
        && MUTABLE.matcher(call.owner()).matches()
        && MUTABLE.matcher(type).matches()) {
      result.addAll(operate(call, violations));
    } else if (analysis.classes.isSubtype(type, Heap.DERIVED_RESOURCE)) {
      result.addAll(analysis.heap.opaque(at.in(), type, at.phase()));
    } else if (!analysis.heap.isUntracked(type)) {
      Instance given =
          analysis.heap.make(at, type, Kind.OPAQUE, isAsset ? CallPhase.INITIALISER : at.phase());
      keep(given, kept);
      result.add(given);
    }
    return result;
  }

  /** The engine calls a derived resource's methods whenever a tick needs it. */
  void derive(StepInContext at, Instance resource) {
    if (!at.phase().simulates()) {
      return; // Only one that a Derived's factory makes is ever invalidated.
    }
    analysis.heap.derived.add(Set.of(resource));
    Set<Value> callback = Set.of(new Callback(resource, Heap.DERIVED_RESOURCE));
    analysis.calls.callBack(at, callback, given(CallPhase.TICK), CallPhase.TICK);
  }

  private boolean isWritable(Instance instance) {
    return analysis.classes.isSubtype(instance.type, Values.Writer.class.getName());
  }

  private Set<Value> operate(Call call, Set<Value> violations) {
    if (call.returnType().equals(call.owner())) {
      if (!call.name().equals("store")) {
        analysis.heap.store(call.at(), call.receivers(), violations, "Calls " + call + " on");
      }
      return call.receivers();
    }
    Set<Value> parts = new LinkedHashSet<>();
    for (Instance whole : Value.instances(call.receivers())) {
      Instance part = analysis.heap.make(call.at(), call.returnType(), Kind.FROM_LIBRARY);
      part.backing.add(Set.of(whole));
      parts.add(part);
    }
    return parts;
  }

  private void register(Call call, Set<Value> callbacks, Set<Value> violations) {
    StepInContext at = call.at();
    if (at.phase() == CallPhase.HOST) {
      return; // These are another game's rules.
    }
    violations.forEach(
        violation -> at.in().violations.putIfAbsent((Violation) violation, at.step()));
    for (Instance argument : Value.instances(Value.union(call.operands()))) {
      if (analysis.classes.isSubtype(argument.type, OutsideState.class.getName())) {
        analysis.outsideStates.add(argument);
      }
    }
    CallPhase phase = call.name().equals("setUp") ? CallPhase.SET_UP : CallPhase.TICK;
    analysis.calls.callBack(at, callbacks, given(phase), phase);
  }

  /** Finds the callbacks and violations in engine objects, and in arrays and lists of them. */
  private void gather(
      StepInContext at,
      Set<Value> values,
      Set<Value> callbacks,
      Set<Value> violations,
      Set<Instance> seen) {
    violations.addAll(Value.violations(values));
    for (Instance instance : Value.instances(values)) {
      if (!seen.add(instance)) {
        continue;
      }
      boolean isContainer = analysis.heap.isContainer(instance.type);
      if (isContainer || analysis.classes.codeOwner(instance.type) == CodeOwner.ENGINE) {
        if (!isContainer) {
          callbacks.addAll(instance.callbacks.read(at.in()));
        }
        gather(at, analysis.heap.elements(at, Set.of(instance)), callbacks, violations, seen);
      }
    }
  }

  private static void keep(Instance description, Set<Value> values) {
    description.callbacks.add(values.stream().filter(Callback.class::isInstance).toList());
    description.contents.add(Value.violations(values));
  }

  /** Whatever the engine passes to a callback. */
  private Set<Value> given(CallPhase phase) {
    return Set.of(analysis.heap.make(null, Classes.OBJECT, Kind.OPAQUE, phase));
  }
}
