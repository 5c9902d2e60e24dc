package dev.gatun.verify.flow;

import dev.gatun.ecs.SpatialGrid;
import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.StackEffect;
import java.lang.classfile.Instruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.DirectMethodHandleDesc;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rule that the fixed-only profile adds. */
final class FloatingPoint {
  /** Arrays of floats, and library types such as FloatColumn and DoubleStream, in a descriptor. */
  private static final Pattern TYPES =
      Pattern.compile("\\[[FD]|L(java|jdk|dev/gatun/ecs)/[\\w/$]*(Float|Double)\\w*;");

  private FloatingPoint() {}

  /** The violation, if the step computes with floating point or has a library do so. */
  static Set<Value> check(StepInContext at, Classes classes) {
    Instruction instruction = at.step().instruction();
    if (makesGrid(instruction)
        || (instruction instanceof ConstantInstruction && makesGrid(at.step().next()))) {
      return Set.of();
    }
    boolean floats = StackEffect.of(instruction).isFloatingPoint();
    String problem = "Computes with float or double";
    if (instruction instanceof InvokeInstruction call) {
      String owner = Classes.name(call.owner());
      String types = call.owner().asSymbol().descriptorString() + call.type();
      floats |= at.phase().simulates() && !classes.isGames(owner) && TYPES.matcher(types).find();
      problem = "Calls " + Classes.simple(owner) + "." + call.name() + ", which is floating-point";
    } else if (instruction instanceof FieldInstruction field) {
      problem = "Uses the floating-point field " + field.name();
    } else if (instruction instanceof InvokeDynamicInstruction call) {
      floats |= call.bootstrapArgs().stream().anyMatch(FloatingPoint::getsFloat);
    }
    return floats ? at.violation(Rule.FLOATING_POINT, problem) : Set.of();
  }

  /** Whether this is how a record's own equals, hashCode or toString reads a float. */
  private static boolean getsFloat(Object argument) {
    return argument instanceof DirectMethodHandleDesc handle
        && handle.lookupDescriptor().matches("[FD]");
  }

  /** A grid's stored size affects its speed, and never a result. */
  static boolean makesGrid(@Nullable Instruction instruction) {
    return instruction instanceof InvokeInstruction call
        && call.name().equalsString("<init>")
        && Classes.name(call.owner()).equals(SpatialGrid.class.getName());
  }
}
