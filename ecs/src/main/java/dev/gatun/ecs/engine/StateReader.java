package dev.gatun.ecs.engine;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.LiveColumn;
import dev.gatun.ecs.storage.PooledLists;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.page.BlockPool;
import dev.gatun.memory.page.CachedPages;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reads the state that a view shows, in place and with no check of rights. Use it between ticks.
 *
 * <p>A table is named by its number, and a row by its <em>location</em>: its chunk's number times
 * {@link #CHUNK_ROWS}, plus its place in that chunk. Location 0 is no row. Where a column is named
 * by its field, null stands for the column of the handles.
 */
@SuppressWarnings("ReferenceEquality")
public final class StateReader {
  public static final int CHUNK_ROWS = Table.ROWS;

  final Storage storage;
  final PageReader pages;

  private final StateView view;
  private final PageMap live;
  private @Nullable MemorySegment scratch;

  public StateReader(WorldView view) {
    this((StateView) view, ((StateView) view).pages());
  }

  StateReader(StateView view, PageReader pages) {
    this.view = view;
    this.pages = pages;
    storage = view.storage();
    live = storage.store.live();
  }

  /** A reader of other pages of the same world. */
  StateReader over(PageReader other) {
    return new StateReader(view, other);
  }

  public static int chunk(int location) {
    return Directory.chunk(location);
  }

  public static int row(int location) {
    return Directory.row(location);
  }

  /** Refuses a world that is closed or in mid-tick. No other method here does. */
  public void requireOpen() {
    view.storage();
  }

  public Numbers numbers() {
    return storage.numbers;
  }

  public Kernels kernels() {
    return storage.kernels;
  }

  /** Whether the world has the component. */
  public boolean knows(Component<?> component) {
    return storage.schema.types.contains(component);
  }

  /** Whether the field's values lie in the columns of tables. Refuses one that the world lacks. */
  public boolean isInTables(Field field) {
    return storage.schema.slot(field).component.home == ComponentSlot.Home.TABLE;
  }

  public MatchedTables match(Query query) {
    return new MatchedTables(this, storage.tables.match(query));
  }

  public int rows(int table) {
    return storage.tables.table(table).size(pages);
  }

  public int location(int table, int row) {
    return storage.tables.table(table).location(row);
  }

  public int tableAt(int location) {
    return storage.tables.at(location).id;
  }

  /** Whether a prediction area may ever leave out rows of a table. */
  public boolean mayLeaveOut(int table) {
    return storage.leftOut.isAllowed(storage.tables.table(table));
  }

  /** Whether a row lies outside every prediction area, in a state that a partial tick made. */
  public boolean isLeftOut(int location) {
    return storage.leftOut.has(pages, location);
  }

  /** The same for the 64 rows among which a location is, with a bit for each. */
  public long leftOutWord(int location) {
    return storage.leftOut.word(pages, location);
  }

  /** An entity's location, or 0 if it is not alive. */
  public int locate(long entity) {
    return storage.directory.find(pages, entity);
  }

  /** The entity in a row that is or lately was in use, or {@link Entity#NONE}. */
  public long entityAt(int location) {
    return pages == live
        ? storage.tables.liveHandle(location)
        : pages.read(address(null, location), Long.BYTES);
  }

  /** The handle that has this index, which must be in use. */
  public long entityWithIndex(int index) {
    return storage.directory.handleAt(pages, index);
  }

  public long networkId(long entity) {
    return storage.directory.networkId(pages, entity);
  }

  public boolean has(long entity, int location, Component<?> component) {
    return storage.has(pages, entity, location, storage.schema.slot(component));
  }

  /** Whether {@link #bits} can read the field. For a singleton's it always can. */
  public boolean has(long entity, int location, Field field) {
    ComponentSlot component = storage.schema.slot(field).component;
    return component.home == ComponentSlot.Home.SINGLETON
        || storage.has(pages, entity, location, component);
  }

  /**
   * A field of an entity or a singleton. A volatile one has no past, so it is read as it is now.
   */
  public long bits(long entity, int location, Field field) {
    FieldSlot slot = storage.schema.slot(field);
    return switch (slot.component.home) {
      case SINGLETON -> storage.cells.readSingleton(pages, slot);
      case VOLATILE -> storage.cells.read(live, entity, location, slot, slot.bytes);
      default -> storage.cells.read(pages, entity, location, slot, slot.bytes);
    };
  }

  /** What stands for an entity's list or text in {@link #size} and {@link #item}. */
  public long list(long entity, GrowingField field) {
    return storage.lists.place(pages, entity, storage.schema.slot(field));
  }

  public static int size(long list) {
    return PooledLists.size(list);
  }

  /** Field number {@code part} of one item. */
  public long item(GrowingField field, long list, int index, int part) {
    return storage.lists.item(pages, storage.schema.slot(field), list, index, part);
  }

  /**
   * Aims {@code slice} at rows of one chunk, to be read until the world or its history changes.
   * Returns false if the chunk has no such column, or the rows lie nowhere in one piece.
   */
  public boolean lend(@Nullable Field field, int location, int rows, ColumnSlice slice) {
    int bytes = bytes(field);
    if (pages == live) {
      LiveColumn column =
          field == null ? storage.tables.liveHandles : storage.schema.slot(field).live;
      if (!column.has(chunk(location))) {
        return false;
      }
      slice.memory = column.slab(chunk(location));
      slice.at = column.offset(chunk(location)) + (long) bytes * row(location);
      return true;
    }
    long address = address(field, location);
    int block =
        Pages.offset(address) + bytes * rows <= Pages.BYTES && pages instanceof CachedPages retained
            ? retained.wholeBlock(Pages.page(address))
            : -1;
    if (block >= 0) {
      slice.memory = storage.store.pool().slab(block);
      slice.at = BlockPool.offset(block) + Pages.offset(address);
    }
    return block >= 0;
  }

  /** Copies rows of one chunk to where {@code target} is aimed. */
  public void copy(@Nullable Field field, int location, int rows, ColumnSlice target) {
    copy(address(field, location), (long) bytes(field) * rows, target.memory, target.at);
  }

  void copy(long address, long bytes, MemorySegment target, long offset) {
    for (long done = 0, length; done < bytes; done += length) {
      long from = address + done;
      int page = Pages.page(from);
      int start = Pages.offset(from);
      length = Math.min(bytes - done, Pages.BYTES - start);
      if (pages == live || (pages instanceof CachedPages retained && retained.matchesLive(page))) {
        MemorySegment.copy(live.slab(from), live.offset(from), target, offset + done, length);
      } else if (length == Pages.BYTES) {
        pages.copy(page, target, offset + done);
      } else {
        scratch = scratch != null ? scratch : MemorySegment.ofArray(new byte[Pages.BYTES]);
        pages.copy(page, scratch, 0);
        MemorySegment.copy(scratch, start, target, offset + done, length);
      }
    }
  }

  /** The width of a column's values. */
  public static int bytes(@Nullable Field field) {
    return field == null ? Long.BYTES : field.bytes();
  }

  private long address(@Nullable Field field, int location) {
    return field == null
        ? storage.tables.at(location).handleAddress(storage.tables.tableRow(location))
        : EntityFields.address(storage.schema.slot(field), location, field.bytes());
  }
}
