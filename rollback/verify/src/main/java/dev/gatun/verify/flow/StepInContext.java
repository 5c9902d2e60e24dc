package dev.gatun.verify.flow;

import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Step;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One step of one activation. */
record StepInContext(Activation in, Step step) {
  CallPhase phase() {
    return in.context.phase();
  }

  /** Notes a violation. Its result is that violation, until simulation code uses it. */
  Set<Value> violation(Rule rule, String problem) {
    return violation(rule, problem, rule.advice());
  }

  Set<Value> violation(Rule rule, String problem, String advice) {
    return violation(rule, problem, advice, null);
  }

  Set<Value> violation(Rule rule, String problem, String advice, @Nullable Instance on) {
    return use(Set.of(new Violation(this, rule, problem, advice, on)));
  }

  /** In simulation code, holds the violations among the values against it, and gives the rest. */
  Set<Value> use(Set<Value> values) {
    Set<Value> rest = new LinkedHashSet<>();
    for (Value value : values) {
      if (value instanceof Violation violation && phase().simulates()) {
        in.violations.putIfAbsent(violation, step);
      } else {
        rest.add(value);
      }
      if (value instanceof Instance instance) {
        instance.useIn(phase());
      }
    }
    return rest;
  }

  /** Notes a change to an object. */
  void write(Instance target, String how) {
    if (phase().isAfter(target.born)) {
      in.writes.add(
          new Violation(this, Rule.MUTABLE_STATE, how, Rule.MUTABLE_STATE.advice(), target));
    }
  }

  /** Notes a read of an object that begins empty. */
  void readEmpty(Instance target) {
    in.emptyReads.add(
        new Violation(this, Rule.MUTABLE_STATE, "Reads", Rule.MUTABLE_STATE.advice(), target));
  }
}
