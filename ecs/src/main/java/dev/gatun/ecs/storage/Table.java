package dev.gatun.ecs.storage;

import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.BlockPool;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one archetype, packed densely in chunks. A table and its chunks keep their numbers
 * for good, even if only a mispredicted tick needed them; an empty one leaves no trace in the
 * state.
 *
 * <p>A chunk has as many rows as a page has bytes, so a column takes as many pages as its values
 * have bytes. Chunks that are allocated together are laid out column by column, so a field is
 * contiguous across them: a kernel streams through memory, and capturing a changed field is one
 * copy.
 */
public final class Table {
  public static final int ROW_BITS = Pages.SHIFT;
  public static final int ROWS = 1 << ROW_BITS;

  public static final int SHORT_RUN_ROWS = 1024;
  private static final int LONG_RUNS_FROM_ROWS = 8 * ROWS;

  /** The rows of a small table, which has memory for only the first page of each column. */
  private static final int SMALL_ROWS = Pages.BYTES / Long.BYTES;

  /** Chunks that were allocated together, and give their memory back together. */
  private record Extent(int firstChunk, int chunks, int firstPage, int pages) {}

  public final int id;
  final int[] componentIds;

  private final Tables tables;
  private final PageStore store;
  private final BitSet components = new BitSet();
  private final FieldSlot[] fields;

  /** The handles, and then each field. */
  private final TableColumn[] columns;

  private final int chunkPages;
  private final long key;
  private final String name;
  private final List<Extent> extents = new ArrayList<>();
  private final @Nullable Table[] toggled;
  private int attachedExtents;
  private int attachedChunks;

  /** The rows that have memory. */
  private long capacity;

  private int[] chunkIds = new int[0];
  private long[] handleColumns = new long[0];

  Table(int id, int[] componentIds, Schema schema, Tables tables, PageStore store) {
    this.id = id;
    this.componentIds = componentIds;
    this.tables = tables;
    this.store = store;
    List<FieldSlot> all = new ArrayList<>();
    long names = SplitMix.key(1, "table");
    for (int componentId : componentIds) {
      components.set(componentId);
      all.addAll(List.of(schema.component(componentId).fields));
      names = SplitMix.key(names, schema.component(componentId).key);
    }
    key = names;
    name =
        IntStream.of(componentIds)
            .mapToObj(each -> schema.component(each).component)
            .toList()
            .toString();
    fields = all.toArray(FieldSlot[]::new);
    columns =
        Stream.concat(
                Stream.of(new TableColumn(this, null)),
                all.stream().map(field -> new TableColumn(this, field)))
            .toArray(TableColumn[]::new);
    chunkPages = Stream.of(columns).mapToInt(column -> column.bytes).sum();
    toggled = new Table[schema.componentCount()];
  }

  /**
   * The most rows that a system gets at once from a table of this size. Whole chunks make the cost
   * of each call negligible; shorter runs let a small table be shared between threads.
   */
  public static int runRows(int size) {
    return size < LONG_RUNS_FROM_ROWS ? SHORT_RUN_ROWS : ROWS;
  }

  public boolean has(int componentId) {
    return components.get(componentId);
  }

  public int size(PageReader state) {
    return (int) tables.sizes.read(state, id);
  }

  /** The world-wide number of this table's chunk number {@code ordinal}. */
  public int chunkId(int ordinal) {
    return chunkIds[ordinal];
  }

  public long handleColumn(int ordinal) {
    return handleColumns[ordinal];
  }

  public long handleAddress(int row) {
    return handleColumns[row >>> ROW_BITS] + (long) Long.BYTES * (row & (ROWS - 1));
  }

  public int location(int row) {
    return Directory.location(chunkIds[row >>> ROW_BITS], row & (ROWS - 1));
  }

  public FieldSlot[] fields() {
    return fields;
  }

  /** Precedes live access to rows of one chunk, whose pages a rerun may have left behind. */
  public void catchUp(int location, int rows) {
    for (int i = 0; !store.lagging().isEmpty() && i < fields.length; i++) {
      long first = EntityFields.address(fields[i], location, fields[i].bytes);
      int last = Pages.page(first + (long) fields[i].bytes * rows - 1);
      for (int page = Pages.page(first); page <= last; page++) {
        store.lagging().catchUp(page);
      }
    }
  }

  /** The same for the table's rows from {@code from} up to {@code to}. */
  public void catchUpRows(int from, int to) {
    for (int row = from; row < to && !store.lagging().isEmpty(); row = (row | (ROWS - 1)) + 1) {
      catchUp(location(row), Math.min(to - row, ROWS - row % ROWS));
    }
  }

  /** The table with the component added if this lacks it, and removed otherwise. */
  Table toggle(int componentId) {
    Table other = toggled[componentId];
    if (other == null) {
      BitSet changed = (BitSet) components.clone();
      changed.flip(componentId);
      other = tables.of(changed);
      toggled[componentId] = other;
    }
    return other;
  }

  /** Adds rows of zeros, and returns the first. */
  public int append(int count) {
    int first = size(store.live());
    if (first + count > capacity) {
      grow(first + count);
    }
    tables.sizes.write(id, (long) first + count);
    return first;
  }

  private void grow(int rows) {
    while (capacity < rows) {
      if (attachedExtents == extents.size()) {
        addExtent(Math.ceilDiv(rows, ROWS) - attachedChunks);
      }
      Extent extent = extents.get(attachedExtents);
      if (rows <= SMALL_ROWS) {
        store.attach(Pages.page(handleColumns[0]), 1);
        for (FieldSlot field : fields) {
          store.attach(Pages.page(field.column(chunkIds[0])), 1);
        }
        capacity = SMALL_ROWS;
      } else {
        store.attach(extent.firstPage(), extent.pages());
        attachedExtents++;
        attachedChunks += extent.chunks();
        capacity = (long) attachedChunks * ROWS;
      }
      for (int chunk = extent.firstChunk();
          chunk < extent.firstChunk() + extent.chunks();
          chunk++) {
        tables.liveHandles.set(chunkIds[chunk], store.live(), handleColumns[chunk]);
        for (FieldSlot field : fields) {
          field.live.set(chunkIds[chunk], store.live(), field.column(chunkIds[chunk]));
        }
      }
    }
  }

  /** Forgets the last row, which the caller leaves as zeros, and returns its number. */
  int removeLast() {
    int last = size(store.live()) - 1;
    tables.sizes.write(id, last);
    return last;
  }

  /** Frees trailing chunks that are empty and have not changed after {@code revision}. */
  void trim(long revision) {
    while (capacity > 0) {
      Extent extent = extents.get(Math.max(0, attachedExtents - 1));
      if (size(store.live()) > (long) extent.firstChunk() * ROWS) {
        return;
      }
      int changed = store.revisions().nextChangedSince(revision, extent.firstPage());
      if (changed >= 0 && changed < extent.firstPage() + extent.pages()) {
        return;
      }
      store.detach(extent.firstPage(), extent.pages());
      attachedExtents = Math.max(0, attachedExtents - 1);
      attachedChunks = extent.firstChunk();
      capacity = (long) attachedChunks * ROWS;
    }
  }

  private void addExtent(int neededChunks) {
    int mostChunks = BlockPool.MAX_RUN_BLOCKS / chunkPages;
    if (mostChunks == 0) {
      throw new IllegalArgumentException(
          "One entity holds at most 63 KiB of fields. Spread its components over several.");
    }
    // Growing by a sixteenth keeps fields contiguous, at a small cost in spare rows.
    int chunks = Math.min(Math.max(neededChunks, attachedChunks / 16), mostChunks);
    tables.requireRoomForChunks(chunks);
    int firstPage = store.addDetachedPages(chunks * chunkPages);
    chunkIds = Arrays.copyOf(chunkIds, attachedChunks + chunks);
    handleColumns = Arrays.copyOf(handleColumns, attachedChunks + chunks);
    for (int chunk = 0; chunk < chunks; chunk++) {
      int ordinal = attachedChunks + chunk;
      chunkIds[ordinal] = tables.addChunk(this, ordinal);
      int pagesBefore = 0;
      for (TableColumn column : columns) {
        long address = Pages.address(firstPage + pagesBefore * chunks + chunk * column.bytes);
        if (column.field == null) {
          handleColumns[ordinal] = address;
        }
        column.own(
            store, address, chunkIds[ordinal], key, (long) ordinal * chunkPages + pagesBefore);
        pagesBefore += column.bytes;
      }
    }
    extents.add(new Extent(attachedChunks, chunks, firstPage, chunks * chunkPages));
  }

  @Override
  public String toString() {
    return name;
  }
}
