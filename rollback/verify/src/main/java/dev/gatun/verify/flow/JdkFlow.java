package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.flow.Instance.Kind;
import dev.gatun.verify.policy.JdkPolicy.Effect;
import java.lang.reflect.AccessFlag;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where values go in one accepted call to the JDK. An object of the JDK's is a bag: whatever was
 * put in may come out, or be passed to a callback, and casts sort out the rest.
 */
final class JdkFlow {
  private static final Pattern FUNCTION =
      Pattern.compile("java\\.util\\.(function\\..*|Comparator|stream\\.Collector)");
  private static final Pattern TYPE_VARIABLE =
      Pattern.compile("java\\.lang\\.(Object|Enum|Comparable)");
  private static final String ENTRY = "java.util.Map$Entry";

  private final Analysis analysis;
  private final Heap heap;
  private final Call call;
  private final StepInContext at;
  private final Set<Effect> effects;
  private final Set<Value> inputs = new LinkedHashSet<>();
  private final Set<Value> callbacks = new LinkedHashSet<>();

  JdkFlow(Analysis analysis, Call call, Set<Effect> effects) {
    this.analysis = analysis;
    this.heap = analysis.heap;
    this.call = call;
    this.at = call.at();
    this.effects = effects;
  }

  /** Applies the call, given the violations that it commits. */
  Set<Value> result(Set<Value> violations) {
    inputs.addAll(violations);
    for (int i = 0; i < call.operands().size(); i++) {
      takeIn(i);
    }
    Set<Value> answers = callBack();
    Set<Value> outputs =
        Value.union(
            List.of(answers, effects.contains(Effect.MAPS) ? Value.violations(inputs) : inputs));
    if (call.name().startsWith("flatMap") || call.name().equals("ofEntries")) {
      outputs.addAll(heap.elements(at, outputs));
    }
    change(outputs);

    Set<Value> result = Value.violations(outputs);
    String type = call.returnType();
    if (call.name().equals("clone")) {
      Value.instances(call.receivers()).forEach(original -> result.add(copy(original)));
    } else if (call.name().equals("collect")) {
      result.addAll(collected(outputs, answers));
    } else if (TYPE_VARIABLE.matcher(type).matches()) {
      result.addAll(outputs);
    } else if (!heap.isUntracked(type)) {
      result.add(make(type, outputs));
    }
    return result;
  }

  private void takeIn(int operand) {
    Set<Value> values = call.operands().get(operand);
    String type = call.declaredType(operand);
    callbacks.addAll(analysis.calls.callbacks(call, operand));
    boolean isOpened =
        operand < call.firstArgument()
            || heap.isContainer(type)
            || (call.owner() + call.name()).equals("java.lang.Systemarraycopy");
    if (type.equals("java.lang.Class")) {
      inputs.addAll(
          heap.opaque(at.in(), "java.lang.Enum", CallPhase.INITIALISER)); // Its constants.
    } else if (isOpened) {
      inputs.addAll(heap.elements(at, values));
    } else {
      inputs.addAll(
          Value.violations(
              TYPE_VARIABLE.matcher(type).matches() ? values : heap.elements(at, values)));
      if (!FUNCTION.matcher(type).matches() || type.endsWith("Collector")) {
        inputs.addAll(values);
      }
    }
  }

  private Set<Value> callBack() {
    if (callbacks.isEmpty()) {
      return Set.of();
    }
    // Registers have positive numbers, so the step's negative is free for what callbacks return.
    ValueSet answers = at.in().register(-at.step().result());
    Set<Value> arguments = new LinkedHashSet<>(inputs);
    // The elements of a game's own Iterable are what its methods answer.
    if (effects.contains(Effect.FOLDS) || takesGamesContainer()) {
      arguments.addAll(answers.read(at.in()));
    }
    for (Instance answer : Value.instances(answers.read(at.in()))) {
      if (analysis.classes.isGames(answer.type)
          && analysis.classes.isSubtype(answer.type, "java.util.Iterator")) {
        callbacks.add(new Callback(answer, "java.util.Iterator"));
      }
    }
    answers.add(analysis.calls.callBack(at, callbacks, arguments, at.phase()));

    return at.use(answers.read(at.in()));
  }

  private boolean takesGamesContainer() {
    return callbacks.stream()
        .anyMatch(
            it -> it instanceof Callback callback && analysis.heap.isContainer(callback.type()));
  }

  private void change(Set<Value> outputs) {
    String how = "Calls " + call + " on";
    Effect.written(effects)
        .filter(operand -> operand < call.operands().size())
        .forEach(operand -> heap.store(at, call.operands().get(operand), outputs, how));
    for (Instance receiver : Value.instances(call.receivers())) {
      if (effects.contains(Effect.ADVANCES)) {
        at.write(receiver, how);
      } else if (call.isConstructor() && !call.owner().matches("java.lang.(Object|Enum|Record)")) {
        receiver.contents.add(outputs);
        keepFunctions(receiver);
        receiver.isFilled |=
            receiver.type.contains("Atomic") ? call.type().parameterCount() > 0 : copiesContainer();
      }
    }
  }

  private boolean copiesContainer() {
    return IntStream.range(1, call.operands().size())
        .anyMatch(i -> heap.isContainer(call.declaredType(i)));
  }

  private Instance make(String type, Set<Value> outputs) {
    Kind kind = effects.contains(Effect.MAKES_UNORDERED) ? Kind.UNORDERED : Kind.FROM_LIBRARY;
    Instance made =
        heap.make(at, type, analysis.classes.has(type, AccessFlag.ENUM) ? Kind.OPAQUE : kind);
    if (effects.contains(Effect.VIEWS)) {
      made.backing.add(Value.instances(call.operands().getFirst()));
    } else {
      made.contents.add(outputs);
    }
    if (call.name().endsWith("ntrySet")) {
      Instance entry = heap.make(at, ENTRY, Kind.FROM_LIBRARY);
      entry.backing.add(Value.instances(call.receivers()));
      made.contents.add(Set.of(entry));
    }
    if (FUNCTION.matcher(type).matches()) {
      keepFunctions(made);
    }
    return made;
  }

  private void keepFunctions(Instance keeper) {
    keeper.callbacks.add(
        callbacks.stream()
            .filter(
                it ->
                    it instanceof Callback callback && FUNCTION.matcher(callback.type()).matches())
            .toList());
  }

  private Instance copy(Instance original) {
    Instance copy =
        heap.make(
            at, original.type, original.kind == Kind.OPAQUE ? Kind.FROM_LIBRARY : original.kind);
    copy.contents.add(heap.elements(at, Set.of(original)));
    copy.isFilled = true;
    analysis
        .classes
        .fields(original.type)
        .map(Heap::key)
        .forEach(field -> copy.field(field).add(List.copyOf(original.field(field).read(at.in()))));
    return copy;
  }

  /** A collector's result, of a type that only the cast after it will tell, and its groups. */
  private Set<Value> collected(Set<Value> outputs, Set<Value> answers) {
    Set<Value> collectors = call.operands().getLast();
    Instance whole = heap.make(at, Classes.OBJECT, kindOf(collectors));
    Instance group = heap.make(at, "java.util.Collection", kindOf(heap.elements(at, collectors)));
    Set<Value> elements = new LinkedHashSet<>(outputs);
    elements.removeAll(collectors);
    group.contents.add(elements);
    elements.add(group);
    Set<Value> result = new LinkedHashSet<>(List.of(whole));
    for (Instance supplied : Value.instances(answers)) {
      if (supplied.made != null && supplied.born == at.phase() && heap.isContainer(supplied.type)) {
        result.add(supplied);
      }
    }
    Value.instances(result).forEach(container -> container.contents.add(elements));
    return result;
  }

  private static Kind kindOf(Set<Value> collectors) {
    return Value.instances(collectors).stream().anyMatch(it -> it.kind == Kind.UNORDERED)
        ? Kind.UNORDERED
        : Kind.FROM_LIBRARY;
  }
}
