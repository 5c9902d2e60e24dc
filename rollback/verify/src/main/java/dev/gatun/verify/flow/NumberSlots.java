package dev.gatun.verify.flow;

import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Step;
import dev.gatun.verify.flow.NumberSlot.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The slots of one analysis, and what each step requires of them. */
final class NumberSlots {
  private static final String MAKE_A_REAL =
      "Make it with numbers.of(whole) or numbers.ratio(a, b). Keep reals and plain numbers in"
          + " separate variables and arrays.";

  /** The parts of a container that are no constant index. */
  private enum Elements {
    /** What was stored anywhere. */
    ALL,
    /** What was stored at an index that is not known. */
    UNPLACED
  }

  private record Key(@Nullable Object owner, Object part) {}

  private record Refusal(
      StepInContext at, NumberSlot slot, Kind kind, String problem, String advice) {}

  private record Computation(StepInContext at, List<NumberSlot> operands, NumberSlot result) {}

  private final Map<Key, NumberSlot> slots = new HashMap<>();
  private final List<Refusal> refusals = new ArrayList<>();
  private final List<Computation> computations = new ArrayList<>();

  NumberSlot register(Activation in, int register) {
    return slot(in, register);
  }

  NumberSlot returned(Activation in) {
    return slot(in, "returned");
  }

  NumberSlot result(StepInContext at) {
    return register(at.in(), at.step().result());
  }

  NumberSlot operand(StepInContext at, int index) {
    Set<Integer> registers = at.step().operands().get(index);
    if (registers.size() == 1) {
      return register(at.in(), registers.iterator().next());
    }
    NumberSlot any = new NumberSlot();
    registers.forEach(register -> register(at.in(), register).flowsTo(any));
    return any;
  }

  /** A field of an object, or with no object a static field or that field of every object. */
  NumberSlot field(@Nullable Instance owner, String key) {
    return slot(owner, key);
  }

  NumberSlot capture(Instance lambda, int index) {
    return slot(lambda, "#" + index);
  }

  /** Reads elements. Those at different constant indices are told apart. */
  void load(Collection<Value> containers, @Nullable Object index, NumberSlot target) {
    for (Instance container : Value.instances(containers)) {
      if (index == null) {
        slot(container, Elements.ALL).flowsTo(target);
      } else {
        slot(container, index).flowsTo(target);
        slot(container, Elements.UNPLACED).flowsTo(target);
      }
    }
  }

  void store(Collection<Value> containers, @Nullable Object index, NumberSlot source) {
    for (Instance container : Value.instances(containers)) {
      source.flowsTo(slot(container, Elements.ALL));
      source.flowsTo(slot(container, index == null ? Elements.UNPLACED : index));
    }
  }

  /** Only reals may be in the slot. {@code use} follows "a plain number" in the finding. */
  void requireReal(StepInContext at, NumberSlot slot, String verb, String use) {
    refusals.add(new Refusal(at, slot, Kind.PLAIN, verb + " a plain number%s " + use, MAKE_A_REAL));
  }

  /** Only plain numbers may be in the slot. {@code problem} has a {@code %s} after "real". */
  void requirePlain(StepInContext at, NumberSlot slot, String problem, String advice) {
    refusals.add(new Refusal(at, slot, Kind.REAL, problem, advice));
  }

  /** The result is plain. If an operand is a real it is nothing, so one mistake is one finding. */
  void compute(StepInContext at, List<NumberSlot> operands, NumberSlot result) {
    computations.add(new Computation(at, operands, result));
  }

  /** Notes each refused number as a violation, once every step has been taken in. */
  void settle() {
    for (Computation each : computations) {
      if (each.operands.stream().allMatch(operand -> operand.origin(Kind.REAL) == null)) {
        each.result.add(Kind.PLAIN, each.at.step());
      }
    }
    computations.forEach(NumberSlots::checkSquares);
    for (Refusal each : refusals) {
      Step origin = each.slot.origin(each.kind);
      if (origin != null) {
        String problem = each.problem.replace("%s", from(origin.place(), each.at.step().place()));
        each.at.in().mixUps.add(new Violation(each.at, Rule.REALS, problem, each.advice, null));
      }
    }
  }

  /** A squared length has no unit that both number modes share, so only another one matches it. */
  private static void checkSquares(Computation each) {
    if (each.operands.stream().anyMatch(operand -> operand.origin(Kind.SQUARED) != null)
        && each.operands.stream()
            .anyMatch(
                operand ->
                    operand.origin(Kind.SQUARED) == null && operand.origin(Kind.PLAIN) != null)) {
      String problem = "Mixes a squared length with a plain number";
      String advice = "Compare it with numbers.lengthSquared(radius, 0).";
      each.at.in().mixUps.add(new Violation(each.at, Rule.REALS, problem, advice, null));
    }
  }

  private static String from(StackTraceElement origin, StackTraceElement use) {
    return origin.equals(use) || origin.getFileName() == null
        ? ""
        : " from " + origin.getFileName() + ":" + origin.getLineNumber();
  }

  private NumberSlot slot(@Nullable Object owner, Object part) {
    return slots.computeIfAbsent(new Key(owner, part), _ -> new NumberSlot());
  }
}
