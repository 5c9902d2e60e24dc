package dev.gatun.ecs;

import dev.gatun.ecs.schedule.LaneOutbox;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Values;

/**
 * A system's command buffer. Operations and writes wait for the barrier at the end of the tick, and
 * messages reach later systems. All take effect by system, then by source row, then as issued,
 * whatever the threads did. Destroys follow, in ascending index order, and single list items come
 * last. Use it only on the thread of the call that gave it.
 *
 * <p>An operation or a message for an entity that has died does nothing, and neither does a write
 * to a component that this tick has removed. Where two rows or systems replace one list or text,
 * the tick aborts rather than lose the first.
 *
 * <p>A spawn returns a provisional reference. It stands for the entity in the later operations,
 * handle fields and messages that go through any outbox in this tick, and is good for nothing else.
 * Its bits differ between threads and reruns, so never compute with them.
 *
 * <p>The writer of a message, an event or an item is valid until the system's call returns,
 * whatever is issued in between.
 *
 * <p>What goes through an outbox needs no declaration, apart from messages: the barrier runs alone.
 */
public sealed interface Outbox extends Operations permits LaneOutbox {
  /** The most operations and writes in one tick. */
  int MAX_OPERATIONS = 1 << 24;

  /** The most values in one tick's messages of one type. A message is its fields, plus two. */
  int MAX_MESSAGE_VALUES = 1 << 26;

  /** The most values in one tick's emitted events. An event is its fields, plus six. */
  int MAX_EVENT_VALUES = 1 << 26;

  /**
   * Appends an item of zeros to an entity's list, as all other operations of the tick leave it.
   * Returns a writer for the item.
   */
  Values.Writer add(long entity, ListField list);

  /** The same for a singleton's list. */
  Values.Writer add(ListField list);

  /**
   * Removes the first item of an entity's list that has the values given to the returned writer, if
   * there is one. Fields that are not set may have any value. It takes effect in order with {@link
   * #add(long, ListField)}.
   */
  Values.Writer remove(long entity, ListField list);

  /** The same for a singleton's list. */
  Values.Writer remove(ListField list);

  /**
   * Sends a message of zeros, and returns a writer for it.
   *
   * @param target the entity that it is for, or {@link Entity#NONE}
   */
  Values.Writer send(MessageType<?> type, long target);

  /**
   * Emits an event of zeros for the host, and returns a writer for its {@link EventType#VALUE},
   * {@link EventType#TAG} and fields. It counts as one operation.
   *
   * @param source the entity that caused it, or {@link Entity#NONE}
   * @param target the entity that it befell, or {@link Entity#NONE}
   */
  Values.Writer emit(EventType<?> type, long source, long target);
}
