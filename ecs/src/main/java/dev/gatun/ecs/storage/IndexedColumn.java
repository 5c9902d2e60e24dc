package dev.gatun.ecs.storage;

import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.BlockPool;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** An array of state that takes each page when it is first written. Unwritten elements are zero. */
public final class IndexedColumn {
  /** How systems can see a column, which decides whom a difference in it reaches. */
  public enum Role {
    /** Only through what follows from it in other pages, or not at all. */
    UNSEEN,
    /** By entity index, undeclared: network ids, and who has a cold component. */
    IDENTITY,
    COLD_VALUES,
    /** By entity index: the trees of a relation's sources. */
    SOURCES,
    SINGLETON,
    CELLS,
    CHANGES,
    TABLE_SIZES
  }

  private final PageStore store;
  private final int bytes;
  private final long key;
  private final boolean pinned;
  private Role role = Role.UNSEEN;
  private @Nullable ComponentSlot component;
  private int[] pages = new int[0];
  private final LiveColumn livePages = new LiveColumn();

  /** A column that is written only while no system runs. */
  IndexedColumn(PageStore store, int bytes, long key) {
    this(store, bytes, key, false);
  }

  IndexedColumn(PageStore store, int bytes, long key, boolean pinned) {
    this.pinned = pinned;
    this.store = store;
    this.bytes = bytes;
    this.key = key;
  }

  void describe(Role role, @Nullable ComponentSlot component) {
    this.role = role;
    this.component = component;
  }

  public Role role() {
    return role;
  }

  /** The component whose values or changes this holds. */
  public ComponentSlot component() {
    return Objects.requireNonNull(component);
  }

  public int bytes() {
    return bytes;
  }

  /** Where to read an element. */
  public long address(int index) {
    long offset = (long) index * bytes;
    int ordinal = Pages.page(offset);
    return Pages.address(ordinal < pages.length ? pages[ordinal] : PageStore.ZERO_PAGE)
        + Pages.offset(offset);
  }

  /** The same for an 8-byte element. Any index is allowed, as an unsigned number. */
  long addressOfLong(int index) {
    int ordinal = index >>> (Pages.SHIFT - 3);
    return Pages.address(ordinal < pages.length ? pages[ordinal] : PageStore.ZERO_PAGE)
        + Pages.offset(index << 3);
  }

  public long read(PageReader state, int index) {
    return state.read(address(index), bytes);
  }

  /**
   * Reads a live 8-byte element by the shortest path. Any index is allowed, as an unsigned number.
   */
  long readLiveLong(int index) {
    int ordinal = index >>> (Pages.SHIFT - 3);
    return livePages.has(ordinal)
        ? livePages.read(ordinal, (index << 3) & (Pages.BYTES - 1), Long.BYTES)
        : 0;
  }

  /** For up to 64 packed handles, a bit each: their live elements, which are bytes of 0 or 1. */
  long liveFlags(MemorySegment handles, long at, int count) {
    long flags = 0;
    int first = handles.get(Pages.INT, at);
    int ordinal = first >>> Pages.SHIFT;
    if (livePages.has(ordinal)) {
      // Rows that were spawned together have their flags in one page, whose checks leave the loop.
      MemorySegment slab = livePages.slab(ordinal);
      long start = livePages.offset(ordinal);
      int strays = 0;
      for (int i = 0; i < count; i++) {
        int index = handles.get(Pages.INT, at + 8L * i);
        strays |= index ^ first;
        flags |= (long) slab.get(Pages.BYTE, start + (index & (Pages.BYTES - 1))) << i;
      }
      if (strays >>> Pages.SHIFT == 0) {
        return flags;
      }
    }
    flags = 0;
    for (int i = 0; i < count; i++) {
      flags |= readLiveByte(handles.get(Pages.INT, at + 8L * i)) << i;
    }
    return flags;
  }

  long readLiveByte(int index) {
    int ordinal = index >>> Pages.SHIFT;
    return livePages.has(ordinal)
        ? livePages
            .slab(ordinal)
            .get(Pages.BYTE, (long) livePages.offset(ordinal) + Pages.offset(index))
        : 0;
  }

  public void write(int index, long bits) {
    store.write(reserve(index), bytes, bits);
  }

  /** Writes an element only if it differs. */
  public void update(int index, long bits) {
    if (read(store.live(), index) != bits) {
      write(index, bits);
    }
  }

  long[] toArray(PageReader state, int count) {
    long[] values = new long[count];
    Arrays.setAll(values, index -> read(state, index));
    return values;
  }

  boolean changedSince(long revision) {
    for (int page : pages) {
      if (store.revisions().changedSince(revision, page)) {
        return true;
      }
    }
    return false;
  }

  void forEachPage(IntConsumer action) {
    for (int page : pages) {
      if (page != PageStore.ZERO_PAGE) {
        action.accept(page);
      }
    }
  }

  /** An index past every element that was ever written. */
  long capacity() {
    return (long) pages.length * (Pages.BYTES / bytes);
  }

  /** Writes an element that has memory already, while other threads write its neighbours. */
  void writeShared(int index, long bits) {
    long address = address(index);
    store.base().beforeSharedWrite(address, bytes);
    store.live().write(address, bytes, bits);
  }

  /** Writes an element that is no part of history. */
  void writeUnmarked(int index, long bits) {
    store.live().write(reserve(index), bytes, bits);
  }

  /** Writes {@code first}, {@code first + 1} and so on to a range of 8-byte elements. */
  void writeAscending(int index, int count, long first) {
    for (int done = 0; done < count; ) {
      long address = reserve(index + done);
      int length = Math.min(count - done, (Pages.BYTES - Pages.offset(address)) / Long.BYTES);
      Storage.writeAscending(store, address, length, first + done);
      done += length;
    }
  }

  /** Makes sure that an element has memory, and returns its address. */
  long reserve(int index) {
    int ordinal = Pages.page((long) index * bytes);
    if (!hasPage(ordinal)) {
      addPages(ordinal, 1);
    }
    return address(index);
  }

  /** Gives memory, in as few pieces as it can, to a range of elements. */
  void reserve(int index, int count) {
    int last = Pages.page(((long) index + count - 1) * bytes);
    for (int first = Pages.page((long) index * bytes); first <= last; first++) {
      int missing = 0;
      while (first + missing <= last
          && missing < BlockPool.MAX_RUN_BLOCKS
          && !hasPage(first + missing)) {
        missing++;
      }
      if (missing > 0) {
        addPages(first, missing);
      }
    }
  }

  private boolean hasPage(int ordinal) {
    return ordinal < pages.length && pages[ordinal] != PageStore.ZERO_PAGE;
  }

  private void addPages(int first, int count) {
    if (first + count > pages.length) {
      pages = Arrays.copyOf(pages, Math.max(first + count, pages.length * 2));
    }
    for (int ordinal = first, page = store.addPages(count);
        ordinal < first + count;
        ordinal++, page++) {
      pages[ordinal] = page;
      store.setOwner(page, this, ordinal * (Pages.BYTES / bytes));
      livePages.set(ordinal, store.live(), Pages.address(page));
      if (pinned) {
        store.base().pin(page);
      }
      store.setKey(page, key == PageStore.UNHASHED ? key : SplitMix.key(key, ordinal));
    }
  }
}
