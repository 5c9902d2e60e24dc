package dev.gatun.ecs.access;

import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.LiveColumn;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;

/**
 * Streams into the cache the columns that a visit reads or writes row by row.
 *
 * <p>A loop that picks out a few rows in a hundred misses the cache in each of their columns, one
 * miss after another. Reading a whole column in order costs about as much as ten such misses. What
 * the last run of rows used is the guess for the next.
 */
final class ColumnPrefetch {
  private static final int LINE_BYTES = 64;

  /** A column is worth streaming from one access in this many of its cache lines. */
  private static final int LINES_PER_ACCESS = 16;

  /** The accesses since the last run began: by field ordinal, and last those of the handles. */
  final int[] accesses;

  private final Storage storage;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private int touched;

  ColumnPrefetch(Storage storage) {
    this.storage = storage;
    accesses = new int[storage.schema.fieldCount() + 1];
  }

  /** Precedes a visit of live rows of one chunk. */
  void beforeRun(Table table, int location, int rows) {
    for (FieldSlot field : table.fields()) {
      stream(field.ordinal, field.live, field.bytes, location, rows);
    }
    stream(accesses.length - 1, storage.tables.liveHandles, Long.BYTES, location, rows);
  }

  /**
   * Precedes visits of single rows, of any chunks, and fetches them together so that the misses
   * overlap.
   */
  void beforeRows(int[] locations, int from, int to, FieldSlot[] fields) {
    for (FieldSlot field : fields) {
      if (accesses[field.ordinal] > 0) {
        accesses[field.ordinal] = 0;
        fetch(field.live, field.bytes, locations, from, to);
      }
    }
    if (accesses[accesses.length - 1] > 0) {
      accesses[accesses.length - 1] = 0;
      fetch(storage.tables.liveHandles, Long.BYTES, locations, from, to);
    }
  }

  private void fetch(LiveColumn column, int bytes, int[] locations, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      int chunk = Directory.chunk(locations[i]);
      sum += column.has(chunk) ? column.readPart(chunk, bytes * Directory.row(locations[i]), 1) : 0;
    }
    touched = (int) sum;
  }

  private void stream(int counter, LiveColumn column, int bytes, int location, int rows) {
    int count = accesses[counter];
    if (count == 0) {
      return;
    }
    accesses[counter] = 0;
    int lines = rows * bytes / LINE_BYTES;
    // The processor follows a loop over all rows by itself.
    if (count > lines / LINES_PER_ACCESS && count < rows) {
      MemorySegment slab = column.slab(Directory.chunk(location));
      long start =
          column.offset(Directory.chunk(location)) + (long) bytes * Directory.row(location);
      int sum = 0;
      for (int line = 0; line < lines; line++) {
        sum += slab.get(Pages.BYTE, start + (long) LINE_BYTES * line);
      }
      touched = sum;
    }
  }
}
