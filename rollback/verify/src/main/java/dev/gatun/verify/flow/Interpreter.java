package dev.gatun.verify.flow;

import dev.gatun.verify.Profile;
import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Lambda;
import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.bytecode.Step;
import dev.gatun.verify.flow.Instance.Kind;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What each instruction does to the sets of values. */
final class Interpreter {
  private final Analysis analysis;
  private final Classes classes;
  private final Heap heap;
  private final Map<CallPhase, ValueSet> thrown = new EnumMap<>(CallPhase.class);

  Interpreter(Analysis analysis) {
    this.analysis = analysis;
    this.classes = analysis.classes;
    this.heap = analysis.heap;
  }

  /** Reads an activation once, and gives the number of steps and values that it took in. */
  long run(Activation activation) {
    long work = 0;
    for (Step step : activation.routine.steps) {
      if (step.makesMessage()) {
        continue; // A tick that throws changes nothing, so its exception's text is free to vary.
      }
      StepInContext at = new StepInContext(activation, step);
      List<Set<Value>> operands = operands(at);
      ValueSet result = activation.register(step.result());
      if (analysis.profile == Profile.FIXED_ONLY) {
        result.add(FloatingPoint.check(at, classes));
      }
      result.add(JvmBehaviour.check(at));
      result.add(execute(at, operands));
      work += 1 + operands.stream().mapToInt(Set::size).sum();
    }
    return work;
  }

  /** What each operand of a step may be. */
  List<Set<Value>> operands(StepInContext at) {
    List<Set<Value>> operands = new ArrayList<>();
    for (int i = 0; i < at.step().operands().size(); i++) {
      Set<Value> values = read(at, at.step().operands().get(i));
      if (!at.phase().simulates()) {
        // A branch's register holds the violations that decide it. In a tick they have been
        // counted.
        values.addAll(read(at, at.step().conditions().get(i)));
      }
      operands.add(at.use(values));
    }
    return operands;
  }

  private Set<Value> read(StepInContext at, Set<Integer> registers) {
    return Value.union(registers.stream().map(it -> read(at, it)).toList());
  }

  private Set<Value> read(StepInContext at, int register) {
    if (register == Routine.CAUGHT) {
      return thrownIn(at.phase()).read(at.in());
    }
    Set<Value> values = at.in().register(register).read(at.in());
    List<String> types = at.in().routine.parameterTypes;
    int parameter = register - Routine.FIRST_PARAMETER;
    return parameter < types.size() ? heap.narrow(at.in(), values, types.get(parameter)) : values;
  }

  private ValueSet thrownIn(CallPhase phase) {
    return thrown.computeIfAbsent(phase, _ -> new ValueSet());
  }

  private Set<Value> execute(StepInContext at, List<Set<Value>> operands) {
    Set<Value> result = Value.violations(Value.union(operands));
    switch (at.step().instruction()) {
      case InvokeInstruction call -> {
        return analysis.calls.invoke(Call.of(at, call, operands));
      }
      case InvokeDynamicInstruction call -> {
        return dynamic(at, call, operands);
      }
      case FieldInstruction access -> result.addAll(analysis.fields.apply(at, access, operands));
      case NewObjectInstruction made -> result.add(object(at, Classes.name(made.className())));
      case NewPrimitiveArrayInstruction made ->
          result.add(array(at, made.typeKind().upperBound().arrayType(), 1));
      case NewReferenceArrayInstruction made ->
          result.add(array(at, made.componentType().asSymbol().arrayType(), 1));
      case NewMultiArrayInstruction made ->
          result.add(array(at, made.arrayType().asSymbol(), made.dimensions()));
      case ArrayLoadInstruction _ -> result.addAll(heap.elements(at, operands.getFirst()));
      case ArrayStoreInstruction _ ->
          heap.store(at, operands.getFirst(), Value.union(operands.subList(1, 3)), "Writes to");
      case TypeCheckInstruction cast when cast.opcode() == Opcode.CHECKCAST ->
          result.addAll(heap.narrow(at.in(), operands.getFirst(), Classes.name(cast.type())));
      case ConstantInstruction constant when constant.constantValue() instanceof ClassDesc ->
          result.add(heap.make(null, "java.lang.Class", Kind.EXACT, CallPhase.INITIALISER));
      case ConstantInstruction.LoadConstantInstruction constant
          when constant.constantValue() instanceof DynamicConstantDesc<?> ->
          result.addAll(at.violation(Rule.UNKNOWN_CODE, "Loads a dynamic constant"));
      case ReturnInstruction _ -> at.in().returned.add(Value.union(operands));
      case ThrowInstruction _ -> thrownIn(at.phase()).add(Value.instances(operands.getFirst()));
      default -> {}
    }
    return result;
  }

  private Instance object(StepInContext at, String type) {
    analysis.initialise(type);
    Instance made = heap.make(at, type, Kind.EXACT);
    if (classes.isSubtype(type, Heap.DERIVED_RESOURCE)) {
      analysis.engine.derive(at, made);
    }
    return made;
  }

  private Instance array(StepInContext at, ClassDesc type, int dimensions) {
    Instance array = heap.make(at, Classes.name(type), Kind.EXACT);
    array.hasNoRoom = dimensions == 1 && at.in().routine.isZero(at.step().operands().getLast());
    if (dimensions > 1) {
      array.isFilled = true;
      array.contents.add(Set.of(array(at, type.componentType(), dimensions - 1)));
    }
    return array;
  }

  private Set<Value> dynamic(
      StepInContext at, InvokeDynamicInstruction call, List<Set<Value>> operands) {
    Optional<Lambda> lambda = analysis.routines.lambda(at.step());
    if (lambda.isPresent()) {
      Instance made = heap.make(at, lambda.get());
      for (int i = 0; i < operands.size(); i++) {
        made.capture(i).add(operands.get(i));
      }
      return Set.of(made);
    }
    Set<Value> all = Value.union(operands);
    Set<Value> result = Value.violations(all);
    String linker = Classes.name(call.bootstrapMethod().owner());
    switch (linker) {
      case "java.lang.runtime.SwitchBootstraps" -> {}
      case "java.lang.invoke.StringConcatFactory" ->
          result.addAll(analysis.objectMethods.call(at, "toString", all));
      case "java.lang.runtime.ObjectMethods" -> {
        String record = Classes.name(call.typeSymbol().parameterType(0));
        for (var argument : call.bootstrapArgs()) {
          if (argument instanceof DirectMethodHandleDesc getter) {
            FieldModel field = classes.field(record, getter.methodName()).orElseThrow();
            Set<Value> parts = at.use(analysis.fields.get(at, field, operands.getFirst()));
            result.addAll(analysis.objectMethods.call(at, call.name().stringValue(), parts));
          }
        }
      }
      default -> result.addAll(at.violation(Rule.UNKNOWN_CODE, "Links a call through " + linker));
    }
    return result;
  }
}
