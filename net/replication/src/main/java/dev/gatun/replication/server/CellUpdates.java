package dev.gatun.replication.server;

import dev.gatun.replication.wire.NativeBytes;
import java.util.Arrays;

/**
 * What the latest tick did in each cell, for clients that have the tick before.
 *
 * <p>Updates that everyone near may see are laid out in the order of their cells, so a client's
 * share of a row of cells is one copy. What depends on the client, such as an entity that crossed
 * from another cell or a group for one team, is a <em>note</em>, looked at for each.
 */
final class CellUpdates implements AutoCloseable {
  // A note's ints.
  static final int ROW = 0;
  static final int GROUPS = 1;

  /** The cell in which a client must have held the entity for an update to be enough. */
  static final int FROM = 2;

  static final int NEXT = 3;
  private static final int NOTE_INTS = 4;

  private final EncodedRows rows;

  /** Each update as it was made, behind its length and the place of its cell's previous one. */
  private final NativeBytes staged = new NativeBytes(1 << 16);

  private final NativeBytes sorted = new NativeBytes(1 << 16);
  private final int[] latestUpdate;
  private final long[] updatedCells;
  private final int[] updatedBefore;
  private final int[] starts;

  private final long[] notedCells;
  private final int[] latestNote;
  private int[] notes = new int[1 << 14];
  private int notesEnd;

  CellUpdates(EncodedRows rows, int cells) {
    this.rows = rows;
    latestUpdate = new int[cells];
    updatedCells = new long[cells / Long.SIZE + 1];
    updatedBefore = new int[updatedCells.length];
    starts = new int[cells + 1];
    notedCells = new long[updatedCells.length];
    latestNote = new int[cells];
  }

  void clear() {
    Arrays.fill(updatedCells, 0);
    Arrays.fill(notedCells, 0);
    staged.truncate(Long.BYTES);
    notesEnd = NOTE_INTS;
  }

  /** Sets a cell's bit, and returns whether it was set already. */
  private static boolean mark(long[] cells, int cell) {
    long before = cells[cell >>> 6];
    cells[cell >>> 6] = before | 1L << cell;
    return (before & 1L << cell) != 0;
  }

  void addUpdate(int cell, int row, int groups) {
    long at = staged.extend(Long.BYTES);
    rows.writeUpdate(staged, row, groups);
    staged.setInt(at, (int) (staged.size() - at - Long.BYTES));
    staged.setInt(at + Integer.BYTES, mark(updatedCells, cell) ? latestUpdate[cell] : 0);
    latestUpdate[cell] = Math.toIntExact(at);
  }

  void addNote(int cell, int row, int groups, int from) {
    if (notesEnd == notes.length) {
      notes = Arrays.copyOf(notes, 4 * notes.length);
    }
    notes[notesEnd + ROW] = row;
    notes[notesEnd + GROUPS] = groups;
    notes[notesEnd + FROM] = from;
    notes[notesEnd + NEXT] = mark(notedCells, cell) ? latestNote[cell] : 0;
    latestNote[cell] = notesEnd;
    notesEnd += NOTE_INTS;
  }

  /** Makes clients look at a cell, for its history entries. */
  void flag(int cell) {
    if (!mark(notedCells, cell)) {
      latestNote[cell] = 0;
    }
  }

  /** Follows the tick's last update. */
  void sort() {
    sorted.truncate(0);
    int rank = 0;
    for (int word = 0; word < updatedCells.length; word++) {
      updatedBefore[word] = rank;
      for (long bits = updatedCells[word]; bits != 0; bits &= bits - 1) {
        starts[rank++] = (int) sorted.size();
        int cell = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        for (int at = latestUpdate[cell]; at != 0; at = staged.getInt((long) at + Integer.BYTES)) {
          sorted.append(staged, (long) at + Long.BYTES, staged.getInt(at));
        }
      }
    }
    starts[rank] = (int) sorted.size();
  }

  /** Appends the updates of the cells from {@code first} up to {@code end}. */
  void copyUpdates(int first, int end, NativeBytes out) {
    int start = start(first);
    out.append(sorted, start, start(end) - start);
  }

  private int start(int cell) {
    return starts[
        updatedBefore[cell >>> 6] + Long.bitCount(updatedCells[cell >>> 6] & ~(-1L << cell))];
  }

  /**
   * The first cell from {@code first} on that has notes or history entries. If none does before
   * {@code end}, a later number.
   */
  int nextNoted(int first, int end) {
    for (int cell = first; cell < end; cell = (cell | 63) + 1) {
      long bits = notedCells[cell >>> 6] >>> cell;
      if (bits != 0) {
        return cell + Long.numberOfTrailingZeros(bits);
      }
    }
    return end;
  }

  /** A noted cell's first note, or 0. */
  int firstNote(int cell) {
    return latestNote[cell];
  }

  int note(int note, int part) {
    return notes[note + part];
  }

  @Override
  public void close() {
    staged.close();
    sorted.close();
  }
}
