package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Classes;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A call, with the values that it may be given.
 *
 * @param operands the arguments, after the receiver if there is one
 */
record Call(
    StepInContext at,
    Opcode opcode,
    String owner,
    String name,
    MethodTypeDesc type,
    List<Set<Value>> operands) {

  static Call of(StepInContext at, InvokeInstruction call, List<Set<Value>> operands) {
    String owner = Classes.name(call.owner());
    return new Call(
        at,
        call.opcode(),
        Classes.isArray(owner) ? Classes.OBJECT : owner,
        call.name().stringValue(),
        call.typeSymbol(),
        operands);
  }

  /** The same call, to a method of this class and on these of its receivers. */
  Call on(String newOwner, Set<Value> receivers) {
    List<Set<Value>> narrowed = new ArrayList<>(operands);
    if (hasReceiver()) {
      narrowed.set(0, receivers);
    }
    return new Call(at, opcode, newOwner, name, type, narrowed);
  }

  boolean hasReceiver() {
    return opcode != Opcode.INVOKESTATIC;
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }

  Set<Value> receivers() {
    return hasReceiver() ? operands.getFirst() : Set.of();
  }

  /** The index of the first operand that is not the receiver. */
  int firstArgument() {
    return hasReceiver() ? 1 : 0;
  }

  String declaredType(int operand) {
    return operand < firstArgument()
        ? owner
        : Classes.name(type.parameterType(operand - firstArgument()));
  }

  String returnType() {
    return Classes.name(type.returnType());
  }

  @Override
  public String toString() {
    return isConstructor() ? "new " + Classes.simple(owner) : Classes.simple(owner) + "." + name;
  }
}
