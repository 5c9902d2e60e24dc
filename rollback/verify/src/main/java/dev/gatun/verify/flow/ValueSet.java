package dev.gatun.verify.flow;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;

/** A growing set of values, which has its readers run again when it grows. */
final class ValueSet {
  private final Set<Value> values = new LinkedHashSet<>();
  private final Set<Activation> readers = new LinkedHashSet<>();

  /** The values, which the caller must not keep while it adds to any set. */
  Set<Value> read(Activation reader) {
    readers.add(reader);
    return values;
  }

  /** The values, once the analysis has ended. */
  Set<Value> last() {
    return values;
  }

  boolean isReadBySimulation() {
    return readers.stream().anyMatch(reader -> reader.context.phase().simulates());
  }

  void add(Collection<? extends Value> more) {
    if (values.addAll(more)) {
      readers.forEach(Activation::schedule);
    }
  }
}
