package dev.gatun.replication.server;

import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/**
 * Copies one client's frame together. The usual frame is the news of the cells that it holds. For a
 * cell that comes into view or goes, and for a client that was skipped, it walks the cells' rows.
 */
final class Gatherer implements AutoCloseable {
  private final EncodedRows rows;
  private final Cells cells;
  private final News news;
  private final Traces traces;
  private final Interest interest;
  private final NativeBytes out = new NativeBytes(1 << 16);
  private long tick;

  Gatherer(EncodedRows rows, Cells cells, News news, Traces traces) {
    this.rows = rows;
    this.cells = cells;
    this.news = news;
    this.traces = traces;
    interest = new Interest(rows, cells);
  }

  /** The frame that takes a viewer to this tick. It is valid until the next. */
  NativeBytes frame(Viewer viewer, long tick, long receipt, boolean observersChanged) {
    this.tick = tick;
    boolean whole = viewer.tick < 0 || !traces.reaches(viewer.tick);
    viewer.shifting = whole || observersChanged || viewer.redirected;
    if (viewer.shifting) {
      int team = interest.find(viewer);
      whole |= team != viewer.team;
      viewer.team = team;
      viewer.teamBit = Cells.teamBit(team);
      viewer.redirected = false;
    }
    if (whole) {
      release(viewer);
    }
    out.truncate(Integer.BYTES);
    out.put(tick).put(receipt).put(whole ? 1 : 0);
    if (viewer.shifting) {
      shift(viewer);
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
  private void shift(Viewer viewer) {
    Viewer.Runs held = viewer.held;
    Viewer.Runs wanted = viewer.wanted;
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
    viewer.shifting = false;
  }

  private void keep(Viewer viewer, int first, int end) {
    if (viewer.tick != tick - 1) {
      catchUp(viewer, first, end);
      return;
    }
    news.copyUpdates(first, end, out);
    for (int cell = news.nextNoted(first, end); cell < end; cell = news.nextNoted(cell + 1, end)) {
      for (int note = news.firstNote(cell); note != 0; note = news.note(note, News.NEXT)) {
        int row = news.note(note, News.ROW);
        int from = news.note(note, News.FROM);
        if (from == cell || viewer.keeps(from)) {
          update(viewer, row, news.note(note, News.GROUPS));
        } else {
          enter(viewer, row);
        }
      }
      traces.write(cell, viewer.tick, viewer, true, true, out);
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
      traces.write(cell, viewer.tick, viewer, true, true, out);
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
      traces.write(cell, tick - 1, viewer, true, false, out);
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
      traces.write(cell, viewer.tick, viewer, false, true, out);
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
    return (Cells.seers(rows.get(row, EncodedRows.HIDDEN_FROM)) & viewer.teamBit) != 0;
  }

  private int allowedGroups(Viewer viewer, int row) {
    boolean inTeam = viewer.team >= 0 && viewer.team == rows.team(row);
    return rows.get(row, EncodedRows.PRESENT) & (inTeam ? -1 : ~rows.shape(row).sheet.teamGroups);
  }

  @Override
  public void close() {
    out.close();
  }
}
