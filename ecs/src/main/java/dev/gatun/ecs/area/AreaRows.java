package dev.gatun.ecs.area;

import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.LeftOutRows;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.Budget;
import dev.gatun.memory.page.PageReader;

/**
 * The predicted rows at one moment, of each table that leaves some out: a <em>culled</em> one. They
 * are numbered table by table, and in row order within each.
 */
public final class AreaRows {
  private final Storage storage;
  private final Budget budget;
  private final PageReader live;
  private final long[] words = new long[LeftOutRows.CHUNK_WORDS];
  private int[] locations = new int[0];

  /**
   * By table: the number of its first row, and the one after its last. Both are -1 if it is not
   * culled.
   */
  private int[] ranges = new int[0];

  private int tables;
  private int count;

  AreaRows(Storage storage) {
    this.storage = storage;
    budget = storage.store.budget();
    live = storage.store.live();
  }

  /** Lists the live rows. */
  void find() {
    tables = storage.tables.count();
    if (ranges.length < 2 * tables) {
      ranges = budget.resize(ranges, 4 * tables);
    }
    count = 0;
    for (int id = 0; id < tables; id++) {
      Table table = storage.tables.table(id);
      boolean isCulled = leavesOutAny(table);
      ranges[2 * id] = isCulled ? count : -1;
      for (int first = 0, size = table.size(live); isCulled && first < size; first += Table.ROWS) {
        addChunk(table.location(first), Math.min(Table.ROWS, size - first));
      }
      ranges[2 * id + 1] = isCulled ? count : -1;
    }
  }

  private boolean leavesOutAny(Table table) {
    for (int first = 0, size = table.size(live); first < size; first += Table.ROWS) {
      storage.leftOut.copyChunk(table.chunkId(first / Table.ROWS), words);
      for (long word : words) {
        if (word != 0) {
          return true;
        }
      }
    }
    return false;
  }

  private void addChunk(int location, int rows) {
    if (locations.length < count + rows) {
      locations = budget.resize(locations, 2 * (count + rows));
    }
    storage.leftOut.copyChunk(Directory.chunk(location), words);
    for (int first = 0; first < rows; first += Long.SIZE) {
      long used = -1L >>> Math.max(0, first + Long.SIZE - rows);
      for (long rest = ~words[first / Long.SIZE] & used; rest != 0; rest &= rest - 1) {
        locations[count++] = location + first + Long.numberOfTrailingZeros(rest);
      }
    }
  }

  void clear() {
    tables = 0;
  }

  public boolean culls(Table table) {
    return table.id < tables && first(table) >= 0;
  }

  /** The number of a culled table's first predicted row. */
  public int first(Table table) {
    return ranges[2 * table.id];
  }

  /** The number after that of its last. */
  public int end(Table table) {
    return ranges[2 * table.id + 1];
  }

  public int location(int number) {
    return locations[number];
  }

  /**
   * Copies the locations of those of a table's predicted rows that pass a query's cold terms, from
   * number {@code from} up to {@code to}. Returns where they end in the target.
   */
  public int copy(
      QueryMatch match, PageReader state, Table table, int from, int to, int[] target, int at) {
    if (!match.hasColdTerms()) {
      System.arraycopy(locations, from, target, at, to - from);
      return at + to - from;
    }
    for (int i = from; i < to; i++) {
      if (match.accepts(state, table, storage.tables.tableRow(locations[i]))) {
        target[at++] = locations[i];
      }
    }
    return at;
  }
}
