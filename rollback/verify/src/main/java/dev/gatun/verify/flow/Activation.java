package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.bytecode.Step;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All the calls of one routine in one context. */
final class Activation {
  /**
   * What keeps calls apart, so that a helper's callers are not blamed for each other's objects.
   *
   * @param site the call
   * @param outer where the receiver was made, or else the call before
   * @param isLookUp whether a collection is finding a key, so that no hash code is shown
   */
  record Context(CallPhase phase, @Nullable Step site, @Nullable Step outer, boolean isLookUp) {}

  /** A call from this activation, on the receiver or lambda {@code via}. */
  record Edge(Step site, Activation callee, @Nullable Instance via) {}

  final Routine routine;
  final Context context;
  final ValueSet returned = new ValueSet();
  final Set<Edge> edges = new LinkedHashSet<>();

  /** The violations that this code commits or uses, each with the first step that does. */
  final Map<Violation, Step> violations = new LinkedHashMap<>();

  /** Its changes to objects of an earlier phase. */
  final Set<Violation> writes = new LinkedHashSet<>();

  /** Its reads of static arrays and collections that any class could be filling. */
  final Set<Violation> emptyReads = new LinkedHashSet<>();

  /** Its mix-ups of reals and plain numbers, which are wrong in any phase. */
  final Set<Violation> mixUps = new LinkedHashSet<>();

  private final Map<Integer, ValueSet> registers = new HashMap<>();
  private final Set<Activation> pending;

  Activation(Routine routine, Context context, Set<Activation> pending) {
    this.routine = routine;
    this.context = context;
    this.pending = pending;
  }

  ValueSet register(int number) {
    return registers.computeIfAbsent(number, _ -> new ValueSet());
  }

  void schedule() {
    pending.add(this);
  }
}
