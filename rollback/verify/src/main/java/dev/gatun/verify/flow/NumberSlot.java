package dev.gatun.verify.flow;

import dev.gatun.verify.bytecode.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place that holds numbers: a register, a field or the elements of an array or collection. */
final class NumberSlot {
  /** What an int's bits may mean. Zero is both, and so counts as neither. */
  enum Kind {
    REAL,
    PLAIN,
    /** What {@code Numbers.lengthSquared} gives, which compares only with its like. */
    SQUARED
  }

  private final List<NumberSlot> followers = new ArrayList<>(0);
  private final Map<Kind, Step> origins = new EnumMap<>(Kind.class);

  /** One of the steps that make the numbers of a kind that it may hold, if there are any. */
  @Nullable Step origin(Kind kind) {
    return origins.get(kind);
  }

  /** Whatever it holds, now or later, {@code other} may hold too. */
  void flowsTo(NumberSlot other) {
    followers.add(other);
    for (Kind kind : Kind.values()) {
      Step origin = origin(kind);
      if (origin != null) {
        other.add(kind, origin);
      }
    }
  }

  void add(Kind kind, Step origin) {
    Deque<NumberSlot> open = new ArrayDeque<>(List.of(this));
    while (!open.isEmpty()) {
      NumberSlot slot = open.removeFirst();
      if (slot.origins.putIfAbsent(kind, origin) == null) {
        open.addAll(slot.followers);
      }
    }
  }
}
