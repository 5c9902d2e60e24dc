package dev.gatun.replication.server;

import com.carrotsearch.hppc.IntHashSet;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import java.util.Arrays;

/**
 * Puts clients' snapshots together, on one thread. Most of a snapshot is a copy of the shared
 * updates of the client's cells. The other records follow by id or, if the budget is too small for
 * them all, by priority.
 */
final class SnapshotWriter implements AutoCloseable {
  /** The most that is filled with records that could wait. */
  private static final int MAX_ROOM = Protocol.MAX_SNAPSHOT_BYTES / 4;

  /** Snapshots that are rare anyway are worth a few records each, so that motion stays even. */
  private static final int LEAST_ROOM_AFTER_SKIP = 128;

  /** The most ids of one viewer to read ahead. More would push the first out of the cache again. */
  private static final int MOST_READ_AHEAD = 256;

  /** The viewers whose turn it is. */
  final Viewer[] block = new Viewer[FanOut.VIEWERS_PER_BLOCK];

  private final EncodedRows rows;
  private final CellUpdates updates;
  private final EventEncoder events;
  private final ViewSweep[] sweeps = new ViewSweep[FanOut.VIEWERS_PER_BLOCK];
  private final Records records;
  private final Priorities priorities;

  /**
   * Two longs for each record that is due: its entry from the sweep, and {@link Records#compare}.
   */
  private final LongList due = new LongList(1 << 12);

  /** The places in {@link #due} of the records that can wait, each below its rank. */
  private final LongList ranked = new LongList(1 << 12);

  /** The ids that went ahead of their rank, because an event names them. */
  private final IntHashSet sentForEvents = new IntHashSet(64);

  private long tick;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads ahead.
  private int touched;

  SnapshotWriter(EncodedRows rows, InterestCells cells, CellUpdates updates, EventEncoder events) {
    this.updates = updates;
    this.events = events;
    this.rows = rows;
    Arrays.setAll(sweeps, _ -> new ViewSweep(rows, cells, updates));
    records = new Records(rows);
    priorities = new Priorities(rows, cells);
  }

  /**
   * Finds what may concern the first viewers of the block, and reads ahead what their snapshots
   * will need. Little of that is in any cache, and misses in a short loop overlap: each then costs
   * a tenth.
   */
  void sweep(int viewers, long tick) {
    this.tick = tick;
    for (int place = 0; place < viewers; place++) {
      touched += block[place].touch();
    }
    for (int place = 0; place < viewers; place++) {
      sweeps[place].find(block[place], tick);
    }
    for (int place = 0; place < viewers; place++) {
      touched += touchRows(sweeps[place].found);
    }
    for (int place = 0; place < viewers; place++) {
      touched += touchHeld(sweeps[place].found, block[place]);
    }
  }

  private int touchRows(LongList found) {
    int sum = 0;
    for (int i = 0; i < Math.min(found.size(), MOST_READ_AHEAD); i++) {
      sum += rows.touch(rows.withId(ViewSweep.id(found.get(i))));
    }
    return sum;
  }

  private static int touchHeld(LongList found, Viewer viewer) {
    int sum = 0;
    for (int i = 0; i < Math.min(found.size(), MOST_READ_AHEAD); i++) {
      sum += viewer.held.get(ViewSweep.id(found.get(i)));
    }
    return sum;
  }

  /** Takes one of those viewers through the tick, and writes its snapshot, if it gets one. */
  void write(int place, NativeBytes out) {
    Viewer viewer = block[place];
    ViewSweep sweep = sweeps[place];
    out.truncate(Integer.BYTES);
    long headEnd = out.put(tick).put(viewer.receipt).size();
    long room = viewer.canReceive ? Math.min(viewer.credit, MAX_ROOM) : 0;
    boolean shares =
        sweep.mayShare && room > 0 && copyShared(viewer, sweep.keptCells, out) <= headEnd + room;
    if (!shares) {
      out.truncate(headEnd);
      sweep.addShared();
    }
    if (room > 0 && !viewer.backlog.isEmpty()) {
      viewer.backlog.release(viewer, room, sweep.found);
    }
    findDue(viewer, sweep.found, shares);
    viewer.isCurrent = room > 0;
    if (!viewer.isCurrent) {
      withdraw(viewer, out);
      return;
    }
    writeDue(viewer, headEnd + room - out.size(), out);
    if (viewer.isBehind()) {
      out.put(Protocol.LATE).put(0);
    }
    out.append(viewer.events, 0, viewer.events.size());
    viewer.events.truncate(0);
    viewer.namedByEvents.clear();
    viewer.snapshotTick = tick;
    out.setInt(0, (int) Math.min(Integer.MAX_VALUE, out.size() - Integer.BYTES));
  }

  /**
   * For a client that gets no snapshot of this tick, amends its last by taking away what it may no
   * longer see. That takes a few bytes, where a new state would need all that cannot wait.
   */
  private void withdraw(Viewer viewer, NativeBytes out) {
    out.truncate(Integer.BYTES);
    long headEnd = out.put(Math.max(0, viewer.snapshotTick)).put(0).size();
    for (int i = 0; i < due.size(); i += 2) {
      boolean takesAway = (due.get(i + 1) & Records.TAKES_AWAY) != 0;
      boolean leaves = takesAway && viewer.canReceive;
      if (leaves) {
        records.write(viewer, ViewSweep.id(due.get(i)), Records.LEAVE, out);
      } else if (takesAway) {
        viewer.revoked.add(ViewSweep.id(due.get(i)));
      }
      if (!leaves || (due.get(i + 1) & Records.LEAVE) == 0) {
        viewer.owed.accept(due.get(i));
      }
    }
    out.setInt(0, (int) out.size() - Integer.BYTES);
    out.truncate(out.size() > headEnd ? out.size() : 0);
  }

  /** Returns the snapshot's size with them. */
  private long copyShared(Viewer viewer, LongList kept, NativeBytes out) {
    for (int i = 0; i < kept.size(); i += 2) {
      updates.copy(viewer, (int) kept.get(i), (int) kept.get(i + 1), out);
    }
    return out.size();
  }

  /** Queues the events too. */
  private void findDue(Viewer viewer, LongList found, boolean shares) {
    // An id's first entry is then the one that is furthest behind.
    found.sort();
    due.clear();

    for (int i = 0, last = -1; i < found.size(); i++) {
      int id = ViewSweep.id(found.get(i));
      if (id != last && id >= CellUpdates.EVENT) {
        events.queue(viewer, id - CellUpdates.EVENT);
      } else if (id != last) {
        long record =
            records.compare(viewer, id, ViewSweep.since(found.get(i)), shares ? tick : -1);
        if (record != Records.NOTHING && !isInLine(viewer, id, record)) {
          due.accept(found.get(i));
          due.accept(record);
        }
      }
      last = id;
    }
  }

  private boolean isInLine(Viewer viewer, int id, long record) {
    return viewer.backlog.contains(id)
        && !viewer.held.containsKey(id)
        && !priorities.cannotWait(viewer, id, record);
  }

  /** Writes all that cannot wait, and of the rest as much as fills the room, but at least one. */
  private void writeDue(Viewer viewer, long room, NativeBytes out) {
    ranked.clear();
    long bytes = 0;
    for (int i = 0; i < due.size(); i += 2) {
      int id = ViewSweep.id(due.get(i));
      if (priorities.cannotWait(viewer, id, due.get(i + 1))) {
        writeRecord(viewer, i, out);
      } else {
        ranked.accept(i);
        bytes += records.bytes(id, due.get(i + 1));
      }
    }
    if (viewer.snapshotTick < tick - 1) {
      // What cannot wait may use up the whole budget, and then the rest gets half of it.
      long needed = out.size() + viewer.events.size();
      room = Math.max(room, Math.clamp(needed, LEAST_ROOM_AFTER_SKIP, MAX_ROOM));
    }
    if (bytes > room || !viewer.backlog.isEmpty()) {
      writeByRank(viewer, room, out);
    } else {
      for (int i = 0; i < ranked.size(); i++) {
        writeRecord(viewer, (int) ranked.get(i), out);
      }
    }
  }

  private void writeByRank(Viewer viewer, long room, NativeBytes out) {
    long end = out.size() + room;
    writeNamedByEvents(viewer, out);
    rank(viewer);
    for (int i = 0; i < ranked.size(); i++) {
      int place = (int) ranked.get(i);
      if (sentForEvents.contains(ViewSweep.id(due.get(place)))) {
        continue;
      }
      if (i == 0 || out.size() < end) {
        writeRecord(viewer, place, out);
      } else {
        viewer.owed.accept(due.get(place));
      }
    }
    viewer.backlog.takeExcess(viewer, Math.max(0, room));
  }

  /** A client would read an entity that it does not hold yet as none. */
  private void writeNamedByEvents(Viewer viewer, NativeBytes out) {
    if (!sentForEvents.isEmpty()) {
      sentForEvents.clear();
    }
    for (int i = 0; i < viewer.namedByEvents.size(); i++) {
      int id = (int) viewer.namedByEvents.get(i);
      long record =
          viewer.held.containsKey(id) ? Records.NOTHING : records.compare(viewer, id, tick, -1);
      if (record != Records.NOTHING) {
        records.write(viewer, id, record, out);
        sentForEvents.add(id);
      }
    }
  }

  private void rank(Viewer viewer) {
    priorities.begin();
    for (int i = 0; i < ranked.size(); i++) {
      long entry = due.get((int) ranked.get(i));
      float priority = priorities.of(viewer, ViewSweep.id(entry), tick - ViewSweep.since(entry));
      // The bits of positive floats are in the order of their values.
      long rank = (long) Integer.MAX_VALUE - Float.floatToRawIntBits(priority);
      ranked.set(i, rank << Integer.SIZE | ranked.get(i));
    }
    ranked.sort();
  }

  private void writeRecord(Viewer viewer, int place, NativeBytes out) {
    int id = ViewSweep.id(due.get(place));
    long lateTicks = viewer.snapshotTick - ViewSweep.since(due.get(place));
    if (lateTicks > 0 && (due.get(place + 1) & Records.LEAVE) == 0) {
      out.put(Protocol.LATE).put(lateTicks);
    }
    records.write(viewer, id, due.get(place + 1), out);
  }

  @Override
  public void close() {
    records.close();
  }
}
