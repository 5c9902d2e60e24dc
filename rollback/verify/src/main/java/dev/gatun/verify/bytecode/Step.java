package dev.gatun.verify.bytecode;

import java.lang.classfile.Instruction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An instruction that does more than move values about. Steps are compared by identity. */
public final class Step {
  private final Instruction instruction;
  private final @Nullable Instruction next;
  private final StackTraceElement place;
  private final boolean makesMessage;
  private final int result;
  private final List<Set<Integer>> operands;
  private final List<Set<Integer>> conditions;
  private final List<String> caught;

  Step(
      Instruction instruction,
      @Nullable Instruction next,
      StackTraceElement place,
      boolean makesMessage,
      int result,
      List<Set<Integer>> operands,
      List<Set<Integer>> conditions,
      List<String> caught) {
    this.instruction = instruction;
    this.next = next;
    this.place = place;
    this.makesMessage = makesMessage;
    this.result = result;
    this.operands = operands;
    this.conditions = conditions;
    this.caught = caught;
  }

  public Instruction instruction() {
    return instruction;
  }

  /** The instruction that follows, which often takes this one's result. */
  public @Nullable Instruction next() {
    return next;
  }

  public StackTraceElement place() {
    return place;
  }

  /** Whether it gives a string, and the code then goes straight on to throw. */
  public boolean makesMessage() {
    return makesMessage;
  }

  /** The {@linkplain Routine register} of the value that it gives. */
  public int result() {
    return result;
  }

  /** For each operand, the registers that it may come from. */
  public List<Set<Integer>> operands() {
    return operands;
  }

  /** For each operand, the registers of the branches that choose it, or whether this step runs. */
  public List<Set<Integer>> conditions() {
    return conditions;
  }

  /** The exceptions whose handlers begin with this step. */
  public List<String> caught() {
    return caught;
  }
}
