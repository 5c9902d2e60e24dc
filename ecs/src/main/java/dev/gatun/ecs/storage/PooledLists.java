package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;

/**
 * The lists and strings of a world. Each has two columns. Its own holds a digest of the items, and
 * stands for them in the hash. The other, which is not hashed, says where they are.
 *
 * <pre>
 * place  | payload in the pool: 32 bits | items: 32 |    0 for an empty list
 * </pre>
 *
 * The pool is written only while no system runs, so systems write to {@link ListDrafts}.
 */
public final class PooledLists {
  private final PageStore store;
  private final PageMap live;
  private final Directory directory;
  private final EntityFields cells;
  private final ListPool pool;
  private final IndexedColumn usedBytes;
  private final long limitBytes;
  private long changes;

  PooledLists(PageStore store, Directory directory, EntityFields cells, long limitBytes) {
    this.store = store;
    this.live = store.live();
    this.directory = directory;
    this.cells = cells;
    this.limitBytes = limitBytes;
    pool = new ListPool(store);
    usedBytes = new IndexedColumn(store, Long.BYTES, PageStore.UNHASHED);
  }

  public static int size(long place) {
    return (int) place;
  }

  private static int payload(long place) {
    return (int) (place >>> 32);
  }

  /** A number that rises whenever any list of any state may have moved. */
  public long version() {
    return changes + store.revisions().current();
  }

  /** Notes that any list may have moved or gone, as when the live pages are set back. */
  public void reverted() {
    changes++;
  }

  /** The place of an entity's list, or with {@link Entity#NONE} a singleton's. */
  public long place(PageReader state, long entity, FieldSlot list) {
    return read(state, entity, list.place());
  }

  public long item(PageReader state, FieldSlot list, long place, int index, int part) {
    return state.read(
        pool.address(payload(place), list.items.offset(index, part)), list.items.widths[part]);
  }

  /**
   * Makes a list its first {@code kept} items, followed by others from {@code values}. It costs
   * those others, and the items that they replace, unless the list has to move.
   */
  public void write(long entity, FieldSlot list, int kept, int size, LongList values, int from) {
    ItemLayout layout = list.items;
    long old = place(live, entity, list);
    long digest = kept == 0 ? 0 : read(live, entity, list);
    for (int index = kept; kept > 0 && index < size(old); index++) {
      for (int part = 0; part < layout.parts(); part++) {
        digest -= term(layout, index, part, item(live, list, old, index, part));
      }
    }
    int payload = resize(old, layout, kept, size);
    for (int index = kept; index < size; index++) {
      for (int part = 0; part < layout.parts(); part++) {
        long bits = values.get(from++);
        digest += term(layout, index, part, bits);
        put(payload, layout.offset(index, part), layout.widths[part], bits);
      }
    }
    update(entity, list.place(), (long) payload << 32 | size);
    update(entity, list, digest);
  }

  /** Frees the items of a list whose columns the caller clears. */
  void release(FieldSlot list, long place) {
    resize(place, list.items, 0, 0);
  }

  /** The limit is on the items alone, so that placement never decides whether a tick fails. */
  public void requireWithinLimit() {
    long used = usedBytes.read(live, 0);
    if (used > limitBytes) {
      throw new IllegalStateException(
          "The pool is exhausted: lists and text would hold "
              + used
              + " bytes, and the limit is "
              + limitBytes
              + ". Raise poolBytes, or keep fewer items.");
    }
  }

  private int resize(long old, ItemLayout layout, int kept, int size) {
    changes++;
    long bytes = (long) size * layout.bytes;
    usedBytes.update(0, usedBytes.read(live, 0) + bytes - (long) size(old) * layout.bytes);
    if (old != 0 && size > 0 && pool.suits(payload(old), bytes)) {
      return payload(old);
    }
    int payload = size == 0 ? 0 : pool.take(bytes);
    for (long offset = 0; offset < (long) kept * layout.bytes; offset += Integer.BYTES) {
      put(
          payload,
          offset,
          Integer.BYTES,
          live.read(pool.address(payload(old), offset), Integer.BYTES));
    }
    if (old != 0) {
      pool.release(payload(old));
    }
    return payload;
  }

  private void put(int payload, long offset, int bytes, long bits) {
    store.update(pool.reserve(payload, offset), bytes, bits);
  }

  /** A bijection of the bits, keyed by their place, so that any one change changes the sum. */
  private static long term(ItemLayout layout, int index, int part, long bits) {
    return SplitMix.mix(
        bits + SplitMix.mix(SplitMix.GAMMA * ((long) index * layout.parts() + part + 1)));
  }

  private long read(PageReader state, long entity, FieldSlot column) {
    return entity == Entity.NONE && column.component.home == ComponentSlot.Home.SINGLETON
        ? cells.readSingleton(state, column)
        : cells.read(state, entity, directory.locate(state, entity), column, Long.BYTES);
  }

  private void update(long entity, FieldSlot column, long bits) {
    if (read(live, entity, column) == bits) {
      return;
    }
    if (entity == Entity.NONE) {
      cells.writeSingleton(column, bits);
    } else {
      cells.write(entity, directory.locate(live, entity), column, Long.BYTES, bits);
    }
  }
}
