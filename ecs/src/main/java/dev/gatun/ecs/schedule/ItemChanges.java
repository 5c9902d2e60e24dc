package dev.gatun.ecs.schedule;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Values;
import dev.gatun.ecs.storage.ListMemory;
import dev.gatun.memory.buffer.LongList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The single items that one lane adds to lists, or removes from them.
 *
 * <pre>
 * item  | whether the field was set | its bits | ... for each field of the list's items
 * </pre>
 */
final class ItemChanges {
  final LongList values;

  private final LaneOutbox outbox;

  /** A ring, so that a writer that was kept throws rather than filling a later item. */
  private final Writer[] writers = Stream.generate(Writer::new).limit(16).toArray(Writer[]::new);

  private int latest;

  ItemChanges(ListMemory buffers, LaneOutbox outbox) {
    this.outbox = outbox;
    values = buffers.newList();
  }

  static int length(ListField list) {
    return 2 * list.itemFields().size();
  }

  /** Appends an item with no field set, and returns where it starts. */
  int add(ListField list) {
    int start = values.size();
    values.resizeWithin((long) start + length(list));
    return start;
  }

  /** A writer for the item at {@code start}. It ends the one before it. */
  Values.Writer writer(ListField list, int start) {
    endWriter();
    latest = (latest + 1) % writers.length;
    writers[latest].list = list;
    writers[latest].start = start;
    return writers[latest];
  }

  void endWriter() {
    writers[latest].list = null;
  }

  /** Where the bits of one field of the item at {@code start} are. */
  static int bitsAt(int start, int part) {
    return start + 2 * part + 1;
  }

  void appendTo(ListView.Writable items, ListField list, int start) {
    if (items.size() == list.maxLength()) {
      throw new IllegalStateException(
          list
              + " holds at most "
              + list.maxLength()
              + " items, and this tick adds more. Raise its @MaxLength, or send messages to one system that tests the size.");
    }
    Values.Writer item = items.add();
    for (int part = 0; part < list.itemFields().size(); part++) {
      item.setBits(list.itemFields().get(part), values.get(bitsAt(start, part)));
    }
  }

  /** Removes the first item that agrees in every field that was set, if there is one. */
  void removeFrom(ListView.Writable items, ListField list, int start) {
    for (int index = 0, size = items.size(); index < size; index++) {
      if (agrees(items, index, list.itemFields(), start)) {
        items.remove(index);
        return;
      }
    }
  }

  private boolean agrees(ListView items, int index, List<Field> parts, int start) {
    for (int part = 0; part < parts.size(); part++) {
      int at = bitsAt(start, part);
      if (values.get(at - 1) != 0 && values.get(at) != items.bits(index, parts.get(part))) {
        return false;
      }
    }
    return true;
  }

  private final class Writer implements Values.Writer {
    @Nullable ListField list;
    int start;

    @Override
    public void setBits(Field field, long bits) {
      if (list == null) {
        throw new IllegalStateException(
            "The writer of an item was kept past its call, or past the next item. Fill it when it is asked for.");
      }
      int part = list.itemFields().indexOf(field);
      if (part < 0) {
        throw new IllegalArgumentException(
            field
                + " is not a field of the items of "
                + list
                + ". Theirs are "
                + list.itemFields()
                + ".");
      }
      values.set(bitsAt(start, part), outbox.checked(field, bits));
      values.set(bitsAt(start, part) - 1, 1);
    }
  }
}
