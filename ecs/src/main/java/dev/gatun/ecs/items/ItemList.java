package dev.gatun.ecs.items;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.buffer.RunPool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations and checks of a list. A subclass holds the items, as bits. */
public abstract non-sealed class ItemList implements ListView.Writable {
  private final RunPool<ItemWriter> writers;
  private final Utf8Text text = new Utf8Text(this);
  private @Nullable ItemWriter newest;
  private int newestIndex;

  protected ItemList(RunPool<ItemWriter> writers) {
    this.writers = writers;
  }

  public abstract GrowingField field();

  /** One field of an item that exists. {@link #size} has just been called. */
  public abstract long item(int index, int part);

  protected abstract void setItem(int index, int part, long bits);

  /** Drops the last items, or appends items of zeros. */
  protected abstract void resize(int size);

  /** Returns the bits if an item may hold them. */
  protected long check(Field item, long bits) {
    return item.checkBits(bits);
  }

  /** The entity that has this list, or {@link Entity#NONE}. */
  protected long owner() {
    return Entity.NONE;
  }

  /** Is told that this list takes the items of the same list of {@code owner}. */
  protected void copiedFrom(long owner) {}

  /** These items as UTF-8. */
  public final Text.Writable text() {
    return text;
  }

  @Override
  public final long bits(int index, Field item) {
    return item(checkIndex(index, size()), part(field(), item));
  }

  @Override
  public final void setBits(int index, Field item, long bits) {
    setItem(checkIndex(index, size()), part(field(), item), check(item, bits));
  }

  @Override
  public final Values.Writer insert(int index) {
    return insert(index, writers.take());
  }

  /** The same through the engine's own writer, which it never keeps. */
  public final Values.Writer insert(int index, ItemWriter writer) {
    int size = size();
    if (index != size) {
      checkIndex(index, size);
    }
    resizeWithinLimit(size + 1L);
    for (int to = size; to > index; to--) {
      copyItem(to - 1, to);
    }
    for (int part = 0; index < size && part < parts(); part++) {
      setItem(index, part, 0);
    }
    newestIndex = index;
    newest = writer;
    writer.list = this;
    return writer;
  }

  /** Makes the newest item's writer throw. A view calls this when it turns to another list. */
  public final void endNewest() {
    newest = null;
  }

  @Override
  public final void addAll(ListView source) {
    if (!(source instanceof ItemList other) || !other.field().equals(field())) {
      throw new IllegalArgumentException(
          field() + " takes whole lists only of its own field. Add the items one by one.");
    }
    int size = size();
    int count = other.size();
    resizeWithinLimit((long) size + count);
    copiedFrom(other.owner());
    for (int i = 0; i < count; i++) {
      for (int part = 0; part < parts(); part++) {
        Field item = field().itemFields().get(part);
        setItem(size + i, part, check(item, other.bits(i, item)));
      }
    }
  }

  /**
   * Appends a list in the form of a {@link BufferedList}, whose items were checked when written.
   */
  public final void appendBuffered(LongList buffer, int start) {
    int size = size();
    int count = (int) buffer.get(start++);
    resizeWithinLimit((long) size + count);
    for (int index = size; index < size + count; index++) {
      for (int part = 0; part < parts(); part++) {
        setItem(index, part, buffer.get(start++));
      }
    }
  }

  @Override
  public final void remove(int index) {
    int size = size();
    for (int to = checkIndex(index, size); to < size - 1; to++) {
      copyItem(to + 1, to);
    }
    resizeWithinLimit(size - 1L);
  }

  @Override
  public final void truncate(int size) {
    if (size < 0 || size > size()) {
      throw new IndexOutOfBoundsException(
          "Cannot cut " + field() + " to " + size + " items: it has " + size() + ".");
    }
    resizeWithinLimit(size);
  }

  final void resizeWithinLimit(long size) {
    if (size > field().maxLength()) {
      throw new IllegalStateException(
          field()
              + " holds at most "
              + field().maxLength()
              + (field() instanceof TextField ? " bytes of UTF-8" : " items")
              + ", not "
              + size
              + ". Test the size first, or raise its @MaxLength.");
    }
    endNewest();
    resize((int) size);
  }

  private void copyItem(int from, int to) {
    for (int part = 0; part < parts(); part++) {
      setItem(to, part, item(from, part));
    }
  }

  final void setInNewest(ItemWriter writer, Field item, long bits) {
    if (writer != newest) {
      throw new IllegalStateException(
          "The writer of a new item was kept after "
              + field()
              + " changed its size, or past its view. Use set(index, ...).");
    }
    setBits(newestIndex, item, bits);
  }

  private int parts() {
    return field().itemFields().size();
  }

  /** A field's place among those of a list's items. */
  public static int part(GrowingField list, Field item) {
    List<Field> parts = list.itemFields();
    int part = item.index() - parts.getFirst().index();
    if (part < 0 || part >= parts.size() || !parts.get(part).equals(item)) {
      throw new IllegalArgumentException(
          item + " is not a field of the items of " + list + ". Theirs are " + parts + ".");
    }
    return part;
  }

  final int checkIndex(int index, int size) {
    if (index < 0 || index >= size) {
      throw new IndexOutOfBoundsException(
          field() + " has " + size + " items, so none is number " + index + ". Test size() first.");
    }
    return index;
  }
}
