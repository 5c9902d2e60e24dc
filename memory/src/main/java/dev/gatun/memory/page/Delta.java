package dev.gatun.memory.page;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The difference between two neighbouring states: for each changed page, the values of whichever
 * state is further from the base. A page that changed much has a block of its own, which is swapped
 * with the base's and never copied again. The others share a {@link WordLog}.
 */
public final class Delta {
  /** What {@link #word} returns for a word that this does not hold. */
  public static final long ABSENT = Long.MIN_VALUE;

  final IntList wholePages;
  final IntList flaggedRows;
  final WordLog log;

  private final BlockPool pool;
  final IntList wholeBlocks;
  private long revision;

  public Delta(BlockPool pool) {
    this.pool = pool;
    log = new WordLog(pool);
    wholePages = new IntList(pool.budget());
    flaggedRows = new IntList(pool.budget());
    wholeBlocks = new IntList(pool.budget());
  }

  /** The number of changed pages. */
  public int size() {
    return wholePages.size + log.pages.size;
  }

  /** One of the changed pages. */
  public int page(int index) {
    return index < wholePages.size
        ? wholePages.values[index]
        : log.pages.values[index - wholePages.size];
  }

  /** The revision of the commit that filled this. */
  public long revision() {
    return revision;
  }

  /** The bytes of state that this holds, without their bookkeeping. */
  public long changedBytes() {
    return (long) wholePages.size * Pages.BYTES + log.valueBytes();
  }

  public boolean holdsWhole(int page) {
    return wholePages.find(page) >= 0;
  }

  public boolean holdsPart(int page) {
    return log.pages.find(page) >= 0;
  }

  /** The block that holds the whole page, or -1. */
  public int wholeBlock(int page) {
    int whole = wholePages.find(page);
    return whole < 0 ? -1 : wholeBlocks.values[whole];
  }

  /** The value of the aligned word at {@code address}, or {@link #ABSENT}. */
  public long word(long address) {
    int block = wholeBlock(Pages.page(address));
    return block < 0
        ? log.word(Pages.page(address), Pages.offset(address) / Integer.BYTES)
        : pool.read(block, address, Integer.BYTES);
  }

  /** The number of rows that systems pushed. */
  public int flaggedRowCount() {
    return flaggedRows.size;
  }

  /** Where one of those rows was when its tick began. */
  public int flaggedRow(int index) {
    return flaggedRows.values[index];
  }

  /**
   * Lists the words of changed page number {@code index} in which this differs from {@code other},
   * and returns how many. {@code words} has room for a page's.
   */
  public int listDifferences(int index, PageMap other, int[] words) {
    MemorySegment theirs = other.slab(Pages.address(page(index)));
    long start = other.offset(Pages.address(page(index)));
    if (index >= wholePages.size) {
      return log.listDifferences(index - wholePages.size, theirs, start, words);
    }
    MemorySegment held = pool.slab(wholeBlocks.values[index]);
    long heldStart = BlockPool.offset(wholeBlocks.values[index]);
    int count = 0;
    for (int word = 0; word < Pages.WORDS; word++) {
      int difference =
          held.get(Pages.INT, heldStart + 4L * word) ^ theirs.get(Pages.INT, start + 4L * word);
      words[count] = word;
      count += (difference | -difference) >>> 31;
    }
    return count;
  }

  /** Writes whatever this holds of a page over a copy of that page. */
  public void overlay(int page, MemorySegment target, long pageOffset) {
    int block = wholeBlock(page);
    if (block < 0) {
      log.overlay(page, target, pageOffset);
    } else {
      pool.copyTo(block, target, pageOffset);
    }
  }

  /** Writes what an entry holds of a range of its page's bytes to the live page, and marks it. */
  void write(int entry, PageStore store, int from, int to) {
    if (entry >= wholePages.size) {
      log.write(entry - wholePages.size, store, from / Integer.BYTES, to / Integer.BYTES);
    } else {
      int block = wholeBlocks.values[entry];
      store.write(
          Pages.address(page(entry)) + from,
          pool.slab(block),
          BlockPool.offset(block) + from,
          to - from);
    }
  }

  /** Gives a whole page's block away. This is then good only for being cleared. */
  int takeWholeBlock(int entry) {
    int block = wholeBlocks.values[entry];
    wholeBlocks.values[entry] = BlockPool.ZERO;
    return block;
  }

  /** Takes out the whole pages that have no marks, with their blocks. */
  void removeUnmarked(ChangeMarks marks, IntList pages, IntList blocks) {
    pages.size = 0;
    blocks.size = 0;
    int kept = 0;
    for (int i = 0; i < wholePages.size; i++) {
      if (marks.isMarked(wholePages.values[i])) {
        wholePages.values[kept] = wholePages.values[i];
        wholeBlocks.values[kept++] = wholeBlocks.values[i];
      } else {
        pages.add(wholePages.values[i]);
        blocks.add(wholeBlocks.values[i]);
      }
    }
    wholePages.size = kept;
    wholeBlocks.size = kept;
  }

  /**
   * Takes in whole pages that this does not mention, given in ascending order, with their blocks.
   */
  void insertWhole(IntList pages, IntList blocks) {
    int own = wholePages.size;
    wholePages.resize(own + pages.size);
    wholeBlocks.resize(wholePages.size);
    // From the back, and by stretches, since the one list is mostly far longer than the other.
    for (int end = pages.size; end > 0; own--) {
      int from =
          own == 0 ? 0 : -1 - Arrays.binarySearch(pages.values, 0, end, wholePages.values[own - 1]);
      System.arraycopy(pages.values, from, wholePages.values, own + from, end - from);
      System.arraycopy(blocks.values, from, wholeBlocks.values, own + from, end - from);
      if (own > 0) {
        wholePages.values[own + from - 1] = wholePages.values[own - 1];
        wholeBlocks.values[own + from - 1] = wholeBlocks.values[own - 1];
      }
      end = from;
    }
  }

  /** Returns all blocks to the pool. */
  public void clear() {
    pool.release(wholeBlocks.values, 0, wholeBlocks.size);
    pool.release(log.blocks.values, 0, log.blocks.size);
    forget();
  }

  /**
   * Passes list sizes around the history's ring, so its slots do not each grow on some later tick.
   */
  public void reserveLike(Delta other) {
    wholePages.reserveLike(other.wholePages);
    wholeBlocks.reserveLike(other.wholeBlocks);
    flaggedRows.reserveLike(other.flaggedRows);
    log.reserveLike(other.log);
  }

  /** Drops a plan that got no blocks. */
  void forget() {
    wholePages.size = 0;
    wholeBlocks.size = 0;
    flaggedRows.size = 0;
    log.forget();
  }

  /** Chooses each marked page's form, touching no state, and returns how many blocks that needs. */
  int plan(ChangeMarks marks, Base base) {
    for (int group = marks.nextGroup(0); group >= 0; group = marks.nextGroup(group + 1)) {
      long whole = marks.wholePages(group);
      for (long partial = marks.partialPages(group) & ~whole;
          partial != 0;
          partial &= partial - 1) {
        int page = group * Long.SIZE + Long.numberOfTrailingZeros(partial);
        if (base.copies.blocks[page] == BlockPool.ZERO
            || !log.plan(marks, page, base.noteCount(page))) {
          whole |= Long.lowestOneBit(partial);
        }
      }
      wholePages.addBits(group * Long.SIZE, whole);
    }
    return wholePages.size + log.blocks.size;
  }

  /** Accepts the plan, with the blocks that it asked for. */
  void begin(IntList taken, long revision) {
    this.revision = revision;
    wholeBlocks.resize(wholePages.size);
    System.arraycopy(taken.values, 0, log.blocks.values, 0, log.blocks.size);
    System.arraycopy(taken.values, log.blocks.size, wholeBlocks.values, 0, wholeBlocks.size);
  }

  void exchangeWholePages(Base base) {
    int[] pages = wholePages.values;
    int[] held = wholeBlocks.values;
    int[] baseBlocks = base.copies.blocks;
    for (int i = 0, size = wholePages.size; i < size; i++) {
      int block = held[i];
      held[i] = baseBlocks[pages[i]];
      baseBlocks[pages[i]] = block;
    }
  }
}
