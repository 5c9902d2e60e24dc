package dev.gatun.memory.page;

import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.memory.MemoryUse;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All state of one world: the <em>live</em> pages that systems write, and their {@link Base} as of
 * the last commit.
 *
 * <p>The base serves reads of the tick's starting state and undoes an aborted tick. A commit brings
 * it up to date and gives the displaced values to a {@link Delta}, so each change is copied once.
 * Live pages move only in {@link #attach}. Apart from reading, writing and marking, one thread at a
 * time may call.
 */
public final class PageStore implements AutoCloseable {
  /** The key of a page that the state hash leaves out. */
  public static final long UNHASHED = 0;

  /** A page that always reads as zeros. Its address is 0, which therefore serves as "none". */
  public static final int ZERO_PAGE = 0;

  private static final int MAX_PAGES = 1 << 25;

  /** What the arrays of this package, and the hash, keep for each page. */
  private static final int HEAP_BYTES_PER_PAGE = Base.NOTES_PER_PAGE * Long.BYTES + 200;

  private final Budget budget;
  private final BlockPool pool;
  private final PageMap live;
  private final Base base;
  private final ChangeMarks marks = new ChangeMarks();
  private final RowFlags rowFlags = new RowFlags();
  private final Revisions revisions = new Revisions();

  private final WordBatch committed;
  private final WordBatch crossed;
  private final LaggingPages lagging;
  private final Divergence divergence;
  private long[] keys = new long[0];
  private @Nullable Object[] owners = new Object[0];
  private int[] firstElements = new int[0];
  private final IntList carriedPages;
  private final IntList carriedBlocks;
  private final IntList taken;
  private final IntList reverted;
  private final int[] one = new int[1];
  private int pageCount;
  private long liveBlockCount;

  public PageStore(long budgetBytes) {
    budget = new Budget(budgetBytes);
    pool = new BlockPool(budget);
    live = new PageMap(pool);
    carriedPages = new IntList(budget);
    carriedBlocks = new IntList(budget);
    taken = new IntList(budget);
    reverted = new IntList(budget);
    base = new Base(pool, live, marks);
    committed = new WordBatch(pool, true);
    crossed = new WordBatch(pool, false);
    lagging = new LaggingPages(this, marks, budget);
    divergence = new Divergence(this, pool);
    pageCount = 1;
    try {
      ensureRoom(1);
    } catch (RuntimeException failure) {
      pool.close();
      throw failure;
    }
  }

  public Budget budget() {
    return budget;
  }

  public BlockPool pool() {
    return pool;
  }

  public PageMap live() {
    return live;
  }

  public Base base() {
    return base;
  }

  public Revisions revisions() {
    return revisions;
  }

  public RowFlags rowFlags() {
    return rowFlags;
  }

  public LaggingPages lagging() {
    return lagging;
  }

  public Divergence divergence() {
    return divergence;
  }

  public int pageCount() {
    return pageCount;
  }

  /** What a page means, the same in every world that holds the same state. */
  public long key(int page) {
    return keys[page];
  }

  public void setKey(int page, long key) {
    keys[page] = key;
  }

  /** Says what a page belongs to, and which of the owner's elements it starts with. */
  public void setOwner(int page, Object owner, int firstElement) {
    owners[page] = owner;
    firstElements[page] = firstElement;
  }

  public @Nullable Object owner(int page) {
    return owners[page];
  }

  public int firstElement(int page) {
    return firstElements[page];
  }

  /** Adds pages of zeros, adjacent in number and in live memory, and returns the first. */
  public int addPages(int count) {
    ensureRoom(pageCount + count);
    attach(pageCount, count);
    return addDetachedPages(count);
  }

  /** Adds pages that read as zeros, and cannot be written until they are attached. */
  public int addDetachedPages(int count) {
    ensureRoom(pageCount + count);
    pageCount += count;
    return pageCount - count;
  }

  /** Gives pages adjacent live memory. Those that had some move there, with their values. */
  public void attach(int firstPage, int count) {
    int block = pool.takeZeroed(count);
    for (int page = firstPage; page < firstPage + count; page++, block++) {
      if (live.blocks[page] != BlockPool.ZERO) {
        pool.copy(live.blocks[page], block, 1);
        liveBlockCount -= live.release(page, 1);
      }
      live.blocks[page] = block;
    }
    liveBlockCount += count;
  }

  /** Returns the memory of pages that hold only zeros, and that no delta in use mentions. */
  public void detach(int firstPage, int count) {
    liveBlockCount -= live.release(firstPage, count);
    base.release(firstPage, count);
  }

  /** A new block with a copy of a page, or {@link BlockPool#ZERO} if a commit might need it. */
  int spareCopy(int page, PageReader source) {
    if (pool.obtainableBlocks() <= 2L * pageCount) {
      return BlockPool.ZERO;
    }
    pool.takeAny(one, 1);
    source.copy(page, pool.slab(one[0]), BlockPool.offset(one[0]));
    return one[0];
  }

  /** Gives memory that has been idle since the last call back to the operating system. */
  public void trim() {
    pool.trim();
  }

  /** Writes a live value and marks it. */
  public void write(long address, int bytes, long bits) {
    MemorySegment slab = live.slab(address);
    long offset = live.offset(address);
    base.beforeWrite(address, bytes, slab, offset);
    Pages.write(slab, offset, bytes, bits);
  }

  /** Writes a run of live bytes within one page, and marks it. */
  void write(long address, MemorySegment source, long offset, long bytes) {
    base.beforeWrites(address, bytes);
    MemorySegment.copy(source, offset, live.slab(address), live.offset(address), bytes);
  }

  /** Writes a live value only if it differs, so that history keeps nothing otherwise. */
  public void update(long address, int bytes, long bits) {
    if (live.read(address, bytes) != bits) {
      write(address, bytes, bits);
    }
  }

  /** Whether a page may differ from the base. */
  public boolean isMarked(int page) {
    return marks.isMarked(page);
  }

  /**
   * Whether a live page is the same as the base's, between ticks. It is then the one to read, since
   * a capture writes the base's copy to memory that is not in the cache. This does not hold for the
   * pages of volatile components, which are written without marks.
   */
  public boolean isCommitted(int page) {
    return !marks.isMarked(page) && lagging.isEmpty();
  }

  /** Visits the pages that may differ from the base. */
  public void forEachMarked(IntConsumer action) {
    for (int group = marks.nextGroup(0); group >= 0; group = marks.nextGroup(group + 1)) {
      for (long pages = marks.wholePages(group) | marks.partialPages(group);
          pages != 0;
          pages &= pages - 1) {
        action.accept(group * Long.SIZE + Long.numberOfTrailingZeros(pages));
      }
    }
  }

  /**
   * Makes the live state the base, leaving the displaced values in the empty {@code delta}.
   *
   * @throws MemoryBudgetException with nothing changed
   */
  public void commit(Delta delta) {
    try {
      taken.resize(delta.plan(marks, base));
      pool.takeAny(taken.values, taken.size);
    } catch (RuntimeException | OutOfMemoryError failure) {
      delta.forget();
      throw failure;
    }
    delta.begin(taken, revisions.advance());
    rowFlags.moveTo(delta.flaggedRows);
    delta.exchangeWholePages(base);
    live.copyTo(base.copies, delta.wholePages);
    delta.log.commit(marks, base, live, committed);
    base.clear();
    revisions.stamp(delta.wholePages);
    revisions.stamp(delta.log.pages);
    lagging.redeem(delta);
    divergence.advance();
  }

  /**
   * Commits as if the marked writes had been part of {@code previous}, the latest commit. The empty
   * {@code merged} then replaces it.
   *
   * @throws MemoryBudgetException with the base and {@code previous} unchanged
   */
  public void commitMerged(Delta previous, Delta merged) {
    // A whole page that was not written again changes hands without being copied.
    previous.removeUnmarked(marks, carriedPages, carriedBlocks);
    for (int i = 0; i < previous.log.pages.size; i++) {
      lagging.catchUp(previous.log.pages.values[i]);
    }
    exchange(previous, false);
    try {
      commit(merged);
    } catch (RuntimeException | OutOfMemoryError failure) {
      exchange(previous, false);
      previous.insertWhole(carriedPages, carriedBlocks);
      throw failure;
    }
    merged.insertWhole(carriedPages, carriedBlocks);
    revisions.stamp(carriedPages);
  }

  /**
   * Moves the base across {@code delta}, which then holds the way back. Crossing it again redoes
   * what the first crossing undid. There must be no uncommitted writes. After the last crossing,
   * {@link #revert} completes the live pages.
   */
  public void cross(Delta delta) {
    exchange(delta, true);
  }

  private void exchange(Delta delta, boolean liveFollows) {
    revisions.advance();
    int[] pages = delta.wholePages.values;
    for (int i = 0, size = delta.wholePages.size; i < size; i++) {
      // A restore mostly crosses the same pages again and again, and once is enough for these.
      if (!marks.isWhole(pages[i])) {
        base.beforeWrites(Pages.address(pages[i]), Pages.BYTES);
        revisions.stamp(pages[i]);
      }
    }
    delta.exchangeWholePages(base);
    if (liveFollows) {
      delta.log.exchange(base, live, crossed);
    } else {
      delta.log.exchangeAndMark(base, marks);
    }
    revisions.stamp(delta.log.pages);
  }

  /** Sets every marked live page back to the base. */
  public void revert() {
    rowFlags.moveTo(reverted);
    reverted.size = 0;
    for (int group = marks.nextGroup(0); group >= 0; group = marks.nextGroup(group + 1)) {
      reverted.addBits(group * Long.SIZE, marks.wholePages(group) | marks.partialPages(group));
    }
    if (!lagging.isEmpty()) {
      lagging.removeFrom(reverted);
    }
    base.renewCopies(reverted);
    base.copies.copyTo(live, reverted);
    base.clear();
  }

  public MemoryUse memoryUse() {
    long worldBytes = liveBlockCount * Pages.BYTES;
    return new MemoryUse(
        worldBytes, pool.takenBytes() - worldBytes, budget.usedBytes(), budget.heapBytes());
  }

  private void ensureRoom(int pages) {
    if (pages > MAX_PAGES) {
      throw new IllegalStateException(
          "A world holds at most 128 GiB of state. Split it into several worlds.");
    }
    if (pages > keys.length) {
      int capacity = Math.min(MAX_PAGES, pages + pages / 8 + 32);
      long bytes = (long) (capacity - keys.length) * HEAP_BYTES_PER_PAGE;
      budget.require(bytes);
      budget.addHeap(bytes);
      live.blocks = Arrays.copyOf(live.blocks, capacity);
      base.grow(capacity);
      marks.grow(capacity);
      revisions.grow(capacity);
      lagging.grow(capacity);
      divergence.grow(capacity);
      owners = Arrays.copyOf(owners, capacity);
      firstElements = Arrays.copyOf(firstElements, capacity);
      keys = Arrays.copyOf(keys, capacity);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
