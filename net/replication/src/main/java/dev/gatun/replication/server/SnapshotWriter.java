package dev.gatun.replication.server;

import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/**
 * Copies one client's snapshot together. The usual snapshot is the updates of the cells that it
 * holds. For a cell that comes into view or goes, and for a client that was skipped, it walks the
 * cells' rows.
 */
final class SnapshotWriter implements AutoCloseable {
  private final EncodedRows rows;
  private final InterestCells cells;
  private final CellUpdates updates;
  private final CellHistory cellHistory;
  private final Interest interest;
  private final NativeBytes out = new NativeBytes(1 << 16);
  private long tick;

  SnapshotWriter(
      EncodedRows rows, InterestCells cells, CellUpdates updates, CellHistory cellHistory) {
    this.rows = rows;
    this.cells = cells;
    this.updates = updates;
    this.cellHistory = cellHistory;
    interest = new Interest(rows, cells);
  }

  /** The snapshot that takes a viewer to this tick. It is valid until the next. */
  NativeBytes snapshot(Viewer viewer, long tick, long receipt, boolean observersChanged) {
    this.tick = tick;
    boolean whole = viewer.tick < 0 || !cellHistory.reaches(viewer.tick);
    viewer.changingView = whole || observersChanged || viewer.settingsChanged;
    if (viewer.changingView) {
      int team = interest.find(viewer);
      whole |= team != viewer.team;
      viewer.team = team;
      viewer.teamBit = InterestCells.teamBit(team);
      viewer.settingsChanged = false;
    }
    if (whole) {
      release(viewer);
    }
    out.truncate(Integer.BYTES);
    out.put(tick).put(receipt).put(whole ? 1 : 0);
    if (viewer.changingView) {
      changeView(viewer);
    } else {
      for (int i = 0; i < viewer.held.size; i += 2) {
        keep(viewer, viewer.held.bounds[i], viewer.held.bounds[i + 1]);
      }
    }
    viewer.tick = tick;
    out.setInt(0, (int) Math.min(Integer.MAX_VALUE, out.size() - Integer.BYTES));
    return out;
  }

  /** Forgets all that a viewer holds. */
  void release(Viewer viewer) {
    for (int i = 0; i < viewer.held.size; i += 2) {
      for (int cell = viewer.held.bounds[i]; cell < viewer.held.bounds[i + 1]; cell++) {
        cells.holders[cell]--;
      }
    }
    viewer.held.size = 0;
  }

  /** Sweeps the bounds of both views. An odd count of those passed means inside. */
  private void changeView(Viewer viewer) {
    Viewer.Ranges held = viewer.held;
    Viewer.Ranges wanted = viewer.wanted;
    for (int h = 0, w = 0, first = 0; h < held.size || w < wanted.size; ) {
      int heldBound = h < held.size ? held.bounds[h] : Integer.MAX_VALUE;
      int wantedBound = w < wanted.size ? wanted.bounds[w] : Integer.MAX_VALUE;
      int end = Math.min(heldBound, wantedBound);
      if (h % 2 == 1 && w % 2 == 1) {
        keep(viewer, first, end);
      } else if (h % 2 == 1) {
        drop(viewer, first, end);
      } else if (w % 2 == 1) {
        add(viewer, first, end);
      }
      h += heldBound == end ? 1 : 0;
      w += wantedBound == end ? 1 : 0;
      first = end;
    }
    viewer.held = wanted;
    viewer.wanted = held;
    viewer.changingView = false;
  }

  private void keep(Viewer viewer, int first, int end) {
    if (viewer.tick != tick - 1) {
      catchUp(viewer, first, end);
      return;
    }
    updates.copyUpdates(first, end, out);
    for (int cell = updates.nextNoted(first, end);
        cell < end;
        cell = updates.nextNoted(cell + 1, end)) {
      for (int note = updates.firstNote(cell);
          note != 0;
          note = updates.note(note, CellUpdates.NEXT)) {
        int row = updates.note(note, CellUpdates.ROW);
        int from = updates.note(note, CellUpdates.FROM);
        if (from == cell || viewer.keeps(from)) {
          update(viewer, row, updates.note(note, CellUpdates.GROUPS));
        } else {
          enter(viewer, row);
        }
      }
      cellHistory.write(cell, viewer.tick, viewer, true, true, out);
    }
  }

  private void catchUp(Viewer viewer, int first, int end) {
    for (int cell = first; cell < end; cell++) {
      for (int row = cells.firstRow(cell);
          row != EncodedRows.NONE;
          row = rows.get(row, EncodedRows.NEXT)) {
        if (rows.tick(row, EncodedRows.PLACED) > viewer.tick) {
          enter(viewer, row);
        } else {
          update(viewer, row, rows.changedSince(row, viewer.tick));
        }
      }
      cellHistory.write(cell, viewer.tick, viewer, true, true, out);
    }
  }

  private void add(Viewer viewer, int first, int end) {
    for (int cell = first; cell < end; cell++) {
      cells.holders[cell]++;
      for (int row = cells.firstRow(cell);
          row != EncodedRows.NONE;
          row = rows.get(row, EncodedRows.NEXT)) {
        enter(viewer, row);
      }
      cellHistory.write(cell, tick - 1, viewer, true, false, out);
    }
  }

  private void drop(Viewer viewer, int first, int end) {
    for (int cell = first; cell < end; cell++) {
      cells.holders[cell]--;
      for (int row = cells.firstRow(cell);
          row != EncodedRows.NONE;
          row = rows.get(row, EncodedRows.NEXT)) {
        if (rows.tick(row, EncodedRows.PLACED) <= viewer.tick && sees(viewer, row)) {
          out.put((long) rows.get(row, EncodedRows.ID) << Protocol.OPERATION_BITS | Protocol.LEAVE);
        }
      }
      cellHistory.write(cell, viewer.tick, viewer, false, true, out);
    }
  }

  private void enter(Viewer viewer, int row) {
    if (sees(viewer, row)) {
      rows.writeEnter(out, row, allowedGroups(viewer, row));
    }
  }

  private void update(Viewer viewer, int row, int groups) {
    int allowed = groups == 0 || !sees(viewer, row) ? 0 : groups & allowedGroups(viewer, row);
    if (allowed != 0) {
      rows.writeUpdate(out, row, allowed);
    }
  }

  private boolean sees(Viewer viewer, int row) {
    return (InterestCells.visibleTo(rows.get(row, EncodedRows.HIDDEN_FROM)) & viewer.teamBit) != 0;
  }

  private int allowedGroups(Viewer viewer, int row) {
    boolean inTeam = viewer.team >= 0 && viewer.team == rows.team(row);
    return rows.get(row, EncodedRows.PRESENT)
        & (inTeam ? -1 : ~rows.shape(row).encoding.teamGroups);
  }

  @Override
  public void close() {
    out.close();
  }
}
