package dev.gatun.rollback.history;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Keeps one outside state's saved bytes in pages, so that history treats them like any other state.
 *
 * <pre>
 * | length: 8 bytes | saved bytes | zeros |
 * </pre>
 */
final class OutsidePages {
  private static final int HEADER = Long.BYTES;

  private final OutsideState state;
  private final String name;
  private final PageStore store;
  private final long key;
  private final MemorySegment staging;
  private final ByteBuffer buffer;
  private int[] pages = new int[0];

  /** The state's revision when it last equalled the live pages, or -1. */
  private long savedRevision = -1;

  OutsidePages(OutsideState state, PageStore store) {
    this.state = state;
    this.store = store;
    name = state.name();
    key = SplitMix.key(SplitMix.key(2, name), state.version());
    int maxBytes = state.maxBytes();
    Ranges.require(this + ": maxBytes()", maxBytes, 0, OutsideState.MAX_BYTES);
    staging = store.pool().takeScratch(Pages.address(pagesFor(maxBytes)));
    buffer = staging.asSlice(HEADER, maxBytes).asByteBuffer();
  }

  /** Saves into the live pages, marking only the words that differ. */
  void save() {
    if (savedRevision >= 0 && state.revision() == savedRevision) {
      return;
    }
    savedRevision = -1;
    try {
      state.save(buffer.clear().order(ByteOrder.LITTLE_ENDIAN));
    } catch (BufferOverflowException overflow) {
      throw new IllegalStateException(
          this + " saved more than its " + buffer.capacity() + " bytes. Raise maxBytes().",
          overflow);
    }
    int length = buffer.position();
    long end =
        Math.ceilDiv(HEADER + Math.max(length, length(store.live())), Long.BYTES)
            * (long) Long.BYTES;
    staging.set(Pages.LONG, 0, length);
    for (long at = (long) HEADER + length; at < end; at++) {
      staging.set(Pages.BYTE, at, (byte) 0);
    }
    while (pages.length < pagesFor(length)) {
      int page = store.addPages(1);
      pages = Arrays.copyOf(pages, pages.length + 1);
      pages[pages.length - 1] = page;
    }
    for (long at = 0; at < end; at += Pages.BYTES) {
      writeDifferences(at, Math.min(Pages.BYTES, end - at));
    }
    savedRevision = state.revision();
  }

  private void writeDifferences(long from, long bytes) {
    long address = Pages.address(pages[Pages.page(from)]);
    MemorySegment slab = store.live().slab(address);
    long start = store.live().offset(address);
    long first = MemorySegment.mismatch(staging, from, from + bytes, slab, start, start + bytes);
    for (long at = first & -Long.BYTES; first >= 0 && at < bytes; at += Long.BYTES) {
      long value = staging.get(Pages.LONG, from + at);
      if (value != slab.get(Pages.LONG, start + at)) {
        store.write(address + at, Long.BYTES, value);
      }
    }
  }

  void restore() {
    savedRevision = -1;
    state.restore(load(store.base()));
    savedRevision = state.revision();
  }

  long hash(PageReader retained) {
    return SplitMix.key(key, state.hash(load(retained)));
  }

  /** Says that the live pages no longer hold the last save. */
  void forgetSave() {
    savedRevision = -1;
  }

  ByteBuffer load(PageReader source) {
    int length = length(source);
    for (int i = 0; i < pagesFor(length); i++) {
      source.copy(pages[i], staging, Pages.address(i));
    }
    return buffer.clear().limit(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private int length(PageReader source) {
    return pages.length == 0 ? 0 : (int) source.read(Pages.address(pages[0]), Long.BYTES);
  }

  private static int pagesFor(int length) {
    return Math.ceilDiv(HEADER + length, Pages.BYTES);
  }

  @Override
  public String toString() {
    return "Outside state \"" + name + "\"";
  }
}
