package dev.gatun.verify.flow;

import dev.gatun.ecs.view.Cursor;
import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Step;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Finds where a generated view is put into a derived resource or outside state. Those may keep
 * anything else, but the engine reuses views.
 *
 * @param withParts adds to some values all that they hold
 */
record KeptViews(Classes classes, UnaryOperator<Set<Value>> withParts) {
  void find(Set<Value> declared, Collection<Activation> checked, Consumer<Violation> found) {
    if (!hasView(declared)) {
      return;
    }
    for (Activation in : checked) {
      // What a constructor fills is found where the new object is stored.
      if (in.context.phase() != CallPhase.TICK
          || in.routine.method.methodName().equalsString("<init>")) {
        continue;
      }
      for (Step step : in.routine.steps) {
        if (mayStore(step) && step.operands().size() > 1) {
          check(new StepInContext(in, step), declared, found);
        }
      }
    }
  }

  private void check(StepInContext at, Set<Value> declared, Consumer<Violation> found) {
    List<Set<Integer>> operands = at.step().operands();
    Set<Value> stored = values(at, operands.subList(1, operands.size()));
    for (Instance holder : Value.instances(values(at, operands.subList(0, 1)))) {
      if (declared.contains(holder) && !isView(holder) && hasView(withParts.apply(stored))) {
        found.accept(
            new Violation(
                at,
                Rule.MUTABLE_STATE,
                "Keeps a generated view in " + holder + ", past the call that made it",
                "Keep the entity's handle, and make a view of it in each call.",
                holder));
      }
    }
  }

  private boolean mayStore(Step step) {
    return step.instruction() instanceof FieldInstruction
        || step.instruction() instanceof ArrayStoreInstruction
        || (step.instruction() instanceof InvokeInstruction call
            && !classes.isGames(Classes.name(call.owner())));
  }

  private static Set<Value> values(StepInContext at, List<Set<Integer>> operands) {
    return Value.union(
        operands.stream().flatMap(Set::stream).map(it -> at.in().register(it).last()).toList());
  }

  private boolean hasView(Set<Value> values) {
    return Value.instances(values).stream().anyMatch(this::isView);
  }

  /** A view, its lists and its generators all hold its cursor. */
  private boolean isView(Instance object) {
    return Stream.concat(
            Stream.of(object.type),
            classes.fields(object.type).map(field -> Classes.name(field.fieldTypeSymbol())))
        .anyMatch(Cursor.class.getName()::equals);
  }
}
