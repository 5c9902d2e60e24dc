package dev.gatun.ecs.access;

import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.Base;

/** Marks the columns that a visit takes for writing, as seldom as its way of visiting allows. */
final class ColumnMarking {
  /** Whether the visit's owner has marked all that it may write, before it began. */
  boolean isDone;

  private final Base base;

  /** By field ordinal: the last run in which the column was marked for all pieces. */
  private final long[] markedRuns;

  private long run;
  private int runFirstRow;
  private int runRows;

  ColumnMarking(Storage storage) {
    base = storage.store.base();
    markedRuns = new long[storage.schema.fieldCount()];
  }

  /**
   * Until {@link #endRun}, a column is marked once for these rows of a chunk, and not for each
   * piece.
   */
  void beginRun(int firstRow, int rows) {
    run++;
    runFirstRow = firstRow;
    runRows = rows;
  }

  void endRun() {
    runRows = 0;
  }

  void beforeWrites(FieldSlot slot, int chunk, int firstRow, int rows) {
    if (runRows > 0 && markedRuns[slot.ordinal] != run) {
      markedRuns[slot.ordinal] = run;
      mark(slot, chunk, runFirstRow, runRows);
    } else if (runRows == 0 && !isDone) {
      mark(slot, chunk, firstRow, rows);
    }
  }

  private void mark(FieldSlot slot, int chunk, int firstRow, int rows) {
    base.beforeWrites(slot.column(chunk) + (long) slot.bytes * firstRow, (long) slot.bytes * rows);
  }
}
