package dev.gatun.verify.bytecode;

import dev.gatun.verify.CheckReport.Allowance;
import java.lang.classfile.Attributes;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A method's code, as steps over registers. Each register has one source: whatever the method
 * catches, one of its parameters, or one of its steps. Routines are compared by identity.
 */
public final class Routine {
  public static final int CAUGHT = 0;
  public static final int FIRST_PARAMETER = 1;

  /** Its declaration, or for a bridge a static method that stands for one. */
  public final MethodModel method;

  /** The class in which it is written. */
  public final String owner;

  /** The types of the parameters, the receiver's first. */
  public final List<String> parameterTypes;

  public final List<Step> steps;

  /** Whether this is what the JVM makes of a lambda: one call, with the captured values first. */
  public final boolean isBridge;

  /** The annotation that covers this code. */
  public final @Nullable Allowance allowance;

  private final Map<Integer, Step> sources;

  /**
   * Reads a method that has code.
   *
   * @param bridgeOf where the lambda is written, if the method only stands for one
   * @throws IllegalArgumentException if the code is malformed, or has subroutines
   */
  Routine(MethodModel method, @Nullable StackTraceElement bridgeOf, @Nullable Allowance allowance) {
    List<ClassDesc> parameters = new ArrayList<>(method.methodTypeSymbol().parameterList());
    if (!method.flags().has(AccessFlag.STATIC)) {
      parameters.addFirst(method.parent().orElseThrow().thisClass().asSymbol());
    }
    this.method = method;
    this.owner = bridgeOf != null ? bridgeOf.getClassName() : Classes.owner(method);
    this.parameterTypes = parameters.stream().map(Classes::name).toList();
    this.steps =
        new OperandTracer(
                method.code().orElseThrow(), parameters.stream().map(TypeKind::from).toList())
            .steps(line -> bridgeOf != null ? bridgeOf : place(method, line));
    this.sources = steps.stream().collect(Collectors.toMap(Step::result, step -> step));
    this.isBridge = bridgeOf != null;
    this.allowance = allowance;
  }

  private static StackTraceElement place(MethodModel method, int line) {
    String file =
        method
            .parent()
            .flatMap(owner -> owner.findAttribute(Attributes.sourceFile()))
            .map(source -> source.sourceFile().stringValue())
            .orElse(null);
    return new StackTraceElement(
        Classes.owner(method), method.methodName().stringValue(), file, line);
  }

  /** Whether an operand from these registers is always the constant 0. */
  public boolean isZero(Set<Integer> registers) {
    return constant(registers).equals(Optional.of(0));
  }

  /** The constant that an operand from these registers always is. */
  public Optional<ConstantDesc> constant(Set<Integer> registers) {
    List<Optional<ConstantDesc>> constants =
        registers.stream().map(this::constant).distinct().toList();
    return constants.size() == 1 ? constants.getFirst() : Optional.empty();
  }

  /** The constant that a register holds. */
  public Optional<ConstantDesc> constant(int register) {
    return source(register) instanceof ConstantInstruction constant
        ? Optional.of(constant.constantValue())
        : Optional.empty();
  }

  /** The class of what a register holds, as its source declares it, or else Object. */
  public String typeOf(int register) {
    int parameter = register - FIRST_PARAMETER;
    return switch (source(register)) {
      case InvokeInstruction call -> Classes.name(call.typeSymbol().returnType());
      case InvokeDynamicInstruction call -> Classes.name(call.typeSymbol().returnType());
      case FieldInstruction field -> Classes.name(field.typeSymbol());
      case TypeCheckInstruction cast when cast.opcode() == Opcode.CHECKCAST ->
          Classes.name(cast.type());
      case ConstantInstruction constant when constant.constantValue() instanceof String ->
          String.class.getName();
      case null -> parameter >= 0 ? parameterTypes.get(parameter) : Classes.OBJECT;
      default -> Classes.OBJECT;
    };
  }

  private @Nullable Instruction source(int register) {
    Step step = sources.get(register);
    return step == null ? null : step.instruction();
  }
}
