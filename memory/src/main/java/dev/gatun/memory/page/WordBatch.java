package dev.gatun.memory.page;

import java.lang.foreign.MemorySegment;

/**
 * Moves scattered words between the log, the base and the live pages, a few hundred at a time.
 *
 * <p>Nearly every such word misses the cache. A loop that does nothing but load keeps dozens of
 * misses in flight, where one that also walks masks and writes the log manages two or three.
 */
final class WordBatch {
  private static final int CAPACITY = Pages.BYTES / Long.BYTES;

  private static final long WORD_STEP = (long) Integer.BYTES << 32 | Integer.BYTES;

  private final BlockPool pool;
  private final boolean committing;

  /** As in the log: a word's number in its page, then its value. */
  private final int[] pairs = new int[2 * CAPACITY];

  /** Where a word lies in the live slab, in the high half, and in the base's, in the low half. */
  private final long[] places = new long[CAPACITY + ChangeMarks.LIST_SLACK];

  private final int[] spare = new int[Pages.WORDS];
  private int size;
  private int logBlock;
  private long logStart;
  private int baseBlock;
  private int liveBlock;

  /** When committing, the base takes the live values. Otherwise both take the logged ones. */
  WordBatch(BlockPool pool, boolean committing) {
    this.pool = pool;
    this.committing = committing;
  }

  /** Adds the marked words of a page. */
  void addMarked(
      ChangeMarks marks, int page, int logBlock, long logAt, int baseBlock, int liveBlock) {
    continueOrFlush(logBlock, logAt, baseBlock, liveBlock);
    size = marks.listWords(page, place(baseBlock, liveBlock), WORD_STEP, places, size);
  }

  /**
   * Adds {@code count} words that the log holds. For a page with no copy, both blocks are the live
   * one.
   */
  void addLogged(int count, int logBlock, long logAt, int baseBlock, int liveBlock) {
    if (continueOrFlush(logBlock, logAt, baseBlock, liveBlock)) {
      int restOfBlock = (Pages.BYTES - Pages.offset(logAt)) / Integer.BYTES;
      MemorySegment.copy(pool.slab(logBlock), Pages.INT, logAt, pairs, 0, restOfBlock);
    }
    long start = place(baseBlock, liveBlock);
    // A long counter, because unrolling costs more than it saves on ten or so words.
    for (long i = size, end = (long) size + count; i != end; i++) {
      places[(int) i] = start + WORD_STEP * pairs[2 * (int) i];
    }
    size += count;
  }

  /**
   * A batch is one stretch of one log block, within one slab on each side. Returns true for a new
   * one.
   */
  private boolean continueOrFlush(int logBlock, long logAt, int baseBlock, int liveBlock) {
    if (size > 0
        && (baseBlock == liveBlock) == (this.baseBlock == this.liveBlock)
        && logBlock == this.logBlock
        && logAt == logStart + (long) Long.BYTES * size
        && BlockPool.sameSlab(baseBlock, this.baseBlock)
        && BlockPool.sameSlab(liveBlock, this.liveBlock)) {
      return false;
    }
    flush();
    this.logBlock = logBlock;
    this.logStart = logAt;
    this.baseBlock = baseBlock;
    this.liveBlock = liveBlock;
    return true;
  }

  private static long place(int baseBlock, int liveBlock) {
    return BlockPool.offset(liveBlock) << 32 | BlockPool.offset(baseBlock);
  }

  /** Exchanges two runs of words, at once. */
  void swapRun(MemorySegment a, long aOffset, MemorySegment b, long bOffset, int words) {
    MemorySegment.copy(a, Pages.INT, aOffset, spare, 0, words);
    MemorySegment.copy(b, bOffset, a, aOffset, (long) Integer.BYTES * words);
    MemorySegment.copy(spare, 0, b, Pages.INT, bOffset, words);
  }

  void flush() {
    int count = size;
    if (count == 0) {
      return;
    }
    MemorySegment base = pool.slab(baseBlock);
    MemorySegment live = pool.slab(liveBlock);
    for (int i = 0; i < count; i++) {
      spare[i] = base.get(Pages.INT, places[i] & 0xFFFFFFFFL);
    }
    if (committing) {
      for (int i = 0; i < count; i++) {
        pairs[2 * i] = Pages.offset(places[i]) / Integer.BYTES;
        pairs[2 * i + 1] = live.get(Pages.INT, places[i] >>> 32);
      }
    } else if (baseBlock != liveBlock) {
      for (int i = 0; i < count; i++) {
        live.set(Pages.INT, places[i] >>> 32, pairs[2 * i + 1]);
      }
    }
    for (int i = 0; i < count; i++) {
      base.set(Pages.INT, places[i] & 0xFFFFFFFFL, pairs[2 * i + 1]);
      pairs[2 * i + 1] = spare[i];
    }
    MemorySegment.copy(pairs, 0, pool.slab(logBlock), Pages.INT, logStart, 2 * count);
    size = 0;
  }
}
