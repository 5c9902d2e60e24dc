package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.flow.NumberCalls.Entry;
import dev.gatun.verify.policy.JdkPolicy.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Where reals and plain numbers go in one call to the JDK, as its policy describes it. */
final class JdkNumbers {
  private final Analysis analysis;
  private final NumberSlots slots;
  private final Call call;
  private final StepInContext at;
  private final Set<Effect> effects;

  JdkNumbers(Analysis analysis, NumberSlots slots, Call call) {
    this.analysis = analysis;
    this.slots = slots;
    this.call = call;
    at = call.at();
    effects = analysis.jdk.judge(call).effects();
  }

  void follow(List<Entry> callbacks) {
    if (effects.contains(Effect.BOXES)) {
      slots.operand(at, 0).flowsTo(slots.result(at));
      return;
    }
    List<NumberSlot> computedOn = new ArrayList<>();
    if (effects.contains(Effect.COMPUTES) && !analysis.jdk.onlyFeedsAnException(at)) {
      for (int i = 0; i < call.operands().size(); i++) {
        computedOn.add(slots.operand(at, i));
      }
    }
    if (effects.contains(Effect.COMPUTES_ON_ELEMENTS)) {
      computedOn.add(new NumberSlot());
      slots.load(call.operands().getFirst(), null, computedOn.getLast());
    }
    if (effects.contains(Effect.COMPUTES_ON_ANSWERS)) {
      callbacks.forEach(callback -> computedOn.add(callback.returned()));
    }
    String problem = "Has " + call + " treat a real%s as a plain number";
    computedOn.forEach(slot -> slots.requirePlain(at, slot, problem, NumberFlow.CONVERT));

    if (effects.contains(Effect.COMPUTES) || effects.contains(Effect.COUNTS)) {
      NumberSlot plain = new NumberSlot();
      slots.compute(at, computedOn, plain);
      give(plain);
    } else if (effects.contains(Effect.CARRIES)) {
      carry(callbacks);
    }
  }

  private void carry(List<Entry> callbacks) {
    boolean isMap = analysis.classes.isSubtype(call.owner(), "java.util.Map");
    NumberSlot given = new NumberSlot();
    for (int i = 0; i < call.operands().size(); i++) {
      String type = call.declaredType(i);
      if (i < call.firstArgument()
          || analysis.heap.isContainer(type)
          || call.name().equals("arraycopy")) {
        // An array that the call fills is no source.
        if (!call.name().equals("arraycopy") || i == 0) {
          slots.load(call.operands().get(i), null, given);
        }
      } else if (NumberCalls.isInteger(type) ? isKept(i) : !(isMap && isKey(i))) {
        slots.operand(at, i).flowsTo(given);
      }
    }
    NumberSlot outputs = new NumberSlot();
    if (!effects.contains(Effect.MAPS)) {
      given.flowsTo(outputs);
    }
    for (Entry callback : callbacks) {
      // Only merge's function takes two values. A map's others take the key first.
      int first = isMap && !call.name().equals("merge") ? 1 : 0;
      if (!call.name().matches("setAll|toArray")) {
        callback.parameters().stream().skip(first).forEach(given::flowsTo);
      }
      if (effects.contains(Effect.KEEPS_ANSWERS)) {
        callback.returned().flowsTo(effects.contains(Effect.MAPS) ? outputs : given);
      }
    }
    Effect.written(effects)
        .filter(operand -> operand < call.operands().size())
        .forEach(operand -> store(call.operands().get(operand), outputs));
    if (call.isConstructor()) {
      store(call.receivers(), outputs);
    }
    give(outputs);
  }

  private boolean isKey(int operand) {
    return (operand - call.firstArgument()) % 2 == 0;
  }

  private boolean isKept(int operand) {
    return effects.contains(Effect.KEEPS_NUMBER)
        && IntStream.range(operand + 1, call.operands().size())
            .noneMatch(later -> NumberCalls.isInteger(call.declaredType(later)));
  }

  private void store(Set<Value> containers, NumberSlot numbers) {
    slots.store(List.copyOf(analysis.heap.withBacking(at.in(), containers)), null, numbers);
  }

  /** The result is one of the numbers, or a new container of them. */
  private void give(NumberSlot numbers) {
    String type = call.returnType();
    Set<Value> results = at.in().register(at.step().result()).last();
    if (call.name().equals("clone") || analysis.heap.isContainer(type) || isOptional(type)) {
      slots.store(results, null, numbers);
    } else if (NumberCalls.isInteger(type) || type.equals(Classes.OBJECT) || isBox(type)) {
      numbers.flowsTo(slots.result(at));
    }
    // A map's entries are made with their set, and each gives the map's values.
    if (call.name().equals("entrySet")) {
      Value.instances(results).forEach(set -> slots.store(set.contents.last(), null, numbers));
    }
  }

  private static boolean isOptional(String type) {
    return type.startsWith("java.util.Optional");
  }

  private static boolean isBox(String type) {
    return type.equals("java.lang.Integer") || type.equals("java.lang.Long");
  }
}
