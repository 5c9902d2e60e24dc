package dev.gatun.ecs.storage;

import dev.gatun.ecs.schema.Field;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the slots of a fixed set of fields. It is an open-addressed table: unlike a HashMap's, its
 * first probe is hoisted out of a game's loop. Immutable.
 */
@SuppressWarnings("ReferenceEquality")
public final class FieldTable {
  private static final int MAX_ENTRIES_PER_FIELD = 32;

  public static final FieldTable EMPTY = new FieldTable(List.of());

  private final @Nullable FieldSlot[] entries;
  private final FieldSlot[] slots;

  public FieldTable(List<FieldSlot> slots) {
    List<FieldSlot> named = slots.stream().filter(slot -> !slot.isPlace).distinct().toList();
    int size = Integer.highestOneBit(named.size() + 1) * 2;
    while (size < MAX_ENTRIES_PER_FIELD * named.size() && collide(named, size)) {
      size *= 2;
    }
    this.slots = named.toArray(FieldSlot[]::new);
    entries = new FieldSlot[size];
    for (FieldSlot slot : named) {
      int at = slot.field.hashCode();
      while (entries[at & (size - 1)] != null) {
        at++;
      }
      entries[at & (size - 1)] = slot;
    }
  }

  private static boolean collide(List<FieldSlot> slots, int size) {
    return slots.stream().mapToInt(slot -> slot.field.hashCode() & (size - 1)).distinct().count()
        < slots.size();
  }

  /** The whole set, to be read. */
  public FieldSlot[] slots() {
    return slots;
  }

  /** The table of those fields that pass a test. */
  public FieldTable filter(Predicate<FieldSlot> test) {
    return new FieldTable(Stream.of(slots).filter(test).toList());
  }

  /** The field's slot, or null if it is not in the set. */
  public @Nullable FieldSlot find(Field field) {
    FieldSlot slot = entries[field.hashCode() & (entries.length - 1)];
    return slot != null && slot.field == field ? slot : probe(field);
  }

  private @Nullable FieldSlot probe(Field field) {
    for (int at = field.hashCode(); ; at++) {
      FieldSlot slot = entries[at & (entries.length - 1)];
      if (slot == null || slot.field == field) {
        return slot;
      }
    }
  }
}
