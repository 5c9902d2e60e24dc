package dev.gatun.memory.page;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** A version of all pages in which each lies whole in one block. */
public final class PageMap implements PageReader {
  private final BlockPool pool;
  int[] blocks = new int[0];

  PageMap(BlockPool pool) {
    this.pool = pool;
  }

  /** The slab that holds {@code address}. */
  public MemorySegment slab(long address) {
    return pool.slab(blocks[Pages.page(address)]);
  }

  /** Where {@code address} lies in its slab. */
  public long offset(long address) {
    return BlockPool.offset(blocks[Pages.page(address)]) + Pages.offset(address);
  }

  /** A segment over pages that are adjacent in memory. */
  public MemorySegment slice(long address, long bytes) {
    return slab(address).asSlice(offset(address), bytes);
  }

  @Override
  public long read(long address, int bytes) {
    int block = blocks[Pages.page(address)];
    return Pages.read(pool.slab(block), BlockPool.offset(block) + Pages.offset(address), bytes);
  }

  /**
   * Copies the listed pages to another version, adjacent blocks in one call. Above a few megabytes
   * the JDK's copy bypasses the cache on some processors, which nearly halves the cost of capturing
   * a world that changed whole.
   */
  void copyTo(PageMap target, IntList pages) {
    int[] list = pages.values;
    int[] targetBlocks = target.blocks;
    for (int first = 0, end = 0, size = pages.size; first < size; first = end) {
      int from = blocks[list[first]];
      int to = targetBlocks[list[first]];
      do {
        end++;
      } while (end < size
          && blocks[list[end]] == from + end - first
          && targetBlocks[list[end]] == to + end - first);
      pool.copy(from, to, end - first);
    }
  }

  /** Gives the pages' blocks back, which leaves them reading as zeros, and returns how many. */
  long release(int firstPage, int count) {
    long taken = pool.takenBytes();
    pool.release(blocks, firstPage, firstPage + count);
    Arrays.fill(blocks, firstPage, firstPage + count, BlockPool.ZERO);
    return (taken - pool.takenBytes()) / Pages.BYTES;
  }

  /** Writes without marking. */
  public void write(long address, int bytes, long bits) {
    int block = blocks[Pages.page(address)];
    Pages.write(pool.slab(block), BlockPool.offset(block) + Pages.offset(address), bytes, bits);
  }

  @Override
  public void copy(int page, MemorySegment target, long targetOffset) {
    pool.copyTo(blocks[page], target, targetOffset);
  }
}
