package dev.gatun.replication.server;

import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/**
 * What a skipped client needs beside the current rows: which entities left each cell, and which
 * events happened there. Each cell's history entries are chained, the newest first. They fill two
 * buffers in turn, so at least {@link #KEPT_TICKS} ticks are kept, and at most twice that.
 */
final class CellHistory implements AutoCloseable {
  static final int KEPT_TICKS = 128;

  // An entry's head. An event's record follows.
  private static final int PREVIOUS = 0;
  private static final int VISIBLE_TO = 8;
  private static final int TICK = 16;

  /** The length of an event's record, and 0 for a departure. */
  private static final int LENGTH = 20;

  /** For an event, the player who gets it by another way. For a departure, the next cell. */
  private static final int OTHER = 24;

  private static final int ID = 28;
  private static final int PLACED = 32;
  private static final int HEAD_BYTES = 36;

  private final long[] latest;
  private NativeBytes older = new NativeBytes(1 << 16);
  private NativeBytes newer = new NativeBytes(1 << 16);

  /** Positions count every byte ever written, from 1. */
  private long olderStart = 1;

  private long newerStart = 1;
  private long olderFirstTick;
  private long newerFirstTick;
  private long tick;

  CellHistory(int cells, long firstTick) {
    latest = new long[cells];
    olderFirstTick = firstTick;
    newerFirstTick = firstTick;
  }

  void begin(long tick) {
    this.tick = tick;
    if (tick - newerFirstTick >= KEPT_TICKS) {
      NativeBytes emptied = older;
      older = newer;
      newer = emptied;
      newer.truncate(0);
      newer.reserve(2 * older.size());
      olderStart = newerStart;
      newerStart += older.size();
      olderFirstTick = newerFirstTick;
      newerFirstTick = tick;
    }
  }

  /** Whether all that came after that tick is still here. */
  boolean reaches(long since) {
    return since + 1 >= olderFirstTick;
  }

  /** Says that an entity left. {@code to} is its next cell, if those who watch both can keep it. */
  void addDeparture(int cell, long visibleTo, int id, int placedTick, int to) {
    long at = add(cell, visibleTo, 0, to);
    newer.setInt(at + ID, id);
    newer.setInt(at + PLACED, placedTick);
  }

  void addEvent(int cell, long visibleTo, int exceptPlayer, NativeBytes record) {
    add(cell, visibleTo, (int) record.size(), exceptPlayer);
    newer.append(record, 0, record.size());
  }

  private long add(int cell, long visibleTo, int length, int other) {
    long at = newer.extend(HEAD_BYTES);
    newer.setLong(at + PREVIOUS, latest[cell]);
    newer.setLong(at + VISIBLE_TO, visibleTo);
    newer.setInt(at + TICK, (int) tick);
    newer.setInt(at + LENGTH, length);
    newer.setInt(at + OTHER, other);
    latest[cell] = newerStart + at;
    return at;
  }

  /**
   * Appends a cell's history entries after tick {@code since}, as far as they concern the viewer.
   *
   * @param events whether to give the events
   * @param departures whether to give the departures of the entities that it held at that tick
   */
  void write(
      int cell, long since, Viewer viewer, boolean events, boolean departures, NativeBytes out) {
    for (long position = latest[cell]; position >= olderStart; ) {
      NativeBytes bytes = position >= newerStart ? newer : older;
      long at = position - (position >= newerStart ? newerStart : olderStart);
      if (Integer.toUnsignedLong(bytes.getInt(at + TICK)) <= since) {
        return;
      }
      position = bytes.getLong(at + PREVIOUS);
      if ((bytes.getLong(at + VISIBLE_TO) & viewer.teamBit) == 0) {
        continue;
      }
      int length = bytes.getInt(at + LENGTH);
      int other = bytes.getInt(at + OTHER);
      if (length > 0) {
        if (events && (other < 0 || other != viewer.player)) {
          out.append(bytes, at + HEAD_BYTES, length);
        }
      } else if (departures
          && Integer.toUnsignedLong(bytes.getInt(at + PLACED)) <= since
          && !(since == tick - 1 && viewer.keeps(cell) && viewer.keeps(other))) {
        out.put((long) bytes.getInt(at + ID) << Protocol.OPERATION_BITS | Protocol.LEAVE);
      }
    }
  }

  @Override
  public void close() {
    older.close();
    newer.close();
  }
}
