package dev.gatun.ecs.spatial;

import dev.gatun.ecs.area.AreaRows;
import dev.gatun.ecs.area.PredictedEntities;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.RowMask;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.storage.Tables;
import dev.gatun.ecs.worker.WorkerPool;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/** Copies a grid's members out of their tables, in the order of its query. */
final class MemberReader {
  /** So that no block of any column crosses a page. */
  private static final int BLOCK_ROWS = Pages.BYTES / Long.BYTES;

  /** In place of a location: the block is all the predicted rows of a table. */
  private static final int PICKED = 0;

  final Members listed;

  /** The number of members. */
  int count;

  /** Whether the list lacks members that a partial tick left out, and so serves no other tick. */
  boolean leftOutAny;

  private final GridLayout layout;
  private final Storage storage;
  private final PredictedEntities predicted;
  private final QueryMatch match;
  private final boolean isLive;
  private final PageMap pages;
  private final IntConsumer readColumn = this::readColumn;
  private final RowMask accepted = new RowMask();

  /**
   * For each block of members: the members before it in the high half. The low half has the
   * location of adjacent rows, or is {@link #PICKED}.
   */
  private final LongList blocks;

  /** By member of a block that is picked: its location. */
  private int[] picked = new int[0];

  MemberReader(
      GridLayout layout,
      Storage storage,
      PredictedEntities predicted,
      QueryMatch match,
      boolean isLive) {
    this.predicted = predicted;
    this.layout = layout;
    this.storage = storage;
    this.match = match;
    this.isLive = isLive;
    pages = isLive ? storage.store.live() : storage.store.base().pinned();
    blocks = storage.buffers.newList();
    listed = new Members(layout);
  }

  /** Lists the members as they are now. The caller has begun a job. */
  void list(WorkerPool workers) {
    findBlocks();
    listed.fit(count, this);
    if (count >= CellTable.MEMBERS_PER_PART) {
      workers.runParts(layout.columns, readColumn);
    } else {
      for (int column = 0; column < layout.columns; column++) {
        readColumn(column);
      }
    }
  }

  /** As {@link Members#fit}, but a partial tick keeps the room that whole ones need. */
  int[] fit(int[] array, int length) {
    return predicted.isPartial && array.length >= length
        ? array
        : Members.fit(array, length, storage.store.budget());
  }

  /** The pages that say which rows are members. A barrier in mid-tick moves the live rows. */
  PageReader places() {
    return isLive ? storage.store.live() : storage.directory.startPlaces();
  }

  /** The handle of the member at a location. */
  long handle(int location) {
    PageReader places = places();
    Tables tables = storage.tables;
    return places == storage.store.live()
        ? tables.liveHandle(location)
        : places.read(tables.at(location).handleAddress(tables.tableRow(location)), Long.BYTES);
  }

  /** Whether the running tick leaves out any of a table's rows. */
  boolean leavesOutSome(Table table) {
    return predicted.rows(places()).culls(table);
  }

  private void findBlocks() {
    PageReader places = places();
    blocks.clear();
    count = 0;
    leftOutAny = false;
    for (int i = 0; i < match.tableCount(); i++) {
      Table table = match.table(i);
      if (leavesOutSome(table)) {
        leftOutAny = true;
        addPredicted(table, places);
      } else {
        addAll(table, places);
      }
    }
  }

  private void addAll(Table table, PageReader places) {
    for (int first = 0, size = table.size(places); first < size; first += BLOCK_ROWS) {
      int rows = Math.min(BLOCK_ROWS, size - first);
      match.accept(places, table, first, rows, accepted);
      for (int start = accepted.nextSet(0, rows); start < rows; ) {
        int end = accepted.nextClear(start, rows);
        blocks.accept((long) count << 32 | table.location(first + start));
        count += end - start;
        start = accepted.nextSet(end, rows);
      }
    }
  }

  private void addPredicted(Table table, PageReader places) {
    AreaRows rows = predicted.rows(places);
    picked = fit(picked, count + rows.end(table) - rows.first(table));
    blocks.accept((long) count << 32 | PICKED);
    count = rows.copy(match, places, table, rows.first(table), rows.end(table), picked, count);
  }

  private void readColumn(int column) {
    int[] target = listed.columns[column];
    for (int block = 0; block < blocks.size(); block++) {
      int first = (int) (blocks.get(block) >>> 32);
      int end = block + 1 == blocks.size() ? count : (int) (blocks.get(block + 1) >>> 32);
      int location = (int) blocks.get(block);
      if (location == PICKED) {
        readPicked(column, target, first, end);
      } else {
        readBlock(column, location, target, first, end);
      }
    }
  }

  private void readBlock(int column, int location, int[] target, int first, int end) {
    if (column == GridLayout.LOCATION) {
      for (int i = first, offset = location - first; i < end; i++) {
        target[i] = offset + i;
      }
      return;
    }
    FieldSlot field = layout.field(column);
    long address = EntityFields.address(field, location, field.bytes);
    MemorySegment slab = pages.slab(address);
    long start = pages.offset(address);
    boolean converts = !layout.isFloat && column < GridLayout.FIRST_AXIS + layout.dimensions;
    if (field.bytes == Integer.BYTES) {
      MemorySegment.copy(slab, Pages.INT, start, target, first, end - first);
    } else if (field.bytes == 1) {
      readBytes(slab, start, target, first, end - first);
    } else {
      int shift = converts ? 0 : Integer.SIZE * (column - layout.column(field));
      for (int i = first; i < end; i++) {
        long bits = Pages.read(slab, start + (long) field.bytes * (i - first), field.bytes);
        target[i] = converts ? Float.floatToRawIntBits((float) bits) : (int) (bits >> shift);
      }
      return;
    }
    for (int i = first; converts && i < end; i++) {
      target[i] = Float.floatToRawIntBits((float) target[i]);
    }
  }

  /**
   * Nearly every row misses the cache. A loop for each page would keep the misses from overlapping.
   */
  private void readPicked(int column, int[] target, int first, int end) {
    if (column == GridLayout.LOCATION) {
      System.arraycopy(picked, first, target, first, end - first);
      return;
    }
    FieldSlot field = layout.field(column);
    boolean converts = !layout.isFloat && column < GridLayout.FIRST_AXIS + layout.dimensions;
    int shift = converts ? 0 : Integer.SIZE * (column - layout.column(field));
    for (int i = first, bytes = field.bytes; i < end; i++) {
      long bits = pages.read(EntityFields.address(field, picked[i], bytes), bytes);
      target[i] = converts ? Float.floatToRawIntBits((float) bits) : (int) (bits >> shift);
    }
  }

  private static void readBytes(
      MemorySegment slab, long start, int[] target, int first, int count) {
    for (int i = 0; i < count; i++) {
      target[first + i] = slab.get(Pages.BYTE, start + i);
    }
  }
}
