package dev.gatun.memory.page;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Which 4-byte words of which pages were written since the last commit: a bit for each word, under
 * flags for each mask, page and group of 64 pages, so that finding them costs what changed.
 *
 * <p>Flags are bytes, so that threads can set them with plain stores. Threads may mark at once if
 * they stay in different 256-byte lines, as writers of different columns do. Where they share a
 * line they use {@link #markShared}.
 */
final class ChangeMarks {
  static final int MASKS_PER_PAGE = Pages.WORDS / Long.SIZE;

  /** How far {@link #listWords} may write past the end of its result. */
  static final int LIST_SLACK = 2;

  private static final VarHandle MASKS = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle EIGHT_FLAGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private long[] masks = new long[0];
  private byte[] usedMasks = new byte[0];
  private byte[] partialPages = new byte[0];
  private byte[] wholePages = new byte[0];
  private byte[] groups = new byte[0];

  void grow(int pages) {
    int groupCount = Math.ceilDiv(pages, Long.SIZE);
    masks = Arrays.copyOf(masks, pages * MASKS_PER_PAGE);
    usedMasks = Arrays.copyOf(usedMasks, pages * MASKS_PER_PAGE);
    partialPages = Arrays.copyOf(partialPages, groupCount * Long.SIZE);
    wholePages = Arrays.copyOf(wholePages, groupCount * Long.SIZE);
    groups = Arrays.copyOf(groups, Math.ceilDiv(groupCount, Long.BYTES) * Long.BYTES);
  }

  /** Marks one aligned value of up to eight bytes. */
  void mark(long address, int bytes) {
    int index = (int) (address >>> 8);
    long mask = masks[index];
    if (mask == 0) {
      useMask(address);
    }
    masks[index] = mask | wordBits(address, bytes);
  }

  /** Marks one aligned value whose neighbours another thread may be marking. */
  void markShared(long address, int bytes) {
    MASKS.getAndBitwiseOr(masks, useMask(address), wordBits(address, bytes));
  }

  void markWhole(int page) {
    wholePages[page] = 1;
    flagGroup(page);
  }

  boolean isWhole(int page) {
    return wholePages[page] != 0;
  }

  boolean isMarked(int page) {
    return (wholePages[page] | partialPages[page]) != 0;
  }

  void markWords(long first, long last) {
    for (long word = first; word <= last; word = (word | 63) + 1) {
      long upToLast = last - word > 63 - (word & 63) ? -1L : -1L >>> (63 - (last & 63));
      masks[useMask(word << 2)] |= (-1L << word) & upToLast;
    }
  }

  private static long wordBits(long address, int bytes) {
    return (bytes == Long.BYTES ? 3L : 1L) << (address >>> 2);
  }

  private int useMask(long address) {
    int index = (int) (address >>> 8);
    usedMasks[index] = 1;
    flagPartial(Pages.page(address));
    return index;
  }

  /** Says that part of a page changed, without saying which. */
  void flagPartial(int page) {
    if (partialPages[page] == 0) {
      partialPages[page] = 1;
      flagGroup(page);
    }
  }

  /** Tested first, so that threads do not fight over a cache line that they all need. */
  private void flagGroup(int page) {
    if (groups[page >>> 6] == 0) {
      groups[page >>> 6] = 1;
    }
  }

  /** The first group at or after {@code from} that has marks, or -1. */
  int nextGroup(int from) {
    long wanted = -1L << (Byte.SIZE * from);
    for (int at = from & -Long.BYTES; at < groups.length; at += Long.BYTES, wanted = -1L) {
      long flags = (long) EIGHT_FLAGS.get(groups, at) & wanted;
      if (flags != 0) {
        return at + Long.numberOfTrailingZeros(flags) / Byte.SIZE;
      }
    }
    return -1;
  }

  /** One bit for each page of the group that counts as changed throughout. */
  long wholePages(int group) {
    return gather(wholePages, group * Long.SIZE, Long.SIZE);
  }

  /** One bit for each page of the group that has marked words. */
  long partialPages(int group) {
    return gather(partialPages, group * Long.SIZE, Long.SIZE);
  }

  /** One bit for each of the page's masks that has marked words. */
  int usedMasks(int page) {
    return (int) gather(usedMasks, page * MASKS_PER_PAGE, MASKS_PER_PAGE);
  }

  private static long gather(byte[] flags, int from, int count) {
    long bits = 0;
    for (int i = 0; i < count; i += Long.BYTES) {
      // The multiplication collects the low bit of each byte in the top byte.
      bits |= (((long) EIGHT_FLAGS.get(flags, from + i) * 0x0102040810204080L) >>> 56) << i;
    }
    return bits;
  }

  long mask(int page, int index) {
    return masks[page * MASKS_PER_PAGE + index];
  }

  int countWords(int page) {
    int count = 0;
    for (int i = 0; i < MASKS_PER_PAGE; i++) {
      count += Long.bitCount(mask(page, i));
    }
    return count;
  }

  /**
   * Writes {@code start + step * word} for each marked word of the page, from index {@code at} on.
   * Returns the index after the last.
   */
  int listWords(int page, long start, long step, long[] target, int at) {
    for (int remaining = usedMasks(page); remaining != 0; remaining &= remaining - 1) {
      int index = Integer.numberOfTrailingZeros(remaining);
      long mask = mask(page, index);
      long first = start + step * Long.SIZE * index;
      int end = at + Long.bitCount(mask);

      // Three at a time, needed or not: scattered writes defeat a branch for each.
      do {
        target[at] = first + step * Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
        target[at + 1] = first + step * Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
        target[at + 2] = first + step * Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
        at += LIST_SLACK + 1;
      } while (mask != 0);
      at = end;
    }
    return at;
  }

  void clearWords(int page) {
    for (int i = 0; i < MASKS_PER_PAGE; i++) {
      masks[page * MASKS_PER_PAGE + i] = 0;
    }
    clearFlags(usedMasks, page * MASKS_PER_PAGE, MASKS_PER_PAGE);
  }

  void clearGroup(int group) {
    clearFlags(partialPages, group * Long.SIZE, Long.SIZE);
    clearFlags(wholePages, group * Long.SIZE, Long.SIZE);
    groups[group] = 0;
  }

  private static void clearFlags(byte[] flags, int from, int count) {
    for (int i = 0; i < count; i += Long.BYTES) {
      EIGHT_FLAGS.set(flags, from + i, 0L);
    }
  }
}
