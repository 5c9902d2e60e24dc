package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.RealMarks;
import dev.gatun.verify.bytecode.Step;
import dev.gatun.verify.flow.Activation.Edge;
import dev.gatun.verify.flow.NumberSlot.Kind;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Follows reals and plain numbers through each instruction, once the analysis knows what every call
 * reaches and what every reference may be. A number of unknown origin is accepted anywhere.
 */
final class NumberFlow {
  static final String CONVERT =
      "Compute with tick.numbers(), which has min, max and abs too, or convert it with its floor.";

  private static final String COMPARE =
      "Use numbers.less; two reals are equal if neither is less. Compare a squared length with"
          + " numbers.lengthSquared(radius, 0).";

  private final Analysis analysis;
  private final Interpreter interpreter;
  private final NumberSlots slots = new NumberSlots();
  private final NumberCalls calls;

  NumberFlow(Analysis analysis, Interpreter interpreter) {
    this.analysis = analysis;
    this.interpreter = interpreter;
    calls = new NumberCalls(analysis, slots);
  }

  /** Fills each activation's {@link Activation#mixUps}. */
  void check(Collection<Activation> activations) {
    for (Activation activation : activations) {
      Map<Step, List<Edge>> edges =
          activation.edges.stream().collect(Collectors.groupingBy(Edge::site));
      for (Step step : activation.routine.steps) {
        if (!step.makesMessage()) {
          follow(new StepInContext(activation, step), edges.getOrDefault(step, List.of()));
        }
      }
    }
    slots.settle();
  }

  private void follow(StepInContext at, List<Edge> edges) {
    Opcode opcode = at.step().instruction().opcode();
    switch (at.step().instruction()) {
      case InvokeInstruction call ->
          calls.follow(Call.of(at, call, interpreter.operands(at)), edges);
      case InvokeDynamicInstruction call -> dynamic(at, call);
      case FieldInstruction access -> field(at, access);
      case ArrayLoadInstruction _ -> calls.loadElement(at, containers(at));
      case ArrayStoreInstruction _ -> calls.storeElement(at, containers(at));
      case ReturnInstruction _ when opcode != Opcode.RETURN ->
          calls.giveBack(at, interpreter.operands(at).getFirst());
      case ConstantInstruction constant -> {
        if (constant.constantValue() instanceof Number number && number.doubleValue() != 0) {
          slots.result(at).add(Kind.PLAIN, at.step());
        }
      }
      case ConvertInstruction _ when opcode == Opcode.I2L || opcode == Opcode.L2I ->
          slots.operand(at, 0).flowsTo(slots.result(at));
      case ConvertInstruction _ ->
          operate(at, "Casts a real%s", "Convert it with numbers.floor or numbers.toDouble.");
      case OperatorInstruction _ when opcode == Opcode.ARRAYLENGTH ->
          slots.result(at).add(Kind.PLAIN, at.step());
      case OperatorInstruction _, IncrementInstruction _ -> operator(at, opcode);
      case BranchInstruction _ when !opcode.name().matches("IF_ACMP..|IF(NON)?NULL") ->
          operate(at, "Compares a real%s by Java's operators", COMPARE);
      case TableSwitchInstruction _, LookupSwitchInstruction _ ->
          operate(at, "Switches on a real%s", CONVERT);
      case NewPrimitiveArrayInstruction _,
          NewReferenceArrayInstruction _,
          NewMultiArrayInstruction _ ->
          refuseReals(at, "Uses a real%s as the length of an array", CONVERT);
      default -> {
        if (opcode == Opcode.CHECKCAST) {
          slots.operand(at, 0).flowsTo(slots.result(at));
        }
      }
    }
  }

  private Set<Value> containers(StepInContext at) {
    return interpreter.operands(at).getFirst();
  }

  private void operator(StepInContext at, Opcode opcode) {
    switch (opcode.name().substring(1)) {
      case "ADD", "INC", "INC_W" -> operate(at, applies("+"), "Use numbers.add.");
      case "SUB" -> operate(at, applies("-"), "Use numbers.subtract.");
      case "MUL" -> operate(at, applies("*"), "Use numbers.multiply.");
      case "DIV" -> operate(at, applies("/"), "Use numbers.divide.");
      case "NEG" -> operate(at, applies("-"), "Use numbers.negate.");
      case "REM" -> operate(at, applies("%"), "Use numbers.divide and numbers.floor.");
      case "CMP" -> operate(at, "Compares a real%s by Java's operators", COMPARE);
      default -> operate(at, "Shifts or masks the bits of a real%s", CONVERT);
    }
  }

  private static String applies(String operator) {
    return "Applies Java's " + operator + " to a real%s";
  }

  private void operate(StepInContext at, String problem, String advice) {
    slots.compute(at, refuseReals(at, problem, advice), slots.result(at));
  }

  private List<NumberSlot> refuseReals(StepInContext at, String problem, String advice) {
    List<NumberSlot> operands = new ArrayList<>();
    for (int i = 0; i < at.step().operands().size(); i++) {
      operands.add(slots.operand(at, i));
      slots.requirePlain(at, operands.getLast(), problem, advice);
    }
    return operands;
  }

  private void dynamic(StepInContext at, InvokeDynamicInstruction call) {
    if (call.bootstrapMethod().owner().displayName().equals("StringConcatFactory")) {
      if (!analysis.jdk.onlyFeedsAnException(at)) {
        refuseReals(at, "Writes the bits of a real%s into a string", CONVERT);
      }
    } else if (analysis.routines.lambda(at.step()).isPresent()) {
      for (Instance lambda : Value.instances(at.in().register(at.step().result()).last())) {
        for (int i = 0; i < at.step().operands().size(); i++) {
          slots.operand(at, i).flowsTo(slots.capture(lambda, i));
        }
      }
    }
  }

  /** A record's constructor has the same marks, so its caller has been checked. */
  private boolean isRecordsOwn(FieldModel field) {
    return field.fieldTypeSymbol().isArray()
        && analysis.classes.isSubtype(Classes.owner(field), Record.class.getName());
  }

  private void field(StepInContext at, FieldInstruction access) {
    String name = access.name().stringValue();
    FieldModel field = analysis.classes.field(Classes.name(access.owner()), name).orElse(null);
    if (field == null) {
      return;
    }
    String type = Classes.name(access.typeSymbol());
    List<Set<Value>> operands = interpreter.operands(at);
    boolean isRead = access.opcode() == Opcode.GETFIELD || access.opcode() == Opcode.GETSTATIC;
    if (RealMarks.isMarked(field)) {
      if (isRead) {
        calls.giveReals(at, type);
      } else if (!isRecordsOwn(field)) {
        int value = operands.size() - 1;
        calls.takeReals(at, value, operands.getLast(), "Stores", "in the real field " + name);
      }
      return;
    }
    // The engine hands back copies, such as assets, which may hold what any object's field did.
    NumberSlot ofAny = slots.field(null, Heap.key(field));
    List<NumberSlot> places = new ArrayList<>();
    boolean isStatic = access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.PUTSTATIC;
    for (Instance owner : isStatic ? List.<Instance>of() : Value.instances(operands.getFirst())) {
      places.add(owner.kind == Instance.Kind.OPAQUE ? ofAny : slots.field(owner, Heap.key(field)));
    }
    if (isStatic || !isRead) {
      places.add(ofAny);
    }
    for (NumberSlot place : places) {
      if (isRead) {
        place.flowsTo(slots.result(at));
      } else {
        slots.operand(at, operands.size() - 1).flowsTo(place);
      }
    }
  }
}
