package dev.gatun.replication.server;

import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/**
 * What the latest tick did in each cell.
 *
 * <p><em>Shared updates</em> are the same for all who see the entity. They are written once, in the
 * order of their cells, so a client's share of a row of cells is one copy. What depends on the
 * client, such as an entity that crossed into another cell, a group with handles or for one team,
 * or an event, is a <em>note</em>, which is looked at for each.
 */
final class CellUpdates implements AutoCloseable {
  /** Marks a note as an event of the {@link EventEncoder}. Any other is an id. */
  static final int EVENT = 1 << 30;

  final CellIndex shared;
  final CellIndex notes;

  private final EncodedRows rows;
  private final InterestCells cells;
  private final NativeBytes records = new NativeBytes(1 << 16);
  private final LongList offsets = new LongList(1 << 12);

  /** The shared updates that some who watch their cell may not get. */
  private final LongList restricted = new LongList(1 << 12);

  CellUpdates(EncodedRows rows, InterestCells cells) {
    this.cells = cells;
    this.rows = rows;
    shared = new CellIndex(cells.count);
    notes = new CellIndex(cells.count);
  }

  /** Sorts the tick's entries, and writes its shared updates. */
  void finish(long tick) {
    shared.sort();
    notes.sort();
    records.truncate(0);
    offsets.clear();
    restricted.clear();
    for (int i = 0; i < shared.entries.size(); i++) {
      offsets.accept(records.size());
      int row = rows.withId(shared.number(i));
      if (row != EncodedRows.NONE && rows.tick(row, EncodedRows.UNSHARED) != tick) {
        int groups = rows.changedSince(row, tick - 1) & rows.shape(row).sharedGroups;
        records
            .put(Protocol.head(shared.number(i), Protocol.UPDATE))
            .put(Integer.toUnsignedLong(groups));
        for (; groups != 0; groups &= groups - 1) {
          rows.writeBody(
              records, row, rows.shape(row).groups[Integer.numberOfTrailingZeros(groups)]);
        }
        if (rows.get(row, EncodedRows.HIDDEN_FROM) != 0
            || rows.tick(row, EncodedRows.PLACED) == tick
            || cells.isOutside(rows.get(row, EncodedRows.CELL))) {
          restricted.accept(i);
        }
      }
    }
    offsets.accept(records.size());
  }

  /** Appends a viewer's shared updates of the cells from {@code first} up to {@code end}. */
  void copy(Viewer viewer, int first, int end, NativeBytes out) {
    int from = shared.start(first);
    int to = shared.start(end);
    for (int i = restricted.lowerBound(from); i < restricted.size(); i++) {
      int entry = (int) restricted.get(i);
      if (entry >= to) {
        break;
      }
      int id = shared.number(entry);
      if (!viewer.sees(rows.withId(id)) || !viewer.held.containsKey(id)) {
        copy(from, entry, out);
        from = entry + 1;
      }
    }
    copy(from, to, out);
  }

  private void copy(int from, int to, NativeBytes out) {
    out.append(records, offsets.get(from), offsets.get(to) - offsets.get(from));
  }

  @Override
  public void close() {
    records.close();
  }
}
