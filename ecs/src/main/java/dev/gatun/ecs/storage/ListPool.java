package dev.gatun.ecs.storage;

import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;

/**
 * Hands out runs of 4-byte words for lists. Its bookkeeping is in pages too, so it rolls back with
 * them, and all of it stays out of the hash. Neighbouring free blocks merge.
 *
 * <pre>
 * in use  | header | payload ...                  |    a payload starts at an even word
 * free    | header | next | previous | ... | size |
 * header  | size in words: 30 bits | previous block is free | free |
 * </pre>
 */
final class ListPool {
  private static final int FREE = 1;
  private static final int AFTER_FREE = 2;
  private static final int MIN_WORDS = 4;
  private static final int MAX_WORDS = (1 << 29) - 1;

  // The first words: the end of the last block, a bit for each class with a free block, their
  // lists.
  private static final int TOP = 0;
  private static final int OCCUPIED = 1;
  private static final int CLASSES = 128;
  private static final int HEADS = OCCUPIED + CLASSES / Integer.SIZE;
  private static final int FIRST_BLOCK = (HEADS + CLASSES) | 1;

  private final PageReader live;
  private final IndexedColumn words;

  ListPool(PageStore store) {
    live = store.live();
    words = new IndexedColumn(store, Integer.BYTES, PageStore.UNHASHED);
  }

  /** Where to read the byte {@code offset} of a payload. */
  long address(int payload, long offset) {
    return words.address(payload + (int) (offset >>> 2)) + (offset & 3);
  }

  /** The same, with memory for a write. */
  long reserve(int payload, long offset) {
    return words.reserve(payload + (int) (offset >>> 2)) + (offset & 3);
  }

  /** Whether a payload has room for this many bytes, and is not wastefully large for them. */
  boolean suits(int payload, long bytes) {
    long needed = wordsFor(bytes);
    int size = size(payload - 1);
    return needed <= size && size <= 2 * needed;
  }

  /** Takes a block of any content, and returns its payload. */
  int take(long bytes) {
    long wanted = roundUp(wordsFor(bytes));
    int block = wanted > MAX_WORDS ? 0 : findFree(classOf((int) wanted));
    if (block == 0) {
      block = Math.max(get(TOP), FIRST_BLOCK);
      if (block + wanted > MAX_WORDS) {
        throw new IllegalStateException(
            "The pool of lists and text spans at most 2 GiB, gaps included. Keep less in it.");
      }
      set(TOP, block + (int) wanted);
      set(block, (int) wanted << 2);
      return block + 1;
    }
    int size = size(block);
    unlink(block);
    if (size - wanted >= MIN_WORDS) {
      link(block + (int) wanted, size - (int) wanted);
      size = (int) wanted;
    } else {
      set(block + size, get(block + size) & ~AFTER_FREE);
    }
    set(block, size << 2);
    return block + 1;
  }

  void release(int payload) {
    int block = payload - 1;
    int end = block + size(block);
    if ((get(block) & AFTER_FREE) != 0) {
      block -= get(block - 1);
      unlink(block);
    }
    if (end == get(TOP)) {
      set(TOP, block);
      return;
    }
    if ((get(end) & FREE) != 0) {
      unlink(end);
      end += size(end);
    }
    link(block, end - block);
    set(end, get(end) | AFTER_FREE);
  }

  private int findFree(int leastClass) {
    for (int word = leastClass / Integer.SIZE, mask = -1 << leastClass;
        word < CLASSES / Integer.SIZE;
        word++, mask = -1) {
      int occupied = get(OCCUPIED + word) & mask;
      if (occupied != 0) {
        return get(HEADS + word * Integer.SIZE + Integer.numberOfTrailingZeros(occupied));
      }
    }
    return 0;
  }

  private void link(int block, int size) {
    int next = get(HEADS + classOf(size));
    set(block, size << 2 | FREE);
    set(block + 1, next);
    set(block + 2, 0);
    set(block + size - 1, size);
    if (next != 0) {
      set(next + 2, block);
    }
    setHead(classOf(size), block);
  }

  private void unlink(int block) {
    int next = get(block + 1);
    int previous = get(block + 2);
    if (next != 0) {
      set(next + 2, previous);
    }
    if (previous != 0) {
      set(previous + 1, next);
    } else {
      setHead(classOf(size(block)), next);
    }
  }

  private void setHead(int sizeClass, int block) {
    int at = OCCUPIED + sizeClass / Integer.SIZE;
    set(HEADS + sizeClass, block);
    set(at, block == 0 ? get(at) & ~(1 << sizeClass) : get(at) | 1 << sizeClass);
  }

  private static long wordsFor(long bytes) {
    return Math.max(MIN_WORDS, (Math.ceilDiv(bytes, Integer.BYTES) + 2) & -2);
  }

  /**
   * Four classes to each doubling, so a list that grows is moved rarely, and wastes under a fifth.
   */
  private static long roundUp(long size) {
    long step = Math.max(2, Long.highestOneBit(size) / 4);
    return Math.ceilDiv(size, step) * step;
  }

  /** The greatest class whose blocks are no larger than {@code size}. */
  private static int classOf(int size) {
    int power = 31 - Integer.numberOfLeadingZeros(size);
    return 4 * power + (size >>> (power - 2) & 3);
  }

  private int size(int block) {
    return get(block) >>> 2;
  }

  private int get(int word) {
    return (int) words.read(live, word);
  }

  private void set(int word, int value) {
    words.update(word, value);
  }
}
