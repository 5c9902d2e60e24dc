package dev.gatun.verify.bytecode;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Optional;

/**
 * A lambda or method reference, as it is written.
 *
 * @param type its interface
 * @param method the name of that interface's method
 * @param captures the types of the values that it captures
 * @param target the method that it calls
 * @param bridge code that makes that call
 */
public record Lambda(
    String type,
    String method,
    List<String> captures,
    DirectMethodHandleDesc target,
    Routine bridge) {

  /** The number of arguments that a caller gives. */
  public int arity() {
    return bridge.parameterTypes.size() - captures.size();
  }

  /** The method that the instruction's lambda calls, if it makes one. */
  static Optional<DirectMethodHandleDesc> targetOf(InvokeDynamicInstruction call) {
    return call.bootstrapMethod().owner().displayName().equals("LambdaMetafactory")
        ? Optional.of((DirectMethodHandleDesc) call.bootstrapArgs().get(1))
        : Optional.empty();
  }

  /** Writes out the call that a method handle stands for, so that it is read like any other. */
  static MethodModel bridgeTo(DirectMethodHandleDesc target) {
    byte[] bytes =
        ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS)
            .build(
                ClassDesc.of("Bridge"),
                bridge ->
                    bridge.withMethodBody(
                        "call",
                        target.invocationType(),
                        ClassFile.ACC_STATIC,
                        code -> writeCall(code, target)));
    return ClassFile.of().parse(bytes).methods().getFirst();
  }

  private static void writeCall(CodeBuilder code, DirectMethodHandleDesc target) {
    MethodTypeDesc type = target.invocationType();
    if (target.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
      code.new_(target.owner()).dup();
    }
    for (int i = 0; i < type.parameterCount(); i++) {
      code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
    }
    Opcode opcode =
        switch (target.kind()) {
          case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
          case VIRTUAL -> Opcode.INVOKEVIRTUAL;
          case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
          default -> Opcode.INVOKESPECIAL;
        };
    code.invoke(
            opcode,
            target.owner(),
            target.methodName(),
            MethodTypeDesc.ofDescriptor(target.lookupDescriptor()),
            target.isOwnerInterface())
        .return_(TypeKind.from(type.returnType()));
  }
}
