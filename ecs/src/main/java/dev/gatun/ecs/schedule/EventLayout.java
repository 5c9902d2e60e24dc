package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import java.util.function.LongUnaryOperator;

/**
 * How an event lies in an outbox, and in a tick's record.
 *
 * <pre>
 * event  | source | its network id | target | its network id | value | tag | field | field | ...
 * </pre>
 */
final class EventLayout {
  static final int SOURCE = 0;
  static final int SOURCE_ID = 1;
  static final int TARGET = 2;
  static final int TARGET_ID = 3;
  static final int VALUE = 4;
  private static final int TAG = 5;
  private static final int FIRST_FIELD = 6;

  private EventLayout() {}

  static int length(EventType<?> type) {
    return FIRST_FIELD + type.fields().size();
  }

  /** Appends an event that is otherwise zeros, and returns where it starts. */
  static int add(LongList values, EventType<?> type, long source, long target) {
    if (values.size() + length(type) > Outbox.MAX_EVENT_VALUES) {
      throw new IllegalStateException(
          "One tick's events hold at most "
              + Outbox.MAX_EVENT_VALUES
              + " values. Emit fewer, or give them fewer fields.");
    }
    int start = values.addZeros(length(type));
    values.set(start + SOURCE, source);
    values.set(start + TARGET, target);
    return start;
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

  static void mapProvisional(
      LongList values, int start, EventType<?> type, LongUnaryOperator mapping) {
    Provisional.map(values, start + SOURCE, mapping);
    Provisional.map(values, start + TARGET, mapping);
    Provisional.map(values, start + FIRST_FIELD, type.fields(), mapping);
  }
}
