package dev.gatun.ecs.schedule;

import dev.gatun.ecs.storage.ListMemory;
import dev.gatun.memory.buffer.LongList;

/**
 * Records of equal length, each led by the row that issued it. A system may pass over its rows more
 * than once, so each run is sorted by row: the result must not depend on where the runs were cut.
 */
final class SourceOrderedList {
  final LongList values;

  private final int stride;
  private final int maxValues;
  private final String what;
  private final SourceSort sort;
  private int runStart;
  private int lastRow;
  private boolean outOfOrder;

  SourceOrderedList(ListMemory buffers, SourceSort sort, int stride, int maxValues, String what) {
    this.stride = stride;
    this.maxValues = maxValues;
    this.what = what;
    values = buffers.newList();
    this.sort = sort;
  }

  /** Appends a record of zeros, and returns the index of its first value, the row. */
  int add(int row) {
    requireRoom(values.size() + (long) stride);
    outOfOrder |= row < lastRow;
    lastRow = row;
    int at = values.addZeros(stride);
    values.set(at, row);
    return at;
  }

  /** Refuses a total, here or over all lanes, that passes the limit. */
  void requireRoom(long totalValues) {
    if (totalValues > maxValues) {
      throw new IllegalStateException(
          "One tick holds at most "
              + maxValues / stride
              + " "
              + what
              + ". Spread them over several ticks.");
    }
  }

  void endRun() {
    if (outOfOrder) {
      outOfOrder = false;
      sort.sort(values, runStart, stride);
    }
    runStart = values.size();
    lastRow = 0;
  }

  void clear() {
    values.clear();
    outOfOrder = false;
    endRun();
  }
}
