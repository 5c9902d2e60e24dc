package dev.gatun.verify.bytecode;

import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows values through a method's stack and locals, to turn its instructions into steps. */
final class OperandTracer {
  /**
   * The registers that each slot may hold, with those of the branches that chose among them. A long
   * or double fills two slots of the stack.
   */
  private record Slots(Map<Integer, Set<Integer>> locals, List<Set<Integer>> stack) {
    Slots copy() {
      return new Slots(new HashMap<>(locals), new ArrayList<>(stack));
    }

    Set<Integer> local(int slot) {
      return locals.getOrDefault(slot, Set.of());
    }

    void push(Set<Integer> registers, TypeKind kind) {
      stack.addAll(Collections.nCopies(kind.slotSize(), registers));
    }

    Set<Integer> pop(TypeKind kind) {
      if (kind.slotSize() == 2) {
        stack.removeLast();
      }
      return stack.removeLast();
    }

    boolean absorb(Slots other) {
      Slots before = copy();
      other.locals.forEach((slot, registers) -> locals.merge(slot, registers, Slots::union));
      for (int i = 0; i < stack.size(); i++) {
        stack.set(i, union(stack.get(i), other.stack.get(i)));
      }
      return !equals(before);
    }

    private static Set<Integer> union(Set<Integer> a, Set<Integer> b) {
      if (a.containsAll(b)) {
        return a;
      }
      Set<Integer> both = new TreeSet<>(a);
      both.addAll(b);
      return both;
    }
  }

  private static final Set<Opcode.Kind> JUMPS =
      Set.of(
          Opcode.Kind.BRANCH,
          Opcode.Kind.TABLE_SWITCH,
          Opcode.Kind.LOOKUP_SWITCH,
          Opcode.Kind.RETURN,
          Opcode.Kind.THROW_EXCEPTION);

  private final List<Instruction> instructions = new ArrayList<>();
  private final List<Integer> lines = new ArrayList<>();
  private final Map<Label, Integer> labels = new HashMap<>();
  private final List<ExceptionCatch> handlers;
  private final Map<Integer, Slots> slotsBefore = new HashMap<>();
  private final TreeSet<Integer> pending = new TreeSet<>();
  private final TreeMap<Integer, List<Set<Integer>>> operands = new TreeMap<>();
  private final int firstResult;

  /** For each instruction, the registers of the branches that decide whether it runs. */
  private final List<Set<Integer>> conditions;

  OperandTracer(CodeModel code, List<TypeKind> parameters) {
    handlers = code.exceptionHandlers();
    firstResult = Routine.FIRST_PARAMETER + parameters.size();
    int line = -1;
    for (CodeElement element : code) {
      if (element instanceof LineNumber number) {
        line = number.line();
      } else if (element instanceof LabelTarget target) {
        labels.put(target.label(), instructions.size());
      } else if (element instanceof Instruction instruction) {
        instructions.add(instruction);
        lines.add(line);
      }
    }
    conditions =
        new ControlDependence(
                IntStream.range(0, instructions.size()).mapToObj(this::successors).toList())
            .branches().stream()
                .map(each -> each.stream().map(at -> firstResult + at).collect(Collectors.toSet()))
                .toList();
    Slots entry = new Slots(new HashMap<>(), new ArrayList<>());
    for (int i = 0, slot = 0; i < parameters.size(); slot += parameters.get(i++).slotSize()) {
      entry.locals.put(slot, Set.of(Routine.FIRST_PARAMETER + i));
    }
    reach(0, entry);
  }

  List<Step> steps(IntFunction<StackTraceElement> placeOfLine) {
    while (!pending.isEmpty()) {
      trace(pending.removeFirst());
    }
    List<Step> steps = new ArrayList<>();
    operands.forEach(
        (at, sources) ->
            steps.add(
                new Step(
                    instructions.get(at),
                    at + 1 < instructions.size() ? instructions.get(at + 1) : null,
                    placeOfLine.apply(lines.get(at)),
                    makesMessage(at),
                    firstResult + at,
                    select(sources, false),
                    select(sources, true),
                    caughtAt(at))));
    return steps;
  }

  private boolean makesMessage(int at) {
    ClassDesc result =
        switch (instructions.get(at)) {
          case InvokeInstruction call -> call.typeSymbol().returnType();
          case InvokeDynamicInstruction call -> call.typeSymbol().returnType();
          default -> ConstantDescs.CD_void;
        };
    if (!result.equals(ConstantDescs.CD_String)) {
      return false;
    }
    return instructions.subList(at, instructions.size()).stream()
        .map(instruction -> instruction.opcode().kind())
        .filter(JUMPS::contains)
        .findFirst()
        .equals(Optional.of(Opcode.Kind.THROW_EXCEPTION));
  }

  private void trace(int at) {
    Slots held = Objects.requireNonNull(slotsBefore.get(at)).copy();
    for (ExceptionCatch handler : handlers) {
      if (indexOf(handler.tryStart()) <= at && at < indexOf(handler.tryEnd())) {
        reach(indexOf(handler.handler()), new Slots(held.locals, List.of(Set.of(Routine.CAUGHT))));
      }
    }
    Set<Integer> deciding = conditions.get(at);
    switch (instructions.get(at)) {
      case LoadInstruction load ->
          held.push(Slots.union(held.local(load.slot()), deciding), load.typeKind());
      case StoreInstruction store ->
          held.locals.put(store.slot(), Slots.union(held.pop(store.typeKind()), deciding));
      case StackInstruction shuffle -> shuffle(shuffle.opcode(), held.stack);
      case IncrementInstruction increment -> {
        operands.put(at, List.of(Slots.union(held.local(increment.slot()), deciding)));
        held.locals.put(increment.slot(), Set.of(firstResult + at));
      }
      case Instruction other -> {
        StackEffect effect = StackEffect.of(other);
        List<Set<Integer>> sources = new ArrayList<>();
        effect.pops().reversed().forEach(kind -> sources.addFirst(held.pop(kind)));
        sources.replaceAll(registers -> Slots.union(registers, deciding));
        operands.put(at, sources);
        held.push(Slots.union(Set.of(firstResult + at), deciding), effect.pushes());
      }
    }
    successors(at).stream()
        .filter(next -> next < instructions.size())
        .forEach(next -> reach(next, held));
  }

  /** What may run next, apart from handlers. A return leads to the index after the last. */
  private List<Integer> successors(int at) {
    return switch (instructions.get(at)) {
      case BranchInstruction branch when branch.opcode().name().startsWith("IF") ->
          List.of(indexOf(branch.target()), at + 1);
      case BranchInstruction branch -> List.of(indexOf(branch.target()));
      case TableSwitchInstruction table -> targets(table.cases(), table.defaultTarget());
      case LookupSwitchInstruction lookup -> targets(lookup.cases(), lookup.defaultTarget());
      case ReturnInstruction _ -> List.of(instructions.size());
      case ThrowInstruction _ -> List.of();
      default -> List.of(at + 1);
    };
  }

  private List<Integer> targets(List<SwitchCase> cases, Label otherwise) {
    return Stream.concat(cases.stream().map(SwitchCase::target), Stream.of(otherwise))
        .map(this::indexOf)
        .distinct()
        .toList();
  }

  /** Of each operand's registers, either those of branches or the others. */
  private List<Set<Integer>> select(List<Set<Integer>> sources, boolean branches) {
    List<Set<Integer>> selected = new ArrayList<>();
    for (Set<Integer> registers : sources) {
      Set<Integer> some = new TreeSet<>(registers);
      some.removeIf(register -> isBranch(register) != branches);
      selected.add(some.isEmpty() ? Set.of() : some);
    }
    return selected;
  }

  private boolean isBranch(int register) {
    return register >= firstResult
        && JUMPS.contains(instructions.get(register - firstResult).opcode().kind());
  }

  /** The types that are caught by the handlers whose first step this is. */
  private List<String> caughtAt(int at) {
    return handlers.stream()
        .filter(handler -> Objects.equals(operands.ceilingKey(indexOf(handler.handler())), at))
        .flatMap(handler -> handler.catchType().stream())
        .map(Classes::name)
        .toList();
  }

  private static void shuffle(Opcode opcode, List<Set<Integer>> stack) {
    switch (opcode) {
      case POP -> stack.removeLast();
      case POP2 -> stack.subList(stack.size() - 2, stack.size()).clear();
      case SWAP -> Collections.swap(stack, stack.size() - 1, stack.size() - 2);
      case DUP -> duplicate(stack, 1, 0);
      case DUP_X1 -> duplicate(stack, 1, 1);
      case DUP_X2 -> duplicate(stack, 1, 2);
      case DUP2 -> duplicate(stack, 2, 0);
      case DUP2_X1 -> duplicate(stack, 2, 1);
      default -> duplicate(stack, 2, 2);
    }
  }

  private static void duplicate(List<Set<Integer>> stack, int slots, int below) {
    int top = stack.size();
    stack.addAll(top - slots - below, List.copyOf(stack.subList(top - slots, top)));
  }

  private int indexOf(Label label) {
    return labels.getOrDefault(label, instructions.size());
  }

  private void reach(int at, Slots held) {
    Slots known = slotsBefore.get(at);
    if (known == null) {
      slotsBefore.put(at, held.copy());
    }
    if (known == null || known.absorb(held)) {
      pending.add(at);
    }
  }
}
