package dev.gatun.ecs.access;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.column.Column;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.FieldTable;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.RowMask;
import dev.gatun.ecs.storage.Schema;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One reused chunk, moved over the runs of rows that a query matches. */
public non-sealed class ChunkCursor implements Chunk, ViewSource {

  private final Storage storage;
  private final Schema schema;
  private final @Nullable ColumnSpan[] views;
  private final int[] boundViews;
  private final ColumnMarking marking;
  private final ColumnPrefetch prefetch;
  private final int[] accesses;
  private int boundCount;

  private PageReader state;
  private Permit permit;
  private @Nullable QueryMatch match;

  private boolean writable;

  // The live columns that the permit and the query allow, where that is worked out ahead.
  private FieldTable readColumns = FieldTable.EMPTY;
  private FieldTable writeColumns = FieldTable.EMPTY;

  private @Nullable RowMask mask;

  /**
   * The rows of the current visit, if they are scattered. The chunk is then 0, which has no
   * columns.
   */
  private @Nullable GatheredRows gathered;

  /**
   * Where the handles of another state than the live one are copied to, once they are asked for.
   */
  private @Nullable MemorySegment copiedHandles;

  private boolean hasCopiedHandles;

  private long handles;
  private int chunk;
  private int firstRow;
  private int rows;
  private long visit;

  public ChunkCursor(Storage storage, Permit permit) {
    this.storage = storage;
    this.schema = storage.schema;
    this.state = storage.store.live();
    this.permit = permit;
    views = new ColumnSpan[2 * schema.fieldCount()];
    boundViews = new int[views.length];
    marking = new ColumnMarking(storage);
    prefetch = new ColumnPrefetch(storage);
    accesses = prefetch.accesses;
  }

  /** Chooses the state and the rights for the visits that follow. */
  public final void aim(PageReader state, Permit permit, boolean writable) {
    this.state = state;
    this.permit = permit;
    this.writable = writable;
  }

  /** Visits the matching rows of the query's runs from {@code from} up to {@code to}. */
  public final void visit(QueryMatch match, int from, int to, Consumer<? super Chunk> action) {
    resolve(match);
    int runsBefore = 0;
    for (int i = 0; i < match.tableCount() && runsBefore < to; i++) {
      Table each = match.table(i);
      int size = each.size(state);
      int runRows = Table.runRows(size);
      int runs = Math.ceilDiv(size, runRows);
      for (int run = Math.max(0, from - runsBefore); run < Math.min(runs, to - runsBefore); run++) {
        visitRun(match, each, run * runRows, Math.min(size, (run + 1) * runRows), action);
      }
      runsBefore += runs;
    }
  }

  /** Visits one run of a table. */
  public final void visit(
      QueryMatch match, Table table, int from, int to, Consumer<? super Chunk> action) {
    resolve(match);
    visitRun(match, table, from, to, action);
  }

  /** Visits scattered live rows as one chunk, unless there are none. */
  public final void visit(QueryMatch match, GatheredRows list, Consumer<? super Chunk> action) {
    if (list.size() == 0) {
      return;
    }
    resolve(match);
    gathered = list;
    bindRow(0);
    rows = list.size();
    try {
      action.accept(this);
    } finally {
      unbind();
      list.finish();
      gathered = null;
    }
    permit.requireNoFailure();
  }

  protected final @Nullable GatheredRows gathered() {
    return gathered;
  }

  /** Between visits there are no rows, so the tables need not be taken back. */
  private void resolve(@Nullable QueryMatch match) {
    this.match = match;
    Permit.Rights columns = permit.columnsOf(match);
    boolean isLive = state == storage.store.live();
    readColumns = isLive ? columns.reads() : FieldTable.EMPTY;
    writeColumns = isLive && writable ? columns.writes() : FieldTable.EMPTY;
  }

  /** Visits one run, in as many pieces as cold terms cut it into. */
  protected void visitRun(
      QueryMatch match, Table table, int from, int to, Consumer<? super Chunk> action) {
    if (state == storage.store.live()) {
      prefetch.beforeRun(table, table.location(from), to - from);
    }
    if (!match.hasColdTerms()) {
      visitRows(table, from, to - from, action);
      return;
    }
    int count = to - from;
    RowMask accepted = acceptedRows(match, table, from, count);
    // Marking rows that are left out makes history keep them, which pays only where they are few.
    if (accepted.count(count) >= count - count / 8) {
      marking.beginRun(from % Table.ROWS, count);
    }
    try {
      for (int start = accepted.nextSet(0, count); start < count; ) {
        int end = accepted.nextClear(start, count);
        visitRows(table, from + start, end - start, action);
        start = accepted.nextSet(end, count);
      }
    } finally {
      marking.endRun();
    }
  }

  /** Which rows of a run pass the cold terms. */
  protected RowMask acceptedRows(QueryMatch match, Table table, int from, int rows) {
    if (mask == null) {
      mask = new RowMask();
    }
    match.accept(state, table, from, rows, mask);
    return mask;
  }

  /**
   * Visits single rows from now on, while other threads visit the rows beside them. The caller
   * marks every column that they may write, before any begins.
   */
  protected final void shareColumns(QueryMatch match) {
    resolve(match);
    marking.isDone = true;
  }

  /** Precedes visits of the single rows at these locations. */
  public final void prefetch(int[] locations, int from, int to) {
    prefetch.beforeRows(locations, from, to, readColumns.slots());
  }

  /** Makes this the chunk of one live row, until {@link #unbind}. */
  public final void bindRow(int location) {
    chunk = Directory.chunk(location);
    firstRow = Directory.row(location);
    rows = 1;
    visit++;
  }

  private void visitRows(Table table, int from, int count, Consumer<? super Chunk> action) {
    try {
      bind(table, from, count);
      action.accept(this);
    } finally {
      unbind();
    }
    permit.requireNoFailure();
  }

  /** Visits the rows of a bulk spawn. */
  final void initialize(Table table, int first, int count, Operations.Initializer initializer) {
    resolve(null);
    for (int done = 0; done < count; ) {
      int length = Math.min(count - done, Table.ROWS - (first + done) % Table.ROWS);
      try {
        bind(table, first + done, length);
        initializer.initialize(this, done);
      } finally {
        permit.views.endCall();
        unbind();
      }
      permit.requireNoFailure();
      done += length;
    }
  }

  private void bind(Table table, int tableRow, int count) {

    chunk = table.chunkId(tableRow / Table.ROWS);
    handles = table.handleAddress(tableRow);
    firstRow = tableRow % Table.ROWS;
    rows = count;
    visit++;
    hasCopiedHandles = false;
  }

  /** The bits that a row's field had as the tick or edit began, or 0 if it had none. */
  final long startBits(int row, Field field) {
    PageReader base = storage.store.base();
    FieldSlot slot = schema.slot(field);
    int location = storage.directory.find(base, entity(row));
    return location == 0 || slot.column(Directory.chunk(location)) == 0
        ? 0
        : storage.cells.read(base, entity(row), location, slot, slot.bytes);
  }

  /** Ends the chunk. A NaN that was written to a column is noted as the permit's failure. */
  public final void unbind() {
    while (boundCount > 0) {
      Objects.requireNonNull(views[boundViews[--boundCount]]).unbind();
    }
    rows = 0;
  }

  @Override
  public final int size() {
    if (rows == 0) {
      permit.requireOpen();
      throw new IllegalStateException(
          "A chunk was kept past the call that received it. Use it only there.");
    }
    return rows;
  }

  @Override
  public final void pushRows(int from, long mask) {
    if (mask != 0) {
      checkRow(from + 63 - Long.numberOfLeadingZeros(mask));
      if (gathered == null && storage.directory.startPlaces() == storage.store.live()) {
        storage.store.rowFlags().flag(location(from), mask);
      } else {
        for (long rest = mask; rest != 0; rest &= rest - 1) {
          storage.push(entity(from + Long.numberOfTrailingZeros(rest)));
        }
      }
    }
  }

  /** The directory's location of a row. */
  protected final int location(int row) {
    return gathered == null
        ? Directory.location(chunk, firstRow + checkRow(row))
        : gathered.location(checkRow(row));
  }

  @Override
  public final long entity(int row) {
    accesses[accesses.length - 1]++;
    return state == storage.store.live()
        ? storage.tables.liveHandle(location(row))
        : copiedHandle(checkRow(row));
  }

  private long copiedHandle(int row) {
    if (!hasCopiedHandles || copiedHandles == null) {
      copiedHandles = copy(handles, Long.BYTES, copiedHandles);
      hasCopiedHandles = true;
    }
    return copiedHandles.get(Pages.LONG, Pages.offset(handles) + (long) Long.BYTES * row);
  }

  @Override
  public final boolean has(Component<?> component) {
    ComponentSlot slot = schema.slot(component);
    if (slot.home == ComponentSlot.Home.COLD) {
      throw new IllegalArgumentException(
          component + " is cold, so the rows of a chunk differ. Use has(row, component).");
    }
    return has(0, component);
  }

  @Override
  public final boolean has(int row, Component<?> component) {
    return storage.has(state, entity(row), location(row), schema.slot(component));
  }

  @Override
  public final long bits(int row, Field field) {
    FieldSlot slot = readColumns.find(field);
    if (slot == null || !slot.live.has(chunk)) {
      return checkedBits(row, field);
    }
    accesses[slot.ordinal]++;
    return slot.live.readPart(chunk, field.bytes() * (firstRow + checkRow(row)), field.bytes());
  }

  private long checkedBits(int row, Field field) {
    FieldSlot slot = readable(field);
    if (gathered != null && gathered.has(slot)) {
      return gathered.bits(checkRow(row), slot);
    }
    return storage.cells.read(state, entity(row), location(row), slot, slot.bytes);
  }

  @Override
  public final void setBits(int row, Field field, long bits) {
    if (storage.nans.refuses(field, bits)) {
      NanCheck.requireHeld(field, entity(row), bits(row, field));
    }
    FieldSlot slot = writeColumns.find(field);
    if (slot == null || !slot.live.has(chunk)) {
      checkedSetBits(row, field, bits);
    } else if (marking.isDone) {
      accesses[slot.ordinal]++;
      slot.live.write(
          chunk, field.bytes() * (firstRow + checkRow(row)), field.bytes(), field.checkBits(bits));
    } else {
      accesses[slot.ordinal]++;
      storage.cells.writeLive(location(row), slot, field.bytes(), field.checkBits(bits));
    }
  }

  private void checkedSetBits(int row, Field field, long bits) {
    FieldSlot slot = writable(field);
    if (gathered != null && gathered.has(slot)) {
      if (slot.component.isStatic) {
        storage.cells.requireChangeable(entity(row), slot.component);
      }
      gathered.setBits(checkRow(row), slot, field.checkBits(bits));
      return;
    }
    if (slot.component.home == ComponentSlot.Home.COLD) {
      permit.beforeUntraced();
    }
    storage.cells.write(entity(row), location(row), slot, slot.bytes, field.checkBits(bits));
  }

  @Override
  public final ListView read(int row, ListField field) {
    return items(row, field);
  }

  @Override
  public final Text read(int row, TextField field) {
    return items(row, field).text();
  }

  private ItemList items(int row, Field field) {
    FieldSlot slot = readable(field);
    return permit.lists().read(state, entity(row), slot);
  }

  @Override
  public final ListView.Writable write(int row, ListField field) {
    return writableItems(row, field);
  }

  @Override
  public final Text.Writable write(int row, TextField field) {
    return writableItems(row, field).text();
  }

  private ItemList writableItems(int row, Field field) {
    FieldSlot slot = writable(field);
    permit.beforeUntraced();
    return permit.lists().write(entity(row), slot);
  }

  /** Writes a whole column, whatever its kind. */
  final void fill(FieldSlot slot, long bits) {
    view(slot, true).fill(bits);
  }

  @Override
  public final Column column(Field field) {
    FieldSlot slot = readColumns.find(field);
    return view(slot != null ? slot : readable(field), false).column;
  }

  @Override
  public final Column writableColumn(Field field) {
    FieldSlot slot = writeColumns.find(field);
    return view(slot != null ? slot : writable(field), true).column;
  }

  private ColumnSpan view(FieldSlot slot, boolean write) {
    int index = 2 * slot.ordinal + (write ? 1 : 0);
    ColumnSpan view = views[index];
    if (view == null) {
      view = new ColumnSpan(slot.field, write, this, storage);
      views[index] = view;
    }
    if (!view.isBound()) {
      bindView(view, slot, write);
      boundViews[boundCount++] = index;
    }
    return view;
  }

  private void bindView(ColumnSpan view, FieldSlot slot, boolean write) {
    int count = size();
    int bytes = slot.bytes;
    for (int row = 0; write && slot.component.isStatic && row < count; row++) {
      storage.cells.requireChangeable(entity(row), slot.component);
    }
    if (gathered != null && gathered.has(slot)) {
      view.bind(gathered.take(slot, write), 0, count);
      return;
    }
    long address = columnAddress(slot);
    if (write) {
      marking.beforeWrites(slot, chunk, firstRow, count);
    }
    if (state == storage.store.live()) {
      view.bind(slot.live.slab(chunk), slot.live.offset(chunk) + (long) bytes * firstRow, count);
    } else {
      view.scratch = copy(address, bytes, view.scratch);
      view.bind(view.scratch, Pages.offset(address), count);
    }
  }

  private long columnAddress(FieldSlot slot) {
    long column = slot.column(chunk);
    if (column == 0) {
      throw noColumn(slot.component);
    }
    return column + (long) slot.bytes * firstRow;
  }

  /** Where the live chunk's handles begin in native memory, for native code to read. */
  public final long nativeHandles() {
    Table table = storage.tables.at(location(0));
    return nativeAddress(table.handleAddress(storage.tables.tableRow(location(0))));
  }

  /**
   * Where a live column begins in native memory. Native code writes only rows that were announced.
   */
  public final long nativeColumn(Field field) {
    return nativeAddress(columnAddress(readable(field)));
  }

  /** Announces that native code will write {@code count} rows of a column, from {@code row} on. */
  public final void beforeNativeWrites(Field field, int row, int count) {
    FieldSlot slot = writable(field);
    Objects.checkFromIndexSize(row, count, size());
    storage
        .store
        .base()
        .beforeWrites(columnAddress(slot) + (long) slot.bytes * row, (long) slot.bytes * count);
  }

  private long nativeAddress(long address) {
    PageMap live = storage.store.live();
    return live.slab(address).address() + live.offset(address);
  }

  /** Copies the pages that hold these rows of a column, into {@code scratch} if there is one. */
  private MemorySegment copy(long address, int bytes, @Nullable MemorySegment scratch) {
    MemorySegment target =
        scratch != null ? scratch : storage.store.pool().takeScratch((long) Table.ROWS * bytes);
    int firstPage = Pages.page(address);
    for (int page = firstPage; page <= Pages.page(address + (long) bytes * rows - 1); page++) {
      state.copy(page, target, Pages.address(page - firstPage));
    }
    return target;
  }

  @Override
  public final HeldViews views() {
    return permit.views;
  }

  @Override
  public final long visit() {
    return visit;
  }

  final Permit permit() {
    return permit;
  }

  private FieldSlot readable(Field field) {
    return requireNamed(permit.readable(field));
  }

  private FieldSlot writable(Field field) {
    FieldSlot slot = requireNamed(permit.writable(field));
    if (!writable) {
      throw onlyReads(field);
    }
    return slot;
  }

  private static IllegalStateException onlyReads(Field field) {
    return new IllegalStateException(
        "This chunk only reads, so it cannot write " + field + ". Use writeChunks.");
  }

  private FieldSlot requireNamed(FieldSlot slot) {
    if (match != null && !match.offers(slot.component)) {
      throw new IllegalStateException(
          "The query "
              + match
              + " does not name "
              + slot.component
              + ". Add it to all(...) or optional(...).");
    }
    return slot;
  }

  private int checkRow(int row) {
    if (row < 0 || row >= rows) {
      throw noSuchRow(row, size());
    }
    return row;
  }

  static IndexOutOfBoundsException noSuchRow(int row, int rows) {
    return new IndexOutOfBoundsException(
        "Row " + row + " is outside this chunk of " + rows + " rows. Loop up to size().");
  }

  private static IllegalArgumentException noColumn(ComponentSlot component) {
    return new IllegalArgumentException(
        switch (component.home) {
          case TABLE ->
              "This chunk has no "
                  + component
                  + ". Test has(...) before using an optional component.";
          case COLD, VOLATILE ->
              component
                  + " is kept by entity index, so it has no columns. Use get and set with a row.";
          case SINGLETON, GRID ->
              component + " is a singleton, so it has no columns. Use tick.singletons().";
        });
  }
}
