package dev.gatun.memory.page;

import java.util.Arrays;

/**
 * Remembers the block in which each page of some version lies whole, for versions that are slow to
 * search. It can hold its own copies of pages that lie nowhere whole.
 */
public final class PageCache {
  /** What {@link #block} returns for a page that is not known. */
  public static final int UNKNOWN = -1;

  /** 16 MiB. */
  private static final int MAX_COPIES = 4096;

  private final PageStore store;
  private final BlockPool pool;
  private final IntList knownPages;
  private final IntList copies;

  /** By page: its block plus one, or 0. */
  private int[] blocks = new int[0];

  public PageCache(PageStore store) {
    this.store = store;
    pool = store.pool();
    knownPages = new IntList(store.budget());
    copies = new IntList(store.budget());
  }

  public int block(int page) {
    return page < blocks.length ? blocks[page] - 1 : UNKNOWN;
  }

  /** Reads from a block that {@link #block} gave for the address's page. */
  public long read(int block, long address, int bytes) {
    return pool.read(block, address, bytes);
  }

  /** Remembers a block of someone else's, which must stay as it is until {@link #clear}. */
  public void put(int page, int block) {
    if (page >= blocks.length) {
      store.budget().addHeap((long) Integer.BYTES * (2 * store.pageCount() - blocks.length));
      blocks = Arrays.copyOf(blocks, 2 * store.pageCount());
    }
    knownPages.add(page);
    blocks[page] = block + 1;
  }

  /** Remembers a copy of a page, unless there are too many or a commit might need the memory. */
  public void putCopy(int page, PageReader source) {
    int block = copies.size < MAX_COPIES ? store.spareCopy(page, source) : BlockPool.ZERO;
    if (block != BlockPool.ZERO) {
      copies.add(block);
      put(page, block);
    }
  }

  /** Forgets all pages, and returns the copies to the pool. */
  public void clear() {
    for (int i = 0; i < knownPages.size; i++) {
      blocks[knownPages.values[i]] = 0;
    }
    pool.release(copies.values, 0, copies.size);
    knownPages.size = 0;
    copies.size = 0;
  }
}
