package dev.gatun.ecs.engine;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.baked.BakedType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.ChangeWatch;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.storage.Tables;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the whole state, as one change that can be undone. The caller has checked that what it
 * loads is a possible state. It gives first the removed components, then the directory and the
 * entities, and last which of those were added and changed.
 */
public final class StateLoader {
  private final Storage storage;

  private final PageStore store;
  private final PageMap live;
  private final LongList items = new LongList();

  private @Nullable Table latestTable;
  private int latestFirstRow;
  private int latestRows;

  /** Empties the world. */
  public StateLoader(Storage storage) {
    this.storage = storage;
    store = storage.store;
    live = store.live();
    MemorySegment zeros = live.slice(Pages.address(PageStore.ZERO_PAGE), Pages.BYTES);
    BitSet presentation = volatilePages();
    for (int page = 0; page < store.pageCount(); page++) {
      MemorySegment memory = live.slice(Pages.address(page), Pages.BYTES);
      if (!presentation.get(page) && memory.mismatch(zeros) >= 0) {
        store.base().beforeWrites(Pages.address(page), Pages.BYTES);
        memory.copyFrom(zeros);
      }
    }
  }

  private BitSet volatilePages() {
    BitSet pages = new BitSet();
    for (int id = 0; id < storage.schema.componentCount(); id++) {
      if (storage.schema.component(id).home == ComponentSlot.Home.VOLATILE) {
        storage.schema.component(id).forEachHashedPage(pages::set);
      }
    }
    return pages;
  }

  /** The world's components, in name order. */
  public List<Component<?>> components() {
    return storage.schema.types;
  }

  /**
   * From now on, this world may write NaN and replace a list twice, as an old recording may have.
   */
  public void beginReplay() {
    storage.playsReplay = true;
  }

  /** Whether these bits of a field are NaN, in this world's number mode. */
  public boolean isNan(Field field, long bits) {
    return storage.nans.covers(field) && NanCheck.isNan(field, bits);
  }

  /** A component as a schema's text would have it. */
  public BakedType baked(Component<?> component) {
    return BakedType.of(storage.schema.slot(component));
  }

  public int width(Component<?> grid) {
    return storage.schema.slot(grid).width;
  }

  public int height(Component<?> grid) {
    return storage.schema.slot(grid).height;
  }

  /** Records a removed component, whose values {@code values} writes to a stand-in entity. */
  public void addRemoved(Component<?> component, long entity, LongConsumer values) {
    ChangeWatch watch = Objects.requireNonNull(storage.schema.slot(component).watch());
    Tables.Shape shape = storage.tables.shape(Archetype.of(component));
    int row = storage.spawn(shape, 1, 0);
    long standIn = live.read(shape.table().handleAddress(row), Long.BYTES);
    values.accept(standIn);
    watch.forgetPending();
    storage.destroy(standIn);
    watch.removed.set(watch.removed.size(live) - 1, entity);
  }

  /** Sets the slots in use, the next handle of each free one, and this tick's spawns so far. */
  public void setDirectory(int slots, int alive, long[] free, long[] spawnsByClient) {
    storage.directory.load(slots, alive, free, spawnsByClient);
  }

  /** Appends a row of zeros for each entity, to the table of exactly these components. */
  public void addRows(
      List<Component<?>> components, long[] entities, LongUnaryOperator networkIdOf) {
    Table table =
        storage.tables.shape(Archetype.of(components.toArray(Component<?>[]::new))).table();
    latestTable = table;
    latestFirstRow = table.append(entities.length);
    latestRows = entities.length;
    for (int i = 0; i < entities.length; i++) {
      store.write(table.handleAddress(latestFirstRow + i), Long.BYTES, entities[i]);
      storage.directory.place(
          entities[i], table.location(latestFirstRow + i), networkIdOf.applyAsLong(entities[i]));
    }
  }

  /** Copies packed values into the rows that were added last. */
  public void setColumn(Field column, MemorySegment source, long offset) {
    Table table = Objects.requireNonNull(latestTable);
    FieldSlot field = storage.schema.slot(column);
    for (int done = 0; done < latestRows; ) {
      int count = Math.min(latestRows - done, Table.ROWS - (latestFirstRow + done) % Table.ROWS);
      long address =
          EntityFields.address(field, table.location(latestFirstRow + done), field.bytes);
      store.base().beforeWrites(address, (long) count * field.bytes);
      MemorySegment.copy(
          source,
          offset + (long) done * field.bytes,
          live.slab(address),
          live.offset(address),
          (long) count * field.bytes);
      done += count;
    }
  }

  /** Gives an entity a component, unless it has it. */
  public void add(long entity, Component<?> type) {
    ComponentSlot component = storage.schema.slot(type);
    if (!storage.has(live, entity, storage.directory.locate(live, entity), component)) {
      storage.toggle(entity, component, true);
    }
  }

  /** Writes a field of an entity or, with {@link Entity#NONE}, of a singleton. */
  public void set(long entity, Field target, long bits) {
    FieldSlot field = storage.schema.slot(target);
    if (entity == Entity.NONE) {
      storage.cells.writeSingleton(field, bits);
    } else {
      storage.cells.write(entity, storage.directory.locate(live, entity), field, field.bytes, bits);
    }
  }

  /** Writes a field of one cell of a grid. Cells are numbered row by row. */
  public void setCell(int cell, Field field, long bits) {
    storage.schema.slot(field).byIndex.update(cell, bits);
  }

  /** A buffer for the fields of the next list's items, to be filled before {@link #setList}. */
  public LongList items() {
    items.clear();
    return items;
  }

  public void setList(long entity, GrowingField list, int size) {
    storage.lists.write(entity, storage.schema.slot(list), 0, size, items, 0);
  }

  public void setChanges(Component<?> component, long[] added, long[] changed) {
    ChangeWatch watch = Objects.requireNonNull(storage.schema.slot(component).watch());
    watch.added.load(added);
    watch.changed.load(changed);
  }

  /** Follows all else. Returns a sentence for each relation whose rule changed the state. */
  public List<String> indexRelations() {
    return storage.relations.rebuild();
  }
}
