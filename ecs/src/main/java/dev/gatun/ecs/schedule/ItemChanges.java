package dev.gatun.ecs.schedule;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Values;
import dev.gatun.memory.buffer.LongList;
import java.util.List;

/**
 * The single items that an outbox adds to lists, or removes from them.
 *
 * <pre>
 * item  | the bits of each field ... | whether each field was set ... |
 * </pre>
 */
final class ItemChanges {
  private ItemChanges() {}

  /** Appends an item with no field set, and returns where it starts. */
  static int add(LongList values, ListField list) {
    int start = values.size();
    values.resizeWithin(start + 2L * list.itemFields().size());
    return start;
  }

  static void append(ListView.Writable items, ListField list, LongList values, int start) {
    if (items.size() == list.maxLength()) {
      throw new IllegalStateException(
          list
              + " holds at most "
              + list.maxLength()
              + " items, and this tick adds more. Raise its @MaxLength, or send messages to one system that tests the size.");
    }
    Values.Writer item = items.add();
    for (int part = 0; part < list.itemFields().size(); part++) {
      item.setBits(list.itemFields().get(part), values.get(start + part));
    }
  }

  /** Removes the first item that agrees in every field that was set, if there is one. */
  static void remove(ListView.Writable items, ListField list, LongList values, int start) {
    for (int index = 0, size = items.size(); index < size; index++) {
      if (agrees(items, index, list.itemFields(), values, start)) {
        items.remove(index);
        return;
      }
    }
  }

  private static boolean agrees(
      ListView items, int index, List<Field> parts, LongList values, int start) {
    for (int part = 0; part < parts.size(); part++) {
      if (values.get(start + parts.size() + part) != 0
          && values.get(start + part) != items.bits(index, parts.get(part))) {
        return false;
      }
    }
    return true;
  }
}
