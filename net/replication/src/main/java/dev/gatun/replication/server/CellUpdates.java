package dev.gatun.replication.server;

import com.carrotsearch.hppc.IntHashSet;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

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

  private static final int LEAST_ENTRIES_OF_PART = 128;
  private static final int ROWS_READ_AHEAD = 32;

  final CellIndex shared;
  final CellIndex notes;

  /** The ids whose hiding the tick changed. */
  final IntHashSet hidingChanged = new IntHashSet();

  /** The players of whom an observer came, went, changed team or moved far enough in the tick. */
  final BitSet observersChanged = new BitSet();

  /** One thread's share of the shared updates, laid out as all of them are. */
  private static final class Part {
    final NativeBytes records = new NativeBytes(1 << 16);
    final LongList offsets = new LongList(1 << 12);

    /** The entries that some who watch their cell may not get. */
    final LongList restricted = new LongList(1 << 12);

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads ahead.
    int rowsRead;
  }

  private final EncodedRows rows;
  private final InterestCells cells;
  private final EngineWorld threads;
  private final List<Part> parts;
  private final IntConsumer writePart = this::writePart;

  /** The first part, to which the others are added. */
  private final Part all;

  private int partsInUse;
  private long tick;

  CellUpdates(EncodedRows rows, InterestCells cells, EngineWorld threads) {
    this.rows = rows;
    this.cells = cells;
    this.threads = threads;
    shared = new CellIndex(cells.count);
    notes = new CellIndex(cells.count);
    parts = Stream.generate(Part::new).limit(threads.threads()).toList();
    all = parts.getFirst();
  }

  void clear() {
    shared.entries.clear();
    notes.entries.clear();
    observersChanged.clear();
    if (!hidingChanged.isEmpty()) {
      hidingChanged.clear();
    }
  }

  /** Indexes the tick's entries, and writes its shared updates. */
  void finish(long tick) {
    this.tick = tick;
    shared.index();
    notes.index();
    partsInUse = Math.clamp(shared.entries.size() / LEAST_ENTRIES_OF_PART, 1, parts.size());
    threads.parallelFor(partsInUse, writePart);
    for (int number = 1; number < partsInUse; number++) {
      Part part = parts.get(number);
      for (int i = 0; i < part.offsets.size(); i++) {
        all.offsets.accept(all.records.size() + part.offsets.get(i));
      }
      all.records.append(part.records, 0, part.records.size());
      all.restricted.addRange(part.restricted, 0, part.restricted.size());
    }
    all.offsets.accept(all.records.size());
  }

  private void writePart(int number) {
    Part part = parts.get(number);
    part.records.truncate(0);
    part.offsets.clear();
    part.restricted.clear();
    long size = shared.entries.size();
    int end = (int) (size * (number + 1) / partsInUse);
    for (int first = (int) (size * number / partsInUse); first < end; first += ROWS_READ_AHEAD) {
      int stop = Math.min(end, first + ROWS_READ_AHEAD);
      // The rows' cache misses overlap here, where the writing would wait for them one by one.
      for (int entry = first; entry < stop; entry++) {
        part.rowsRead += rows.touch(rows.withId(shared.number(entry)));
      }
      for (int entry = first; entry < stop; entry++) {
        write(part, entry);
      }
    }
  }

  private void write(Part part, int entry) {
    part.offsets.accept(part.records.size());
    int id = shared.number(entry);
    int row = rows.withId(id);
    if (rows.tick(row, EncodedRows.UNSHARED) == tick) {
      return;
    }
    RowShape shape = rows.shape(row);
    int groups = rows.changedSince(row, tick - 1) & shape.sharedGroups;
    part.records.put(Protocol.head(id, Protocol.UPDATE)).put(Integer.toUnsignedLong(groups));
    for (; groups != 0; groups &= groups - 1) {
      rows.writeBody(part.records, row, shape.groups[Integer.numberOfTrailingZeros(groups)]);
    }
    if (rows.get(row, EncodedRows.HIDDEN_FROM) != 0
        || cells.isOutside(rows.get(row, EncodedRows.CELL))
        || (!hidingChanged.isEmpty() && hidingChanged.contains(id))) {
      part.restricted.accept(entry);
    }
  }

  /** Appends a viewer's shared updates of the cells from {@code first} up to {@code end}. */
  void copy(Viewer viewer, int first, int end, NativeBytes out) {
    int from = shared.start(first);
    int to = shared.start(end);
    LongList restricted = all.restricted;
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
    long start = all.offsets.get(from);
    out.append(all.records, start, all.offsets.get(to) - start);
  }

  @Override
  public void close() {
    parts.forEach(part -> part.records.close());
  }
}
