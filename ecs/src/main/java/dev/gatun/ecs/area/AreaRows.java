package dev.gatun.ecs.area;

import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.buffer.LongList;

/** Where some entities' rows are at one moment: table by table, and in row order within each. */
public final class AreaRows {
  private final Storage storage;

  /** A table's number in the high half, and a location in the low. */
  private final LongList rows;

  AreaRows(Storage storage) {
    this.storage = storage;
    rows = storage.buffers.newList();
  }

  /** Finds the live rows of those of {@code entities} that live. One may be given twice. */
  void find(LongList entities) {
    rows.clear();
    boolean isSorted = true;
    for (int i = 0; i < entities.size(); i++) {
      int location = storage.directory.findLive(entities.get(i));
      if (location != 0) {
        long row = (long) storage.tables.at(location).id << 32 | location;
        isSorted &= rows.size() == 0 || rows.get(rows.size() - 1) < row;
        rows.accept(row);
      }
    }
    if (!isSorted) {
      rows.sort();
      removeRepeats();
    }
  }

  private void removeRepeats() {
    int kept = 1;
    for (int i = 1; i < rows.size(); i++) {
      if (rows.get(i) != rows.get(kept - 1)) {
        rows.set(kept++, rows.get(i));
      }
    }
    rows.truncate(kept);
  }

  /** The number of a table's first row here. */
  public int first(Table table) {
    return rows.lowerBound((long) table.id << 32);
  }

  /** The number after that of its last. */
  public int end(Table table) {
    return rows.lowerBound((table.id + 1L) << 32);
  }

  public int location(int number) {
    return (int) rows.get(number);
  }
}
