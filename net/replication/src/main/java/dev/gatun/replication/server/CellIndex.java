package dev.gatun.replication.server;

import dev.gatun.memory.buffer.LongList;
import java.util.Arrays;

/**
 * Numbers, each filed under a cell. Once indexed, those of a run of cells are found in one step.
 */
final class CellIndex {
  /** The cell in the high half, and the number in the low. */
  final LongList entries = new LongList(1 << 12);

  /** A bit for each cell that has entries, and how many are set before each word. */
  private final long[] occupied;

  private final int[] occupiedBefore;

  /** Where each occupied cell's entries start. */
  private final LongList starts = new LongList(1 << 12);

  private final LongList unsorted = new LongList(1 << 12);
  private final int[] digitStarts = new int[(1 << Byte.SIZE) + 1];

  CellIndex(int cells) {
    occupied = new long[cells / Long.SIZE + 1];
    occupiedBefore = new int[occupied.length];
  }

  static long entry(int cell, int number) {
    return (long) cell << Integer.SIZE | number;
  }

  void add(int cell, int number) {
    entries.accept(entry(cell, number));
  }

  /** Follows the last change to the entries, in whatever order those came. */
  void index() {
    long differingBits = 0;
    for (int i = 0; i < entries.size(); i++) {
      differingBits |= entries.get(i) ^ entries.get(0);
    }
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      if (digit(differingBits, shift) != 0) {
        sortByDigit(shift);
      }
    }
    Arrays.fill(occupied, 0);
    starts.clear();
    for (int i = 0; i < entries.size(); i++) {
      int cell = (int) (entries.get(i) >>> Integer.SIZE);
      if ((occupied[cell >>> 6] & 1L << cell) == 0) {
        occupied[cell >>> 6] |= 1L << cell;
        starts.accept(i);
      }
    }
    starts.accept(entries.size());
    for (int word = 1; word < occupied.length; word++) {
      occupiedBefore[word] = occupiedBefore[word - 1] + Long.bitCount(occupied[word - 1]);
    }
  }

  /** One pass of a radix sort. Entries come in no order, which a merge sort would mispredict. */
  private void sortByDigit(int shift) {
    unsorted.clear();
    unsorted.addRange(entries, 0, entries.size());
    Arrays.fill(digitStarts, 0);
    for (int i = 0; i < unsorted.size(); i++) {
      digitStarts[digit(unsorted.get(i), shift) + 1]++;
    }
    for (int digit = 1; digit < digitStarts.length; digit++) {
      digitStarts[digit] += digitStarts[digit - 1];
    }
    for (int i = 0; i < unsorted.size(); i++) {
      entries.set(digitStarts[digit(unsorted.get(i), shift)]++, unsorted.get(i));
    }
  }

  private static int digit(long entry, int shift) {
    return (int) (entry >>> shift) & 0xFF;
  }

  /** The first entry of this cell or a later one. */
  int start(int cell) {
    int rank = occupiedBefore[cell >>> 6] + Long.bitCount(occupied[cell >>> 6] & ~(-1L << cell));
    return (int) starts.get(rank);
  }

  int number(int entry) {
    return (int) entries.get(entry);
  }
}
