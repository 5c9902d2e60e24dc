package dev.gatun.verify.bytecode;

import java.lang.classfile.Instruction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An instruction that does more than move values about. Steps are compared by identity.
 *
 * @param next the instruction that follows, which often takes this one's result
 * @param makesMessage whether it gives a string, and the code then goes straight on to throw
 * @param result the {@linkplain Routine register} of the value that it gives
 * @param operands for each operand, the registers that it may come from
 * @param conditions for each operand, the registers of the branches that choose it, or whether this
 *     step runs
 * @param caught the exceptions whose handlers begin with this step
 */
public record Step(
    Instruction instruction,
    @Nullable Instruction next,
    StackTraceElement place,
    boolean makesMessage,
    int result,
    List<Set<Integer>> operands,
    List<Set<Integer>> conditions,
    List<String> caught) {
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
