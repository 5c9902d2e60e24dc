package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.ListMemory;
import dev.gatun.memory.buffer.LongList;
import java.util.ArrayList;
import java.util.List;

/**
 * Events in the order in which they were added. An outbox drafts them in one, and the barrier
 * copies them to the tick's.
 *
 * <pre>
 * event  | source | its network id | target | its network id | value | tag | field | field | ...
 * </pre>
 */
final class EventList {
  static final int SOURCE = 0;
  static final int SOURCE_ID = 1;
  static final int TARGET = 2;
  static final int TARGET_ID = 3;
  static final int FIRST_FIELD = 6;

  private static final int VALUE = 4;
  private static final int TAG = 5;

  private final LongList values;
  private final LongList starts;

  /** The types that occur. There are few, and each start holds one's number in its high half. */
  private final List<EventType<?>> types = new ArrayList<>(16);

  EventList(ListMemory buffers) {
    values = buffers.newList();
    starts = buffers.newList();
  }

  /** Appends an event of zeros, and returns its number. */
  int add(EventType<?> type) {
    int length = FIRST_FIELD + type.fields().size();
    if (values.size() + length > Outbox.MAX_EVENT_VALUES) {
      throw new IllegalStateException(
          "One tick's events hold at most "
              + Outbox.MAX_EVENT_VALUES
              + " values. Emit fewer, or give them fewer fields.");
    }
    if (!types.contains(type)) {
      types.add(type);
    }
    starts.accept((long) types.indexOf(type) << 32 | values.addZeros(length));
    return starts.size() - 1;
  }

  /** Appends a copy of another list's event, and returns its number here. */
  int addCopy(EventList other, int event) {
    EventType<?> type = other.type(event);
    int copy = add(type);
    for (int place = 0; place < FIRST_FIELD + type.fields().size(); place++) {
      set(copy, place, other.get(event, place));
    }
    return copy;
  }

  EventType<?> type(int event) {
    return types.get((int) (starts.get(event) >>> 32));
  }

  long get(int event, int place) {
    return values.get((int) starts.get(event) + place);
  }

  void set(int event, int place, long bits) {
    values.set((int) starts.get(event) + place, bits);
  }

  static int place(EventType<?> type, Field field) {
    if (field.owner() == type) {
      return FIRST_FIELD + field.index();
    }
    if (field.owner() != EventType.VALUE.owner()) {
      throw new IllegalArgumentException(field + " is not a field of the event " + type + ".");
    }
    return field.equals(EventType.VALUE) ? VALUE : TAG;
  }

  void reserveLike(EventList other) {
    values.reserveLike(other.values);
    starts.reserveLike(other.starts);
  }

  void clear() {
    values.clear();
    starts.clear();
    types.clear();
  }
}
