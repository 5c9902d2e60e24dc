package dev.gatun.ecs.transform;

import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Numbers the rows that have a world transform, and puts the children among them in an order in
 * which each follows its parent. It is kept until the change record shows that a row or a parent
 * may have changed.
 *
 * <p>Children are cut into <em>slices</em>, each of which one thread takes in order, and slices are
 * grouped in <em>waves</em>, which run one after another. A child joins its parent's slice if it
 * comes soon after it in memory, and otherwise waits for the next wave. So trees that were spawned
 * whole take a single pass.
 */
final class HierarchyOrder {
  static final int ROOT = -1;

  /** What the arrays here take for each row. */
  static final int BYTES = 3 * Integer.BYTES;

  private static final int UNKNOWN = -1;
  private static final int ON_PATH = -2;
  private static final int SLICE_BITS = 10;

  /** For each run of rows: its size in the high half, and its location in the low. */
  private final LongList runs;

  /** The number of each run's first row, and then the number of rows. */
  private final LongList runStarts;

  /** Where each slice starts in {@link #children}, and then their number. */
  final LongList sliceStarts;

  /** The first slice of each wave, and then the number of slices. */
  final LongList waveStarts;

  /** By row: its parent's number, or {@link #ROOT}. */
  int[] parents = new int[0];

  int[] children = new int[0];

  private final Storage storage;
  private final PageStore store;
  private final TransformColumns columns;
  private final QueryMatch placed;

  /** Whether a run's transforms are computed. If not, its rows are roots. */
  private final IntPredicate isComputed;

  private final LongList work;
  private int[] waves = new int[0];
  private int[] firstRowOfChunk = new int[0];

  /** The revision that this was made from, or -1 if it was made from uncommitted pages. */
  private long revision = -1;

  HierarchyOrder(
      Storage storage, TransformColumns columns, QueryMatch placed, IntPredicate isComputed) {
    this.isComputed = isComputed;
    this.storage = storage;
    this.columns = columns;
    this.placed = placed;
    store = storage.store;
    runs = storage.buffers.newList();
    runStarts = storage.buffers.newList();
    sliceStarts = storage.buffers.newList();
    waveStarts = storage.buffers.newList();
    work = storage.buffers.newList();
  }

  /** Makes room for this many rows, and forgets the order. */
  void resize(int rows) {
    parents = new int[rows];
    children = new int[rows];
    waves = new int[rows];
    revision = -1;
  }

  int runCount() {
    return runs.size();
  }

  int location(int run) {
    return (int) runs.get(run);
  }

  int size(int run) {
    return (int) (runs.get(run) >>> 32);
  }

  int firstRow(int run) {
    return (int) runStarts.get(run);
  }

  /** Catches up with the live state, for whose rows there must be room. */
  void update() {
    long known = revision;
    revision = -1;
    boolean same = listRuns() && known >= 0;
    boolean committed = true;
    for (int run = 0; run < runs.size(); run++) {
      Table table = storage.tables.at(location(run));
      long handles = table.handleAddress(storage.tables.tableRow(location(run)));
      long parentColumn =
          table.has(columns.parent.component.id)
              ? EntityFields.address(columns.parent, location(run), Long.BYTES)
              : handles;
      for (int page = 0; page * Pages.BYTES < size(run) * Long.BYTES; page++) {
        int first = Pages.page(handles) + page;
        int second = Pages.page(parentColumn) + page;
        committed &= !store.isMarked(first) && !store.isMarked(second);
        same &=
            !store.revisions().changedSince(known, first)
                && !store.revisions().changedSince(known, second);
      }
    }
    if (!same || !committed) {
      findParents();
      sortChildren(findWaves());
    }
    revision = committed ? store.revisions().current() : -1;
  }

  /** Returns whether the runs are those of last time. */
  private boolean listRuns() {
    work.clear();
    work.addRange(runs, 0, runs.size());
    runs.clear();
    runStarts.clear();
    int rows = 0;
    for (int i = 0; i < placed.tableCount(); i++) {
      Table table = placed.table(i);
      int size = table.size(store.live());
      for (int row = 0; row < size; row += Table.SHORT_RUN_ROWS) {
        runs.accept((long) Math.min(size - row, Table.SHORT_RUN_ROWS) << 32 | table.location(row));
        runStarts.accept((long) rows + row);
      }
      rows += size;
    }
    runStarts.accept(rows);
    boolean same = work.size() == runs.size();
    for (int run = 0; same && run < runs.size(); run++) {
      same = work.get(run) == runs.get(run);
    }
    return same;
  }

  private void findParents() {
    int chunks = (int) (storage.tables.locationLimit() / Table.ROWS);
    if (firstRowOfChunk.length < chunks) {
      firstRowOfChunk = new int[2 * chunks];
    }
    for (int run = 0; run < runs.size(); run++) {
      firstRowOfChunk[Directory.chunk(location(run))] =
          firstRow(run) - Directory.row(location(run));
    }
    for (int run = 0; run < runs.size(); run++) {
      boolean computes = isComputed.test(run);
      for (int i = 0, location = location(run), first = firstRow(run); i < size(run); i++) {
        int parent = computes ? columns.parentLocation(location + i) : 0;
        parents[first + i] =
            parent == 0 ? ROOT : firstRowOfChunk[Directory.chunk(parent)] + Directory.row(parent);
      }
    }
  }

  /** Returns the last wave. A root is in none, which counts as 0. */
  private int findWaves() {
    int rows = firstRow(runs.size());
    int last = 0;
    Arrays.fill(waves, 0, rows, UNKNOWN);
    for (int start = 0; start < rows; start++) {
      // The children are not in use yet, so they hold the path to the first ancestor that is known.
      int length = 0;
      int row = start;
      for (; row != ROOT && waves[row] == UNKNOWN; row = parents[row]) {
        waves[row] = ON_PATH;
        children[length++] = row;
      }
      // The barrier refuses a cycle that a system of this tick closed, unless a later one opens it.
      if (row != ROOT && waves[row] == ON_PATH) {
        parents[children[length - 1]] = ROOT;
      }
      while (length > 0) {
        row = children[--length];
        waves[row] = wave(row, parents[row]);
        last = Math.max(last, waves[row]);
      }
    }
    return last;
  }

  private int wave(int row, int parent) {
    if (parent == ROOT) {
      return 0;
    }
    boolean joins = waves[parent] > 0 && parent < row && parent >> SLICE_BITS == row >> SLICE_BITS;
    return joins ? waves[parent] : waves[parent] + 1;
  }

  /** A counting sort by wave, which keeps the order of rows within each. */
  private void sortChildren(int lastWave) {
    int rows = firstRow(runs.size());
    work.clear();
    work.addZeros(lastWave + 2);
    for (int row = 0; row < rows; row++) {
      if (waves[row] > 0) {
        work.set(waves[row] + 1, work.get(waves[row] + 1) + 1);
      }
    }
    for (int wave = 1; wave <= lastWave; wave++) {
      work.set(wave + 1, work.get(wave + 1) + work.get(wave));
    }
    for (int row = 0; row < rows; row++) {
      if (waves[row] > 0) {
        children[(int) work.get(waves[row])] = row;
        work.set(waves[row], work.get(waves[row]) + 1);
      }
    }
    cutSlices((int) work.get(lastWave + 1));
  }

  private void cutSlices(int count) {
    sliceStarts.clear();
    waveStarts.clear();
    for (int i = 0; i < count; i++) {
      boolean startsWave = i == 0 || waves[children[i]] != waves[children[i - 1]];
      if (startsWave) {
        waveStarts.accept(sliceStarts.size());
      }
      if (startsWave || children[i] >> SLICE_BITS != children[i - 1] >> SLICE_BITS) {
        sliceStarts.accept(i);
      }
    }
    waveStarts.accept(sliceStarts.size());
    sliceStarts.accept(count);
  }
}
