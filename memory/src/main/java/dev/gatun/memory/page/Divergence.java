package dev.gatun.memory.page;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a rerun's committed state differs from the outdated timeline's at the same tick. It keeps
 * the outdated version of just those pages, and moves them on by that timeline's deltas. As a
 * reader it is the outdated state, for every page that was always reported to {@link #suspect}.
 */
public final class Divergence implements PageReader {
  private static final int SAME = BlockPool.ZERO;

  /** The outdated delta holds the page whole, so its present version is not needed. */
  private static final int REPLACED = -1;

  private final PageStore store;
  private final BlockPool pool;
  private final IntList pages;
  private int[] blocks = new int[0];
  private @Nullable Delta outdated;
  private boolean lost;

  Divergence(PageStore store, BlockPool pool) {
    this.store = store;
    this.pool = pool;
    pages = new IntList(pool.budget());
  }

  void grow(int pageCount) {
    blocks = Arrays.copyOf(blocks, pageCount);
  }

  /** Says what the outdated timeline did where the next commit is. After it, that is spoiled. */
  public void expect(Delta delta) {
    outdated = delta;
  }

  /** Has the next commit compare a page that either timeline has changed. */
  public void suspect(int page) {
    if (blocks[page] != SAME) {
      return;
    }
    boolean replaced = outdated != null && outdated.holdsWhole(page);
    blocks[page] = replaced ? REPLACED : store.spareCopy(page, store.base());
    if (blocks[page] == SAME) {
      lost = true;
    } else {
      pages.add(page);
    }
  }

  /** Whether the budget left no room for some page, so that this is no longer known. */
  public boolean isLost() {
    return lost;
  }

  /** Follows a commit. */
  void advance() {
    for (int i = 0; i < pages.size; i++) {
      int page = pages.values[i];
      int entry = outdated == null ? -1 : outdated.wholePages.find(page);
      if (outdated != null && entry >= 0) {
        release(page);
        blocks[page] = outdated.takeWholeBlock(entry);
      } else if (outdated != null) {
        outdated.log.overlay(page, pool.slab(blocks[page]), BlockPool.offset(blocks[page]));
      }
    }
    outdated = null;
  }

  /**
   * Between commits, lets go of the pages that are equal again. Those that are known to have
   * differed come first.
   *
   * @param unneeded pages that need not be compared now, and so stay
   * @param differing is told of each other page that stays
   */
  public void compare(IntPredicate unneeded, IntConsumer differing) {
    int kept = 0;
    int known = 0;
    for (int i = 0; i < pages.size; i++) {
      int page = pages.values[i];
      if (unneeded.test(page)) {
        pages.values[kept++] = page;
      } else if (nextDifference(page, 0) < 0) {
        release(page);
      } else {
        pages.values[kept++] = pages.values[known];
        pages.values[known++] = page;
        differing.accept(page);
      }
    }
    pages.size = kept;
  }

  /** The number of pages that may differ. */
  public int size() {
    return pages.size;
  }

  public int page(int index) {
    return pages.values[index];
  }

  public boolean differs(int page) {
    return blocks[page] != SAME;
  }

  /** In one of those pages, the first such byte at or after {@code from}, or -1. */
  public int nextDifference(int page, int from) {
    if (from >= Pages.BYTES) {
      return -1;
    }
    int live = store.live().blocks[page];
    long old = BlockPool.offset(blocks[page]);
    long now = BlockPool.offset(live);
    long skipped =
        MemorySegment.mismatch(
            pool.slab(blocks[page]),
            old + from,
            old + Pages.BYTES,
            pool.slab(live),
            now + from,
            now + Pages.BYTES);
    return skipped < 0 ? -1 : from + (int) skipped;
  }

  @Override
  public long read(long address, int bytes) {
    int block = blocks[Pages.page(address)];
    return block == SAME ? store.base().read(address, bytes) : pool.read(block, address, bytes);
  }

  @Override
  public void copy(int page, MemorySegment target, long targetOffset) {
    int block = blocks[page];
    if (block == SAME) {
      store.base().copy(page, target, targetOffset);
    } else {
      pool.copyTo(block, target, targetOffset);
    }
  }

  /** Ends the comparison, and returns all blocks to the pool. */
  public void clear() {
    for (int i = 0; i < pages.size; i++) {
      release(pages.values[i]);
    }
    pages.size = 0;
    outdated = null;
    lost = false;
  }

  private void release(int page) {
    if (blocks[page] != REPLACED) {
      pool.release(blocks, page, page + 1);
    }
    blocks[page] = SAME;
  }
}
