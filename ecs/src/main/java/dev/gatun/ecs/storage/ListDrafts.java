package dev.gatun.ecs.storage;

import dev.gatun.memory.buffer.LongList;
import org.jspecify.annotations.Nullable;

/**
 * One thread's changes to lists, held until no system runs. A draft is the list's first items,
 * still in the pool, and then its own, so appending to a long list copies nothing.
 *
 * <pre>
 * draft  | kept items | all items | start in the values | room there |
 * </pre>
 */
public final class ListDrafts {
  public static final int NONE = EntityKeys.NONE;

  private static final int KEPT = 0;
  private static final int SIZE = 1;
  private static final int START = 2;
  private static final int ROOM = 3;
  private static final int STRIDE = 4;

  private final Storage storage;
  private final EntityKeys drafts;
  private final LongList values;

  private long version;

  /** Why a flush stopped half way. The pool is then sound only once the edit is undone. */
  private @Nullable RuntimeException halfFlushed;

  public ListDrafts(Storage storage) {
    this.storage = storage;
    drafts = new EntityKeys(storage.buffers, STRIDE);
    values = storage.buffers.newList();
  }

  /** A number that rises whenever a draft is opened or closed. */
  public long version() {
    return version;
  }

  public int heldValues() {
    return STRIDE * drafts.size() + values.size();
  }

  public int find(long entity, FieldSlot list) {
    return drafts.find(entity, list.ordinal);
  }

  /** Opens a draft that equals a list of {@code size} items, which has none yet. */
  public int open(long entity, FieldSlot list, int size) {
    int draft = drafts.add(entity, list.ordinal);
    drafts.set(draft, KEPT, size);
    drafts.set(draft, SIZE, size);
    version++;
    return draft;
  }

  public int size(int draft) {
    return drafts.get(draft, SIZE);
  }

  public long item(int draft, FieldSlot list, long place, int index, int part) {
    return index < drafts.get(draft, KEPT)
        ? storage.lists.item(storage.store.live(), list, place, index, part)
        : values.get(at(draft, list, index) + part);
  }

  public void setItem(int draft, FieldSlot list, long place, int index, int part, long bits) {
    if (index < drafts.get(draft, KEPT)) {
      // Twice as far back as needed, so that a loop from the end copies each item about twice.
      takeFromPool(draft, list, place, Math.max(0, 2 * index - size(draft)));
    }
    values.set(at(draft, list, index) + part, bits);
  }

  public void resize(int draft, FieldSlot list, int size) {
    int kept = Math.min(drafts.get(draft, KEPT), size);
    int parts = list.items.parts();
    int held = (size(draft) - drafts.get(draft, KEPT)) * parts;
    long needed = (long) (size - kept) * parts;
    if (needed > drafts.get(draft, ROOM)) {
      relocate(draft, Math.max(needed, 2L * held), 0, held);
    }
    for (int i = held; i < needed; i++) {
      values.set(drafts.get(draft, START) + i, 0);
    }
    drafts.set(draft, KEPT, kept);
    drafts.set(draft, SIZE, size);
  }

  private void takeFromPool(int draft, FieldSlot list, long place, int first) {
    int kept = drafts.get(draft, KEPT);
    int parts = list.items.parts();
    relocate(
        draft,
        (long) (size(draft) - first) * parts,
        (kept - first) * parts,
        (size(draft) - kept) * parts);
    drafts.set(draft, KEPT, first);
    for (int index = first; index < kept; index++) {
      for (int part = 0; part < parts; part++) {
        values.set(
            at(draft, list, index) + part,
            storage.lists.item(storage.store.live(), list, place, index, part));
      }
    }
  }

  private void relocate(int draft, long room, int shift, int held) {
    int start = values.size();
    values.resizeWithin(start + room);
    values.move(drafts.get(draft, START), start + shift, held);
    drafts.set(draft, START, start);
    drafts.set(draft, ROOM, (int) room);
  }

  /** Writes every draft to the pool. No system may be running. */
  public void flush() {
    if (halfFlushed != null) {
      throw halfFlushed;
    }
    try {
      writeAll();
    } catch (RuntimeException failure) {
      halfFlushed = failure;
      throw failure;
    }
    clear();
  }

  private void writeAll() {
    for (int draft = 0; draft < drafts.size(); draft++) {
      storage.lists.write(
          drafts.entity(draft),
          storage.schema.field(drafts.id(draft)),
          drafts.get(draft, KEPT),
          size(draft),
          values,
          drafts.get(draft, START));
    }
  }

  public void clear() {
    if (drafts.size() == 0 && halfFlushed == null) {
      return;
    }
    version += drafts.size();
    halfFlushed = null;
    drafts.clear();
    values.clear();
  }

  private int at(int draft, FieldSlot list, int index) {
    return drafts.get(draft, START) + (index - drafts.get(draft, KEPT)) * list.items.parts();
  }
}
