package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.asset.AssetLibrary;
import dev.gatun.ecs.cursor.ViewMemory;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One world's state, and the structural changes to it. One thread at a time may make those. */
public final class Storage {
  /** An edit that looks for no changed values, since a load has no base to compare with. */
  private static final ChangeStep REPAIR = new ChangeStep(0, -1, false);

  public final PageStore store;
  public final ListMemory buffers;
  public final ViewMemory views;
  public final Schema schema;
  public final Directory directory;
  public final Tables tables;
  public final LeftOutRows leftOut;
  public final Kernels kernels;
  public final Numbers numbers;
  public final EntityFields cells;
  public final NanCheck nans;
  public final PooledLists lists;
  public final Relations relations;
  public final AssetLibrary assets;

  /** A replay must do whatever its recording did, even what has since come to be refused. */
  public boolean playsReplay;

  private final ChangeWatch[] watches;

  /** The components whose removal takes more than clearing their columns. */
  private final ComponentSlot[] followed;

  /** The fields in tables that do not start as zero. */
  private final FieldSlot[] presetFields;

  private final PageMap live;
  private final ComponentSlot[] coldComponents;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of touchRow.
  private long touched;

  public Storage(
      PageStore store, StoragePlan plan, Kernels kernels, Numbers numbers, AssetLibrary assets) {
    this.assets = assets;
    this.store = store;
    this.kernels = kernels;
    this.numbers = numbers;
    live = store.live();
    views = new ViewMemory(store.budget(), this::entityCount);
    buffers = new ListMemory(store.budget(), this::entityCount);
    schema = new Schema(plan, store);
    directory = new Directory(store, buffers);
    tables = new Tables(schema, store);
    leftOut = new LeftOutRows(store);
    cells = new EntityFields(store, directory);
    nans = new NanCheck(this);
    lists = new PooledLists(store, directory, cells, plan.poolBytes());
    coldComponents = components(slot -> slot.home == ComponentSlot.Home.COLD);
    ComponentSlot[] watched = components(slot -> plan.watched().containsKey(slot.component));
    watches = new ChangeWatch[watched.length];
    for (int i = 0; i < watches.length; i++) {
      watches[i] =
          new ChangeWatch(this, watched[i], plan.watched().getOrDefault(watched[i].component, 0));
      watched[i].watch = watches[i];
    }
    presetFields =
        Stream.of(components(slot -> slot.home == ComponentSlot.Home.TABLE))
            .flatMap(slot -> Stream.of(slot.fields))
            .filter(slot -> slot.field.initialBits() != 0)
            .toArray(FieldSlot[]::new);
    relations = new Relations(this);
    followed =
        components(slot -> slot.watch != null || slot.lists.length > 0 || relations.isIn(slot));
  }

  private ComponentSlot[] components(Predicate<ComponentSlot> wanted) {
    return IntStream.range(0, schema.componentCount())
        .mapToObj(schema::component)
        .filter(wanted)
        .toArray(ComponentSlot[]::new);
  }

  /** Precedes the structural changes of a barrier or an edit. */
  public void beginChanges(ChangeStep step) {
    for (ChangeWatch watch : watches) {
      watch.begin(step);
    }
    relations.begin();
  }

  /** Follows their last write. */
  public void finishChanges(ChangeStep step) {
    lists.requireWithinLimit();
    for (ChangeWatch watch : watches) {
      watch.finish(step);
    }
  }

  /** Flags the row that an entity had as the tick began. A newer one is sent whole anyway. */
  public void push(long entity) {
    int location = directory.findAtStart(entity);
    if (location != 0) {
      store.rowFlags().flag(location, 1);
    }
  }

  /** Whether a live entity at {@code location} has the component. */
  public boolean has(PageReader state, long entity, int location, ComponentSlot component) {
    return switch (component.home) {
      case TABLE -> tables.at(location).has(component.id);
      case COLD ->
          (state == live
                  ? component.side.readLiveByte(Entity.index(entity))
                  : component.side.read(state, Entity.index(entity)))
              != 0;
      case VOLATILE -> true;
      case SINGLETON, GRID -> false;
    };
  }

  /** Spawns entities with consecutive network ids, and returns the first one's row in the table. */
  public int spawn(Tables.Shape shape, int count, long firstNetworkId) {
    if (count > Entity.MAX_ALIVE - directory.count(live)) {
      throw Directory.tooManyEntities();
    }
    Table table = shape.table();
    int first = table.append(count);
    table.catchUpRows(first, first + count);
    int done = 0;
    for (; done < count && directory.hasFreeSlot(); done++) {
      long entity = directory.reuse(table.location(first + done), firstNetworkId + done);
      store.write(table.handleAddress(first + done), Long.BYTES, entity);
    }
    if (done < count) {
      directory.reserve(count - done);
    }
    while (done < count) {
      int row = first + done;
      int length = Math.min(count - done, Table.ROWS - row % Table.ROWS);
      long entity = directory.extend(table.location(row), length, firstNetworkId + done);
      writeAscending(store, table.handleAddress(row), length, entity);
      done += length;
    }
    for (FieldSlot field : presetFields) {
      for (int row = first; table.has(field.component.id) && row < first + count; row++) {
        preset(field, table.location(row));
      }
    }
    for (int i = 0; i < shape.cold().size(); i++) {
      for (int row = first; row < first + count; row++) {
        addCold(Entity.index(live.read(table.handleAddress(row), Long.BYTES)), shape.cold().get(i));
      }
    }
    for (ComponentSlot component : followed) {
      if (component.watch != null
          && (table.has(component.id) || shape.cold().contains(component))) {
        for (int row = first; row < first + count; row++) {
          component.watch.noteAdded(live.read(table.handleAddress(row), Long.BYTES));
        }
      }
    }
    return first;
  }

  private void preset(FieldSlot field, int location) {
    store.write(
        EntityFields.address(field, location, field.bytes), field.bytes, field.field.initialBits());
  }

  private void beforeRemoval(long entity, int location, ComponentSlot component) {
    relations.beforeRemoval(entity, component);
    if (component.watch == null || !component.watch.noteRemoved(entity, location)) {
      for (FieldSlot list : component.lists) {
        lists.release(list, lists.place(live, entity, list));
      }
    }
  }

  public void destroy(long entity) {
    int location = directory.locate(live, entity);
    for (ComponentSlot component : followed) {
      if (has(live, entity, location, component)) {
        beforeRemoval(entity, location, component);
      }
    }
    vacate(location);
    for (ComponentSlot cold : coldComponents) {
      if (cold.side.read(live, Entity.index(entity)) != 0) {
        removeCold(Entity.index(entity), cold);
      }
    }
    directory.free(entity);
  }

  /** Destroys entities of a state that was just loaded, given by their sorted indices. */
  void destroyLoaded(LongList indices) {
    if (indices.size() == 0) {
      return;
    }
    for (ChangeWatch watch : watches) {
      watch.begin(REPAIR);
    }
    for (int i = 0; i < indices.size(); i++) {
      if (directory.locationAt((int) indices.get(i)) != 0) {
        destroy(directory.handleAt((int) indices.get(i)));
      }
    }
    for (ChangeWatch watch : watches) {
      watch.finish(REPAIR);
    }
  }

  /** Adds a component that the entity lacks, or removes one that it has. */
  public void toggle(long entity, ComponentSlot component, boolean present) {
    int from = directory.locate(live, entity);
    if (!present) {
      beforeRemoval(entity, from, component);
    } else if (component.watch != null) {
      component.watch.noteAdded(entity);
    }
    if (component.home != ComponentSlot.Home.COLD) {
      moveToTable(entity, from, tables.at(from).toggle(component.id));
    } else if (present) {
      addCold(Entity.index(entity), component);
    } else {
      removeCold(Entity.index(entity), component);
    }
  }

  private void moveToTable(long entity, int from, Table target) {
    int row = target.append(1);
    int to = target.location(row);
    tables.at(from).catchUp(from, 1);
    store.write(target.handleAddress(row), Long.BYTES, entity);
    for (FieldSlot field : target.fields()) {
      if (field.column(Directory.chunk(from)) != 0) {
        int bytes = field.bytes;
        store.write(
            EntityFields.address(field, to, bytes),
            bytes,
            live.read(EntityFields.address(field, from, bytes), bytes));
      } else if (field.field.initialBits() != 0) {
        preset(field, to);
      }
    }
    leftOut.move(from, to);
    vacate(from);
    directory.move(entity, to);
  }

  /** Fills the hole with the table's last row, so rows stay dense, and zeroes where that was. */
  private void vacate(int hole) {
    Table table = tables.at(hole);
    int lastRow = table.removeLast();
    int last = table.location(lastRow);
    table.catchUp(last, 1);
    touchRow(table, hole);
    long moved =
        moveCell(
            table.handleAddress(lastRow), table.handleAddress(tables.tableRow(hole)), Long.BYTES);
    for (FieldSlot field : table.fields()) {
      int bytes = field.bytes;
      moveCell(
          EntityFields.address(field, last, bytes),
          EntityFields.address(field, hole, bytes),
          bytes);
    }
    leftOut.move(last, hole);
    if (last != hole) {
      directory.move(moved, hole);
    }
  }

  /**
   * Reads a row that is about to be overwritten. Its cache misses overlap here, where the writes,
   * which each note an old value, would wait for them one by one.
   */
  private void touchRow(Table table, int location) {
    long bits = 0;
    for (FieldSlot field : table.fields()) {
      bits |= field.live.read(Directory.chunk(location), field.bytes * Directory.row(location), 1);
    }
    touched = bits;
  }

  private long moveCell(long from, long to, int bytes) {
    long bits = live.read(from, bytes);
    store.write(to, bytes, bits);
    store.write(from, bytes, 0);
    return bits;
  }

  private void addCold(int index, ComponentSlot component) {
    // Memory is taken now, on one thread, because chunk systems write these fields in parallel.
    for (FieldSlot field : component.fields) {
      field.byIndex.reserve(index);
      if (field.field.initialBits() != 0) {
        field.byIndex.write(index, field.field.initialBits());
      }
    }
    component.side.write(index, 1);
  }

  private void removeCold(int index, ComponentSlot component) {
    for (FieldSlot field : component.fields) {
      field.byIndex.write(index, 0);
    }
    component.side.write(index, 0);
  }

  /** Writes and marks consecutive longs, in memory that is contiguous. */
  static void writeAscending(PageStore store, long address, int count, long first) {
    store.base().beforeWrites(address, (long) count * Long.BYTES);
    MemorySegment slab = store.live().slab(address);
    long offset = store.live().offset(address);
    for (int i = 0; i < count; i++) {
      slab.set(Pages.LONG, offset + 8L * i, first + i);
    }
  }

  private int entityCount() {
    return directory.count(store.live());
  }
}
