package dev.gatun.replication.server;

import dev.gatun.memory.buffer.LongList;

/**
 * Renews a viewer's view, and finds the ids and events that may concern it in the latest tick. It
 * may find too many, since each is then compared with what the viewer holds.
 */
final class ViewSweep {
  /** In the form of {@link Viewer#owed}. An id may come more than once. */
  final LongList found = new LongList(1 << 12);

  /** The bounds of the runs of cells that the viewer watched before, and still does. */
  final LongList keptCells = new LongList();

  /** Whether shared updates, as they are, would bring what the viewer holds up to date. */
  boolean mayShare;

  private final EncodedRows rows;
  private final InterestCells cells;
  private final CellUpdates updates;
  private final Interest interest;
  private final LongList earlierCells = new LongList();

  /** The cells of which every member may concern the viewer. */
  private final LongList wholeCells = new LongList(1 << 10);

  private long tick;

  ViewSweep(EncodedRows rows, InterestCells cells, CellUpdates updates) {
    this.rows = rows;
    this.cells = cells;
    this.updates = updates;
    interest = new Interest(rows, cells);
  }

  static long entry(int id, long since) {
    return (long) id << Integer.SIZE | since;
  }

  static int id(long entry) {
    return (int) (entry >>> Integer.SIZE);
  }

  static long since(long entry) {
    return entry & 0xFFFFFFFFL;
  }

  /** Finds all but the ids of shared updates. */
  void find(Viewer viewer, long tick) {
    this.tick = tick;
    boolean wasBehind = viewer.isBehind();
    found.clear();
    if (wasBehind) {
      found.addRange(viewer.owed, 0, viewer.owed.size());
      viewer.owed.clear();
    }
    LongList before = viewer.cells;
    int team = viewer.team;
    if (viewer.settingsChanged
        || (viewer.player >= 0 && updates.observersChanged.get(viewer.player))) {
      viewer.settingsChanged = false;
      earlierCells.clear();
      earlierCells.addRange(before, 0, before.size());
      before = earlierCells;
      viewer.team = interest.find(viewer);
      // What is outside the area is seen by its distance, and not by its cell.
      for (int layer = 0; layer < cells.layerCount(); layer++) {
        if (viewer.watches(cells.outside(layer))) {
          wholeCells.accept(cells.outside(layer));
        }
      }
    }
    sweep(before, viewer.cells, team != viewer.team);
    addMembers();
    if (!viewer.targets.isEmpty()) {
      addReferrers(viewer);
    }
    mayShare = !wasBehind && team == viewer.team;
  }

  /**
   * Sweeps the bounds of the earlier view and the present one. An odd count passed means inside.
   */
  private void sweep(LongList before, LongList now, boolean teamChanged) {
    keptCells.clear();
    for (int b = 0, n = 0, first = 0; b < before.size() || n < now.size(); ) {
      int boundBefore = b < before.size() ? (int) before.get(b) : Integer.MAX_VALUE;
      int boundNow = n < now.size() ? (int) now.get(n) : Integer.MAX_VALUE;
      int end = Math.min(boundBefore, boundNow);
      if (b % 2 == 1 || n % 2 == 1) {
        add(updates.notes, first, end);
        for (int cell = first; (b % 2 != n % 2 || teamChanged) && cell < end; cell++) {
          cells.watchers.addAndGet(cell, n % 2 - b % 2);
          wholeCells.accept(cell);
        }
      }
      if (b % 2 == 1 && n % 2 == 1) {
        keptCells.accept(first);
        keptCells.accept(end);
      }
      b += boundBefore == end ? 1 : 0;
      n += boundNow == end ? 1 : 0;
      first = end;
    }
  }

  /** Adds the ids of the shared updates, for a viewer that is not given those as they are. */
  void addShared() {
    for (int i = 0; i < keptCells.size(); i += 2) {
      add(updates.shared, (int) keptCells.get(i), (int) keptCells.get(i + 1));
    }
  }

  private void add(CellIndex index, int first, int end) {
    for (int i = index.start(first), stop = index.start(end); i < stop; i++) {
      found.accept(entry(index.number(i), tick - 1));
    }
  }

  /** Walks the lists of all those cells side by side, so that their cache misses overlap. */
  private void addMembers() {
    int start = found.size();
    for (int i = 0; i < wholeCells.size(); i++) {
      addMember(cells.members.first((int) wholeCells.get(i)));
    }
    for (int i = start; i < found.size(); i++) {
      addMember(cells.members.next(id(found.get(i))));
    }
    wholeCells.clear();
  }

  private void addMember(int id) {
    if (id != 0) {
      found.accept(entry(id, tick - 1));
    }
  }

  /** Adds the ids whose handles may name an entity that came into sight or went. */
  private void addReferrers(Viewer viewer) {
    long cameOrWent = 0;
    for (int i = 0; i < found.size(); i++) {
      int id = id(found.get(i));
      int row = id < CellUpdates.EVENT ? rows.withId(id) : EncodedRows.NONE;
      boolean stays =
          viewer.held.containsKey(id)
              && since(found.get(i)) == tick - 1
              && rows.tick(row, EncodedRows.ADDED) != tick
              && !rows.hasDeparted(row)
              && viewer.sees(row);
      cameOrWent |= stays || id >= CellUpdates.EVENT ? 0 : HandleFilter.bit(id);
    }
    // The map's own arrays, since its iterator would allocate.
    long[] keys = viewer.targets.keys;
    for (int slot = 0; cameOrWent != 0 && slot < keys.length; slot++) {
      if (keys[slot] != 0 && (viewer.targets.values[slot] & cameOrWent) != 0) {
        found.accept(entry(Records.idOfKey(keys[slot]), tick - 1));
      }
    }
  }
}
