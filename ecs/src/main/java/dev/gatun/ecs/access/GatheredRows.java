package dev.gatun.ecs.access;

import dev.gatun.ecs.area.AreaRows;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.Base;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Scattered live rows of one table, shown to a system as one chunk. A column that it takes is
 * copied together, so that kernels run at full speed, and what it changed there is copied back. All
 * other fields are read and written in place.
 */
public final class GatheredRows {
  public static final int MAX_ROWS = 2 * Table.SHORT_RUN_ROWS;

  /** Keeping one word in history, and restoring it, costs about as much as copying this much. */
  private static final int COPIED_BYTES_PER_ROW = 256;

  /** In ascending order. */
  private final int[] locations = new int[MAX_ROWS];

  /** After a 0, where the rows of each of the table's chunks end. */
  private final int[] chunkEnds = new int[MAX_ROWS + 1];

  private final Storage storage;

  // By field ordinal.
  private final @Nullable MemorySegment[] buffers;
  private final @Nullable MemorySegment[] taken;
  private final boolean[] written;

  private final int[] takenOrdinals;
  private int takenCount;
  private int chunks;
  private int size;

  public GatheredRows(Storage storage) {
    this.storage = storage;
    buffers = new MemorySegment[storage.schema.fieldCount()];
    taken = new MemorySegment[buffers.length];
    written = new boolean[buffers.length];
    takenOrdinals = new int[buffers.length];
  }

  /** Takes the predicted rows from number {@code from} up to {@code to} that a query accepts. */
  public void list(AreaRows rows, QueryMatch match, Table table, int from, int to) {
    size = rows.copy(match, storage.store.live(), table, from, to, locations, 0);
    int count = 0;
    for (int row = 0, chunk = 0; row < size; row++) {
      int previous = chunk;
      chunk = Directory.chunk(locations[row]);
      // No row lies in chunk 0, so the first row counts as a change too.
      count += Integer.signum(chunk ^ previous);
      chunkEnds[count] = row + 1;
    }
    chunks = count;
  }

  public int size() {
    return size;
  }

  public int location(int row) {
    return locations[row];
  }

  /** The row at a location, or a negative number. */
  public int row(int location) {
    return Arrays.binarySearch(locations, 0, size, location);
  }

  /** Whether the table has a column of this field. */
  boolean has(FieldSlot field) {
    return field.live.has(Directory.chunk(locations[0]));
  }

  long bits(int row, FieldSlot field) {
    MemorySegment column = taken[field.ordinal];
    return column == null
        ? EntityFields.readLive(locations[row], field, field.bytes)
        : Pages.read(column, (long) field.bytes * row, field.bytes);
  }

  void setBits(int row, FieldSlot field, long bits) {
    MemorySegment column = taken[field.ordinal];
    if (column == null) {
      storage.cells.writeLive(locations[row], field, field.bytes, bits);
    } else {
      written[field.ordinal] = true;
      Pages.write(column, (long) field.bytes * row, field.bytes, bits);
    }
  }

  /** The field's values, packed. Readers and writers share one copy. */
  MemorySegment take(FieldSlot field, boolean write) {
    written[field.ordinal] |= write;
    MemorySegment column = buffers[field.ordinal];
    if (column == null) {
      column = storage.store.pool().takeScratch((long) MAX_ROWS * field.bytes);
      buffers[field.ordinal] = column;
    }
    if (taken[field.ordinal] == null) {
      taken[field.ordinal] = column;
      takenOrdinals[takenCount++] = field.ordinal;
      for (int i = 0; i < chunks; i++) {
        gather(field, chunkEnds[i], chunkEnds[i + 1], column);
      }
    }
    return column;
  }

  /** Nearly every row misses the cache, and the shorter this loop, the more misses overlap. */
  private void gather(FieldSlot field, int from, int to, MemorySegment column) {
    int chunk = Directory.chunk(locations[from]);
    MemorySegment slab = field.live.slab(chunk);
    long start = field.live.offset(chunk);
    for (int row = from, bytes = field.bytes; row < to; row++) {
      long bits = Pages.read(slab, start + (long) bytes * Directory.row(locations[row]), bytes);
      Pages.write(column, (long) bytes * row, bytes, bits);
    }
  }

  /** Writes the changed values back. */
  void finish() {
    while (takenCount > 0) {
      int ordinal = takenOrdinals[--takenCount];
      MemorySegment column = taken[ordinal];
      for (int i = 0; written[ordinal] && column != null && i < chunks; i++) {
        scatter(storage.schema.field(ordinal), chunkEnds[i], chunkEnds[i + 1], column);
      }
      taken[ordinal] = null;
      written[ordinal] = false;
    }
  }

  private void scatter(FieldSlot field, int from, int to, MemorySegment column) {
    int chunk = Directory.chunk(locations[from]);
    MemorySegment slab = field.live.slab(chunk);
    long start = field.live.offset(chunk);
    long address = field.column(chunk);
    Base base = storage.store.base();
    int bytes = field.bytes;
    long span = (long) bytes * (locations[to - 1] - locations[from] + 1);
    boolean isDense = span >= Pages.BYTES && span <= (long) COPIED_BYTES_PER_ROW * (to - from);
    if (isDense) {
      base.beforeWrites(address + (long) bytes * Directory.row(locations[from]), span);
    }
    for (int row = from; row < to; row++) {
      long bits = Pages.read(column, (long) bytes * row, bytes);
      long offset = (long) bytes * Directory.row(locations[row]);
      if (isDense) {
        Pages.write(slab, start + offset, bytes, bits);
      } else if (bits != Pages.read(slab, start + offset, bytes)) {
        base.beforeWrite(address + offset, bytes, slab, start + offset);
        Pages.write(slab, start + offset, bytes, bits);
      }
    }
  }
}
