package dev.gatun.verify.flow;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a register or field may hold. Numbers and strings are not tracked, except that one which
 * came from a violation is that {@link Violation}.
 */
sealed interface Value permits Instance, Violation, Callback {

  static List<Instance> instances(Collection<Value> values) {
    return values.stream().filter(Instance.class::isInstance).map(Instance.class::cast).toList();
  }

  static Set<Value> violations(Collection<Value> values) {
    Set<Value> violations = new LinkedHashSet<>(values);
    violations.removeIf(value -> !(value instanceof Violation));
    return violations;
  }

  static Set<Value> union(Collection<? extends Collection<Value>> sets) {
    Set<Value> all = new LinkedHashSet<>();
    sets.forEach(all::addAll);
    return all;
  }
}
