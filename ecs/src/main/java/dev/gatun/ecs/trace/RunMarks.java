package dev.gatun.ecs.trace;

import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.buffer.LongList;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * The runs of rows on which every chunk system must go again in one tick. A run is marked for all
 * systems or none, because history holds only what the whole tick made of it. Runs are cut exactly
 * as in any other tick, so no system can tell.
 */
public final class RunMarks {
  /** Every run is one block of this many rows, or a whole chunk. */
  static final int BLOCK_ROWS = Table.SHORT_RUN_ROWS;

  private final Storage storage;
  private final RerunCounts tally;
  private final Predicate<Table> passedOver;

  /** The marked runs: the rows that each spans in the high half, its first location in the low. */
  private final LongList runs = new LongList();

  boolean[] blocks = new boolean[0];

  /** How many of the runs have had their live pages made current. */
  private int caughtUp;

  private int rows;
  private boolean selective;
  private boolean late;

  /** {@code passedOver} says whether the attempt has skipped writes to a table's unmarked rows. */
  public RunMarks(Storage storage, RerunCounts tally, Predicate<Table> passedOver) {
    this.storage = storage;
    this.tally = tally;
    this.passedOver = passedOver;
  }

  /** Whether the tick that runs now skips the unmarked runs. */
  public boolean isSelective() {
    return selective;
  }

  /** Forgets all marks, before a tick that is selective or not. */
  public void reset(boolean selective) {
    this.selective = selective;
    for (int i = 0; i < runs.size(); i++) {
      setBlocks(runs.get(i), false);
    }
    runs.clear();
    caughtUp = 0;
    int needed = (int) (storage.tables.locationLimit() / BLOCK_ROWS);
    if (selective && blocks.length < needed) {
      blocks = new boolean[2 * needed];
    }
    rows = 0;
    late = false;
  }

  private void setBlocks(long run, boolean marked) {
    Arrays.fill(
        blocks,
        (int) run / BLOCK_ROWS,
        (int) run / BLOCK_ROWS + (int) (run >>> 32) / BLOCK_ROWS,
        marked);
  }

  public boolean isMarked(int location) {
    return location / BLOCK_ROWS < blocks.length && blocks[location / BLOCK_ROWS];
  }

  /** Marks the run around a location, which may lie past the table's last row. */
  public void mark(int location, int system, Cause cause) {
    if (!isMarked(location)) {
      Table table = storage.tables.at(location);
      int size = table.size(storage.store.live());
      int runRows = Table.runRows(size);
      int first = location & -runRows;
      int count = Math.clamp((long) size - storage.tables.tableRow(first), 0, runRows);
      runs.accept((long) runRows << 32 | first);
      setBlocks(runs.get(runs.size() - 1), true);
      rows += count;
      tally.marked(table, system, cause, count);
      late = late || (count > 0 && passedOver.test(table));
    }
  }

  /** The number of entities in marked runs. */
  public int rows() {
    return rows;
  }

  /** Whether so much is marked that keeping track would cost more than it saves. */
  public boolean isMost() {
    return rows > storage.directory.count(storage.store.base()) / 2;
  }

  /** Whether some run was marked after this attempt at the tick had passed over it. */
  public boolean isLate() {
    return late;
  }

  /** Begins another attempt, with the marks of the last. */
  public void retry() {
    late = false;
  }

  /** Makes the marked runs' live pages current, unless the attempt is void, and returns whether. */
  public boolean catchUp() {
    if (late) {
      return false;
    }
    if (caughtUp < runs.size() && isMost()) {
      storage.store.lagging().catchUpAll(false);
    }
    for (; caughtUp < runs.size(); caughtUp++) {
      int first = (int) runs.get(caughtUp);
      storage.tables.at(first).catchUp(first, (int) (runs.get(caughtUp) >>> 32));
    }
    return true;
  }
}
