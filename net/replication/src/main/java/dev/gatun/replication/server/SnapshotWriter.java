package dev.gatun.replication.server;

import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/**
 * Puts one client's snapshot together. Most of it is a copy of the shared updates of its cells. For
 * each other id that may concern the client, it compares what that holds with what it may see.
 */
final class SnapshotWriter implements AutoCloseable {
  private final EncodedRows rows;
  private final InterestCells cells;
  private final CellUpdates updates;
  private final EventEncoder eventEncoder;
  private final Interest interest;
  private final NativeBytes out = new NativeBytes(1 << 16);

  /** The ids and events to look at, in the form of {@link Viewer#owed}. */
  private final LongList candidates = new LongList(1 << 12);

  private final LongList earlierCells = new LongList();
  private long tick;

  /** Whether the viewer gets the shared updates, which it can only if it is up to date. */
  private boolean shares;

  SnapshotWriter(
      EncodedRows rows, InterestCells cells, CellUpdates updates, EventEncoder eventEncoder) {
    this.rows = rows;
    this.cells = cells;
    this.updates = updates;
    this.eventEncoder = eventEncoder;
    interest = new Interest(rows, cells);
  }

  /** Takes a viewer through a tick. The snapshot, if it is sent one, is valid until the next. */
  NativeBytes follow(Viewer viewer, long tick, long receipt, boolean sends) {
    this.tick = tick;
    LongList before = viewer.cells;
    int team = viewer.team;
    if (viewer.settingsChanged) {
      viewer.settingsChanged = false;
      earlierCells.clear();
      earlierCells.addRange(before, 0, before.size());
      before = earlierCells;
      viewer.team = interest.find(viewer);
    }
    shares = sends && viewer.owed.size() == 0 && team == viewer.team;
    candidates.clear();
    candidates.addRange(viewer.owed, 0, viewer.owed.size());
    viewer.owed.clear();
    out.truncate(Integer.BYTES);
    out.put(tick).put(receipt).put(0);
    sweep(viewer, before, team != viewer.team);
    candidates.sort();
    for (int i = 0, last = -1; i < candidates.size(); i++) {
      int id = (int) (candidates.get(i) >>> Integer.SIZE);
      if (id != last && id >= CellUpdates.EVENT) {
        eventEncoder.queue(viewer, id - CellUpdates.EVENT, tick - 1);
      } else if (id != last) {
        long start = out.size();
        compare(viewer, id, candidates.get(i) & 0xFFFFFFFFL, sends);
        if (!sends && out.size() > start) {
          viewer.owed.accept(candidates.get(i));
        }
      }
      last = id;
    }
    if (sends) {
      out.append(viewer.events, 0, viewer.events.size());
      viewer.events.truncate(0);
    }
    out.setInt(0, (int) Math.min(Integer.MAX_VALUE, out.size() - Integer.BYTES));
    return out;
  }

  /**
   * Sweeps the bounds of the earlier view and the present one. An odd count passed means inside.
   */
  private void sweep(Viewer viewer, LongList before, boolean teamChanged) {
    LongList now = viewer.cells;
    for (int b = 0, n = 0, first = 0; b < before.size() || n < now.size(); ) {
      int boundBefore = b < before.size() ? (int) before.get(b) : Integer.MAX_VALUE;
      int boundNow = n < now.size() ? (int) now.get(n) : Integer.MAX_VALUE;
      int end = Math.min(boundBefore, boundNow);
      if (b % 2 == 1 || n % 2 == 1) {
        consider(updates.notes, first, end);
        if (b % 2 != n % 2 || teamChanged) {
          considerMembers(first, end, n % 2 - b % 2);
        }
        if (b % 2 == n % 2 && shares) {
          updates.copy(viewer, first, end, out);
        } else if (b % 2 == n % 2) {
          consider(updates.shared, first, end);
        }
      }
      b += boundBefore == end ? 1 : 0;
      n += boundNow == end ? 1 : 0;
      first = end;
    }
  }

  private void consider(CellIndex index, int first, int end) {
    for (int i = index.start(first), stop = index.start(end); i < stop; i++) {
      candidates.accept((long) index.number(i) << Integer.SIZE | (tick - 1));
    }
  }

  private void considerMembers(int first, int end, int moreWatchers) {
    for (int cell = first; cell < end; cell++) {
      cells.watchers[cell] += (short) moreWatchers;
      for (int id = cells.members.first(cell); id != 0; id = cells.members.next(id)) {
        candidates.accept((long) id << Integer.SIZE | (tick - 1));
      }
    }
  }

  /** Writes the record, if any, that a viewer needs whose copy of an id was right at that tick. */
  private void compare(Viewer viewer, int id, long since, boolean sends) {
    int row = rows.withId(id);
    int slot = viewer.held.indexOf(id);
    boolean isHeld = viewer.held.indexExists(slot);
    if (rows.hasDeparted(row) || !viewer.sees(row)) {
      if (isHeld) {
        out.put((long) id << Protocol.OPERATION_BITS | Protocol.LEAVE);
      }
      if (isHeld && sends) {
        viewer.held.indexRemove(slot);
      }
      return;
    }
    RowShape shape = rows.shape(row);
    int groups =
        rows.get(row, EncodedRows.PRESENT)
            & (viewer.isInTeamOf(row) ? -1 : ~shape.encoding.teamGroups);
    if (!isHeld
        || viewer.held.indexGet(slot) != groups
        || rows.tick(row, EncodedRows.ADDED) > since) {
      rows.writeEnter(out, row, groups);
      if (sends) {
        viewer.held.put(id, groups);
      }
      return;
    }
    boolean wasShared = shares && rows.tick(row, EncodedRows.UNSHARED) != tick;
    int changed = rows.changedSince(row, since) & groups & (wasShared ? ~shape.sharedGroups : -1);
    if (changed != 0) {
      rows.writeUpdate(out, row, changed);
    }
  }

  /** Forgets a viewer. */
  void release(Viewer viewer) {
    for (int i = 0; i < viewer.cells.size(); i += 2) {
      for (int cell = (int) viewer.cells.get(i); cell < (int) viewer.cells.get(i + 1); cell++) {
        cells.watchers[cell]--;
      }
    }
    viewer.events.close();
  }

  @Override
  public void close() {
    out.close();
  }
}
