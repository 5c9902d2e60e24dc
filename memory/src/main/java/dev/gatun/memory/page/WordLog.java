package dev.gatun.memory.page;

import java.lang.foreign.MemorySegment;

/**
 * A delta's values for the pages that changed little, packed into shared blocks in page order. Each
 * page's entry takes one of two forms, and never crosses a block.
 *
 * <pre>
 * run     value value value ...
 * sparse  word value word value ...
 *
 * shape   | sparse: 1 bit | values: 11 | first word of a run: 10 | start in the block: 10 |
 * </pre>
 */
final class WordLog {
  private static final int SPARSE = 1 << 31;

  final IntList pages;
  final IntList blocks;

  private final BlockPool pool;
  private final IntList shapes;
  private final IntList blockIndices;
  private int usedWords = Pages.WORDS;
  private long valueBytes;

  WordLog(BlockPool pool) {
    this.pool = pool;
    pages = new IntList(pool.budget());
    blocks = new IntList(pool.budget());
    shapes = new IntList(pool.budget());
    blockIndices = new IntList(pool.budget());
  }

  long valueBytes() {
    return valueBytes;
  }

  void reserveLike(WordLog other) {
    pages.reserveLike(other.pages);
    blocks.reserveLike(other.blocks);
    shapes.reserveLike(other.shapes);
    blockIndices.reserveLike(other.blockIndices);
  }

  void forget() {
    pages.size = 0;
    blocks.size = 0;
    shapes.size = 0;
    blockIndices.size = 0;
    usedWords = Pages.WORDS;
    valueBytes = 0;
  }

  /** Makes room for a page's notes, or else its marked words, unless it is better kept whole. */
  boolean plan(ChangeMarks marks, int page, int notes) {
    if (notes > 0) {
      add(page, SPARSE | notes << 20, 2 * notes);
      return true;
    }
    int count = marks.countWords(page);
    int usedMasks = marks.usedMasks(page);
    int low = Integer.numberOfTrailingZeros(usedMasks);
    int high = 31 - Integer.numberOfLeadingZeros(usedMasks);
    int first = low * Long.SIZE + Long.numberOfTrailingZeros(marks.mask(page, low));
    int span = (high + 1) * Long.SIZE - Long.numberOfLeadingZeros(marks.mask(page, high)) - first;
    // A run is moved in bulk, so it is worth up to twice the room of the sparse form.
    int words = span <= 4 * count ? span : 2 * count;
    if (words == Pages.WORDS) {
      return false;
    }
    add(page, words == span ? span << 20 | first << 10 : SPARSE | count << 20, words);
    return true;
  }

  private void add(int page, int shape, int words) {
    if (usedWords + words > Pages.WORDS) {
      blocks.add(BlockPool.ZERO);
      usedWords = 0;
    }
    pages.add(page);
    shapes.add(shape | usedWords);
    blockIndices.add(blocks.size - 1);
    usedWords += words;
    valueBytes += (long) Integer.BYTES * count(pages.size - 1);
  }

  long word(int page, int word) {
    int entry = pages.find(page);
    if (entry < 0) {
      return Delta.ABSENT;
    }
    MemorySegment log = pool.slab(block(entry));
    if (!isSparse(entry)) {
      int index = word - firstWord(entry);
      return index >= 0 && index < count(entry)
          ? log.get(Pages.INT, valueOffset(entry, index))
          : Delta.ABSENT;
    }
    for (int i = 0; i < count(entry); i++) {
      if (wordAt(entry, i) == word) {
        return log.get(Pages.INT, valueOffset(entry, i));
      }
    }
    return Delta.ABSENT;
  }

  int listDifferences(int entry, MemorySegment other, long pageOffset, int[] words) {
    MemorySegment log = pool.slab(block(entry));
    boolean sparse = isSparse(entry);
    int first = firstWord(entry);
    long at = start(entry);
    int found = 0;
    for (int i = 0, count = count(entry); i < count; i++) {
      int word = sparse ? log.get(Pages.INT, at + 8L * i) : first + i;
      int difference =
          log.get(Pages.INT, at + (sparse ? 8L * i + 4 : 4L * i))
              ^ other.get(Pages.INT, pageOffset + 4L * word);
      words[found] = word;
      found += (difference | -difference) >>> 31;
    }
    return found;
  }

  void overlay(int page, MemorySegment target, long pageOffset) {
    int entry = pages.find(page);
    if (entry >= 0 && !isSparse(entry)) {
      MemorySegment.copy(
          pool.slab(block(entry)),
          start(entry),
          target,
          pageOffset + 4L * firstWord(entry),
          4L * count(entry));
      return;
    }
    for (int i = 0; entry >= 0 && i < count(entry); i++) {
      target.set(
          Pages.INT,
          pageOffset + 4L * wordAt(entry, i),
          pool.slab(block(entry)).get(Pages.INT, valueOffset(entry, i)));
    }
  }

  /** Writes an entry's values for a range of its page's words to the live page, and marks them. */
  void write(int entry, PageStore store, int fromWord, int toWord) {
    MemorySegment log = pool.slab(block(entry));
    long page = Pages.address(pages.values[entry]);
    if (isSparse(entry)) {
      for (long at = start(entry), end = at + 8L * count(entry); at < end; at += Long.BYTES) {
        int word = log.get(Pages.INT, at);
        if (word >= fromWord && word < toWord) {
          store.write(page + 4L * word, Integer.BYTES, log.get(Pages.INT, at + Integer.BYTES));
        }
      }
      return;
    }
    int first = Math.max(fromWord, firstWord(entry));
    int end = Math.min(toWord, firstWord(entry) + count(entry));
    if (first < end) {
      store.write(
          page + 4L * first, log, valueOffset(entry, first - firstWord(entry)), 4L * (end - first));
    }
  }

  /** Logs the values that the base had, and makes the live ones the base's. */
  void commit(ChangeMarks marks, Base base, PageMap live, WordBatch batch) {
    for (int entry = 0; entry < pages.size; entry++) {
      int page = pages.values[entry];
      int copy = base.copies.blocks[page];
      if (base.noteCount(page) > 0) {
        base.handOverNotes(page, pool.slab(block(entry)), start(entry));
      } else if (isSparse(entry)) {
        batch.addMarked(marks, page, block(entry), start(entry), copy, live.blocks[page]);
      } else {
        MemorySegment.copy(
            pool.slab(copy),
            runOffset(entry, copy),
            pool.slab(block(entry)),
            start(entry),
            4L * count(entry));
        if (base.keepsCopy(page)) {
          copyRun(entry, live.blocks[page], copy);
        }
      }
    }
    batch.flush();
  }

  /** Swaps the logged values with the base's, and gives the live pages the base's new ones. */
  void exchange(Base base, PageMap live, WordBatch batch) {
    for (int entry = 0; entry < pages.size; entry++) {
      int page = pages.values[entry];
      int copy = base.copies.blocks[page];
      int liveBlock = live.blocks[page];
      boolean keepsCopy = base.keepsCopy(page);
      int held = keepsCopy ? copy : liveBlock;
      if (isSparse(entry)) {
        batch.addLogged(count(entry), block(entry), start(entry), held, liveBlock);
      } else {
        batch.swapRun(
            pool.slab(block(entry)),
            start(entry),
            pool.slab(held),
            runOffset(entry, held),
            count(entry));
        if (keepsCopy) {
          copyRun(entry, copy, liveBlock);
        }
      }
    }
    batch.flush();
  }

  /** Swaps the logged values with the base's, and marks where the live pages now differ. */
  void exchangeAndMark(Base base, ChangeMarks marks) {
    for (int entry = 0; entry < pages.size; entry++) {
      MemorySegment log = pool.slab(block(entry));
      base.useMarks(pages.values[entry]);
      for (int i = 0; i < count(entry); i++) {
        long address = Pages.address(pages.values[entry]) + 4L * wordAt(entry, i);
        int held = log.get(Pages.INT, valueOffset(entry, i));
        log.set(Pages.INT, valueOffset(entry, i), (int) base.copies.read(address, Integer.BYTES));
        base.copies.write(address, Integer.BYTES, held);
        marks.mark(address, Integer.BYTES);
      }
    }
  }

  private void copyRun(int entry, int from, int to) {
    MemorySegment.copy(
        pool.slab(from),
        runOffset(entry, from),
        pool.slab(to),
        runOffset(entry, to),
        4L * count(entry));
  }

  private int wordAt(int entry, int index) {
    return isSparse(entry)
        ? pool.slab(block(entry)).get(Pages.INT, start(entry) + 8L * index)
        : firstWord(entry) + index;
  }

  private long valueOffset(int entry, int index) {
    return start(entry) + (isSparse(entry) ? 8L * index + 4 : 4L * index);
  }

  private long runOffset(int entry, int pageBlock) {
    return BlockPool.offset(pageBlock) + 4L * firstWord(entry);
  }

  private int block(int entry) {
    return blocks.values[blockIndices.values[entry]];
  }

  private long start(int entry) {
    return BlockPool.offset(block(entry)) + 4L * (shapes.values[entry] & 1023);
  }

  private boolean isSparse(int entry) {
    return (shapes.values[entry] & SPARSE) != 0;
  }

  private int firstWord(int entry) {
    return shapes.values[entry] >>> 10 & 1023;
  }

  private int count(int entry) {
    return shapes.values[entry] >>> 20 & 2047;
  }
}
