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

  /** Adds sorted entries to those that are here, which are sorted too. */
  void merge(LongList more) {
    int mine = entries.size() - 1;
    entries.addZeros(more.size());
    for (int theirs = more.size() - 1; theirs >= 0; ) {
      int to = mine + theirs + 1;
      boolean isMine = mine >= 0 && entries.get(mine) > more.get(theirs);
      entries.set(to, isMine ? entries.get(mine--) : more.get(theirs--));
    }
  }

  /** Follows the last change to the entries, which must be sorted by now. */
  void index() {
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

  /** The first entry of this cell or a later one. */
  int start(int cell) {
    int rank = occupiedBefore[cell >>> 6] + Long.bitCount(occupied[cell >>> 6] & ~(-1L << cell));
    return (int) starts.get(rank);
  }

  int number(int entry) {
    return (int) entries.get(entry);
  }
}
