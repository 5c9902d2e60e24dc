package dev.gatun.ecs.access;

import dev.gatun.ecs.Assets;
import dev.gatun.ecs.Changes;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.storage.ChangeWatch;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.Base;
import dev.gatun.memory.page.PageReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one state: the live one, the one that the tick began with, or a retained one. */
public non-sealed class StateView implements WorldView, ViewSource {
  final Storage storage;
  final Permit permit;
  final QueryStack queries;
  final PageReader state;
  private final Map<QueryMatch, QueryResult> selections = new HashMap<>();
  private @Nullable GridCells @Nullable [] grids;
  private @Nullable ChangesView @Nullable [] changes;

  public StateView(Storage storage, PageReader state, Permit permit, QueryStack queries) {
    this.storage = storage;
    this.state = state;
    this.permit = permit;
    this.queries = queries;
  }

  /** Where to find entities. */
  private PageReader places() {
    return state instanceof Base ? storage.directory.startPlaces() : state;
  }

  /** For the engine's other modules, which read columns and revisions in place. */
  public final Storage storage() {
    permit.beforeEverything();
    return storage;
  }

  /** The version of the pages that this view reads. */
  public final PageReader pages() {
    permit.beforeEverything();
    return state;
  }

  @Override
  public final HeldViews views() {
    return permit.views;
  }

  /**
   * The other states have subclasses, so that a game's call inlines only the path that it takes.
   */
  @Override
  public long bits(long entity, Field field) {
    FieldSlot slot = lookUp(entity, field);
    int location = storage.directory.findLive(entity);
    return state == storage.store.live() && slot.live.has(Directory.chunk(location))
        ? EntityFields.readLive(location, slot, field.bytes())
        : bitsOfAnyTier(entity, slot);
  }

  final FieldSlot lookUp(long entity, Field field) {
    FieldSlot slot = permit.readable(field);
    permit.lookups++;
    if (permit.tracer != null) {
      permit.tracer.read(entity, slot);
    }
    return slot;
  }

  /**
   * Also finds what is wrong: no field has a column at the location of a dead entity, which is 0.
   */
  final long bitsOfAnyTier(long entity, FieldSlot slot) {
    return storage.cells.read(
        state, entity, storage.directory.locate(places(), entity), slot, slot.bytes);
  }

  @Override
  public final long bits(Field field) {
    FieldSlot slot = permit.readable(field);
    if (permit.tracer != null) {
      permit.tracer.singleton(slot);
    }
    return storage.cells.readSingleton(state, slot);
  }

  @Override
  public final ListView read(long entity, ListField field) {
    return items(alive(entity), field);
  }

  @Override
  public final Text read(long entity, TextField field) {
    return items(alive(entity), field).text();
  }

  @Override
  public final ListView read(ListField field) {
    return items(singleton(field), field);
  }

  @Override
  public final Text read(TextField field) {
    return items(singleton(field), field).text();
  }

  /** The list or text of an entity or, with {@link Entity#NONE}, of a singleton. */
  public final ItemList items(long entity, GrowingField field) {
    FieldSlot slot = permit.readable(field);
    if (permit.tracer != null && entity == Entity.NONE) {
      permit.tracer.singleton(slot);
    }
    return permit.lists().read(state, entity, slot);
  }

  final long alive(long entity) {
    permit.beforeEntity(entity);
    storage.directory.locate(places(), entity);
    return entity;
  }

  /** What stands for the owner of a singleton's list, which the field must be. */
  final long singleton(GrowingField field) {
    permit.requireOpen();
    storage.cells.requireSingleton(storage.schema.slot(field));
    return Entity.NONE;
  }

  @Override
  public final GridView read(Component<?> grid) {
    return cells(grid);
  }

  final GridCells cells(Component<?> grid) {
    permit.requireOpen();
    ComponentSlot slot = storage.schema.slot(grid);
    if (grids == null) {
      grids = new GridCells[storage.schema.componentCount()];
    }
    GridCells cells = grids[slot.id];
    if (cells == null) {
      cells = new GridCells(slot, state, permit, storage.nans);
      grids[slot.id] = cells;
    }
    return cells;
  }

  @Override
  public final Changes changes(Component<?> component) {
    if (!permit.seesAllChanges()) {
      throw new IllegalStateException(
          "A system asks its tick for the changes of " + component + ". Use tick.changes(...).");
    }
    ChangeWatch watch = storage.schema.slot(component).watch();
    if (watch != null && watch.barriersBefore > 0) {
      throw new IllegalStateException(
          "The changes of "
              + component
              + " are kept for systems after a barrier in mid-tick, so they are not those of a whole tick. Read them in such a system.");
    }
    return declaredChanges(component);
  }

  /** The same, for a caller that has checked the system's declaration. */
  public final Changes declaredChanges(Component<?> component) {
    permit.requireOpen();
    ComponentSlot slot = storage.schema.slot(component);
    if (changes == null) {
      changes = new ChangesView[storage.schema.componentCount()];
    }
    ChangesView view = changes[slot.id];
    if (view == null) {
      view = new ChangesView(storage, slot, state, permit);
      changes[slot.id] = view;
    }
    return view;
  }

  @Override
  public final boolean isAlive(long entity) {
    permit.beforeEntity(entity);
    return storage.directory.find(places(), entity) != 0;
  }

  @Override
  public final boolean has(long entity, Component<?> component) {
    permit.beforeEntity(entity);
    return storage.has(
        state, entity, storage.directory.locate(places(), entity), storage.schema.slot(component));
  }

  @Override
  public final long networkId(long entity) {
    return storage.directory.networkId(state, alive(entity));
  }

  @Override
  public final int count() {
    permit.beforeUntraced();
    return storage.directory.count(state);
  }

  @Override
  public final int count(Query query) {
    return match(query).count(state);
  }

  @Override
  public final void forEach(Query query, LongConsumer action) {
    QueryMatch match = match(query);
    queries.enter(state, permit, false);
    try {
      match.forEach(state, action);
    } finally {
      queries.leave();
    }
  }

  @Override
  public final QueryResult select(Query query) {
    QueryMatch match = match(query);
    return selection(match).fill(match, state);
  }

  private QueryResult selection(QueryMatch match) {
    QueryResult selection = selections.get(match);
    if (selection == null) {
      selection = new QueryResult(permit);
      selections.put(match, selection);
    }
    return selection;
  }

  @Override
  public final Entities selectAscending(Query query, Field order) {
    return selectSorted(query, order, false);
  }

  @Override
  public final Entities selectDescending(Query query, Field order) {
    return selectSorted(query, order, true);
  }

  private Entities selectSorted(Query query, Field order, boolean descending) {
    QueryMatch match = match(query);
    QueryResult result = selection(match).forOrder(order, descending);
    return result.fill(match, state).sort(this, order, descending);
  }

  /** The handle that an index has in this state. */
  final long handleAt(int index) {
    return storage.directory.handleAt(places(), index);
  }

  @Override
  public final void readChunks(Query query, Consumer<? super ChunkView> action) {
    visitChunks(query, false, action);
  }

  @Override
  public final Numbers numbers() {
    return storage.numbers;
  }

  @Override
  public final Assets assets() {
    return storage.assets;
  }

  @Override
  public final List<Component<?>> components() {
    return storage.schema.types;
  }

  @Override
  public final String dump(long entity) {
    return new Dump(unrestricted()).entity(entity);
  }

  @Override
  public final String dump() {
    return new Dump(unrestricted()).world();
  }

  /** A debugger in a system wants to see the components that the system did not declare, too. */
  private WorldView unrestricted() {
    permit.beforeEverything();
    return new StateView(storage, state, permit.readingAll(), new QueryStack(storage));
  }

  final void visitChunks(Query query, boolean writable, Consumer<? super Chunk> action) {
    QueryMatch match = match(query);
    if (permit.tracer != null) {
      permit.tracer.visit(match, writable);
    }
    ChunkCursor cursor = queries.enter(state, permit, writable);
    try {
      cursor.visit(match, 0, Integer.MAX_VALUE, action);
    } finally {
      queries.leave();
    }
  }

  final QueryMatch match(Query query) {
    permit.beforeUntraced();
    return storage.tables.match(query);
  }
}
