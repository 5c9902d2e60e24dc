package dev.gatun.ecs.items;

import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.buffer.RunPool;
import org.jspecify.annotations.Nullable;

/** A list at the end of a buffer, where it can grow: its size, and then each item's fields. */
public class BufferedList extends ItemList {
  private final LongList buffer;
  private @Nullable GrowingField field;
  private int start;

  public BufferedList(LongList buffer, RunPool<ItemWriter> writers) {
    super(writers);
    this.buffer = buffer;
  }

  /** Becomes a new empty list, and returns where that starts. */
  public final int begin(GrowingField field) {
    this.field = field;
    start = buffer.addZeros(1);
    return start;
  }

  public final void end() {
    field = null;
    endNewest();
  }

  @Override
  public final GrowingField field() {
    if (field == null) {
      throw new IllegalStateException(
          "A replacement list or text was kept past its call, or past the next one. Fill it when it is asked for.");
    }
    return field;
  }

  @Override
  public final int size() {
    field();
    return (int) buffer.get(start);
  }

  @Override
  public final long item(int index, int part) {
    return buffer.get(place(index) + part);
  }

  @Override
  protected final void setItem(int index, int part, long bits) {
    buffer.set(place(index) + part, bits);
  }

  @Override
  protected final void resize(int size) {
    buffer.resizeWithin(start + 1 + (long) size * field().itemFields().size());
    buffer.set(start, size);
  }

  private int place(int index) {
    return start + 1 + index * field().itemFields().size();
  }
}
