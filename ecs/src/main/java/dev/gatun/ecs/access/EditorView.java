package dev.gatun.ecs.access;

import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.asset.PrefabValues;
import dev.gatun.ecs.cursor.ViewPool;
import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.storage.ChangeStep;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Tables;
import dev.gatun.ecs.transform.NewTransforms;
import dev.gatun.ecs.transform.TransformLayout;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes structural changes at once: for an edit, and for the barrier. */
public final class EditorView extends LiveView implements WorldEditor {
  /** Is told of each structural change. */
  public interface Listener {
    void changed(TickLog.Change change, long entity, long networkId, int componentId);
  }

  private final PageMap live;
  private final LongList matches;
  private final LongList pendingDestroys;
  private final PrefabInitializer prefabs = new PrefabInitializer(this);
  private final NewTransforms[] newTransforms;

  /** Apart from an edit's own views, because these end with each chunk. */
  private final ViewPool initializerViews = new ViewPool();

  private @Nullable Listener barrier;

  private ChangeStep step = ChangeStep.EDIT;
  private long tick;

  public EditorView(Storage storage, QueryStack queries, List<TransformLayout> transforms) {
    super(storage, Permit.of(Permit.Holder.EDITOR, storage), queries);
    newTransforms =
        transforms.stream()
            .map(layout -> new NewTransforms(storage, layout))
            .toArray(NewTransforms[]::new);
    live = storage.store.live();
    matches = storage.buffers.newList();
    pendingDestroys = storage.buffers.newList();
  }

  /**
   * Opens the editor. At a barrier, destroys wait for {@link #finish}, and every change is
   * reported.
   */
  public void open(long tick, @Nullable Listener barrier) {
    open(tick, barrier, barrier == null ? ChangeStep.EDIT : ChangeStep.WHOLE_TICK);
  }

  /** The same for one of a tick's barriers. */
  public void open(long tick, @Nullable Listener barrier, ChangeStep step) {
    this.step = step;
    this.tick = tick;
    this.barrier = barrier;

    permit.discardLists();
    permit.open();
    storage.beginChanges(step);
  }

  /** Completes the changes. If one failed midway and the caller caught that, fails again. */
  public void finish() {
    permit.requireNoFailure();
    destroyDoomed();
    for (NewTransforms transforms : newTransforms) {
      transforms.place();
    }
    storage.finishChanges(step);
  }

  public Permit permit() {
    return permit;
  }

  public void close() {
    matches.clear();
    pendingDestroys.clear();
    for (NewTransforms transforms : newTransforms) {
      transforms.clear();
    }
    permit.close();
    storage.views.afterChange();
  }

  @Override
  public void setBits(long entity, Field field, long bits) {
    super.setBits(entity, field, bits);
    FieldSlot slot = permit.writable(field);
    if (slot.isIndexed) {
      try {
        storage.relations.follow(entity, slot.component);
      } catch (RuntimeException failure) {
        throw permit.fail(failure);
      }
    }
  }

  @Override
  public void writeChunks(Query query, Consumer<? super Chunk> action) {
    permit.requireOpen();
    try {
      super.writeChunks(query, action);
    } finally {
      followMarked();
    }
  }

  private void followMarked() {
    try {
      storage.relations.followMarked();
    } catch (RuntimeException failure) {
      throw permit.fail(failure);
    }
  }

  @Override
  public long spawnFor(int player, Blueprint blueprint) {
    return spawnOne(player, 0, blueprint);
  }

  /** Spawns a copy of another world's entity, under the network id that it has there. */
  public long spawnAs(long networkId, Blueprint blueprint) {
    return spawnOne(NetworkId.WORLD, networkId, blueprint);
  }

  private long spawnOne(int player, long networkId, Blueprint blueprint) {
    Tables.Shape shape = shape(blueprint);
    int row = spawnRows(player, networkId, blueprint, shape, 1);
    spawnChildren(player, blueprint, shape, row, 1);
    return live.read(shape.table().handleAddress(row), Long.BYTES);
  }

  /** Children come after all their parents' rows, each with its own descendants. */
  private void spawnChildren(
      int player, Blueprint blueprint, Tables.Shape shape, int first, int count) {
    if (blueprint instanceof PrefabValues prefab) {
      for (int row = first; !prefab.children.isEmpty() && row < first + count; row++) {
        long parent = live.read(shape.table().handleAddress(row), Long.BYTES);
        for (int i = 0; i < prefab.children.size(); i++) {
          spawnChild(player, parent, prefab.children.get(i));
        }
      }
    }
  }

  private void spawnChild(int player, long parent, PrefabValues.Child child) {
    Tables.Shape shape = storage.tables.shape(child.archetype());
    int row = spawnRows(player, 0, child.prefab(), shape, 1);
    setBits(live.read(shape.table().handleAddress(row), Long.BYTES), Parent.ENTITY, parent);
    spawnChildren(player, child.prefab(), shape, row, 1);
  }

  @Override
  public void spawn(Blueprint blueprint, int count, Initializer initializer) {
    Tables.Shape shape = shape(blueprint);
    if (count < 0) {
      throw new IllegalArgumentException(
          "Cannot spawn " + count + " entities. Give a count of 0 or more.");
    }
    if (count > 0) {
      int first = spawnRows(NetworkId.WORLD, 0, blueprint, shape, count);
      spawnChildren(NetworkId.WORLD, blueprint, shape, first, count);
      initialize(shape, first, count, initializer);
    }
  }

  private void initialize(Tables.Shape shape, int first, int count, Initializer initializer) {
    ChunkCursor cursor = queries.enter(live, permit, true);
    ViewPool outer = permit.views.exchange(initializerViews);
    try {
      cursor.initialize(shape.table(), first, count, initializer);
    } finally {
      permit.views.exchange(outer);
      queries.leave();
      followSpawns(shape, first, count);
    }
  }

  private void followSpawns(Tables.Shape shape, int first, int count) {
    try {
      storage.relations.followSpawns(shape, first, count);
    } catch (RuntimeException failure) {
      throw permit.fail(failure);
    }
  }

  private Tables.Shape shape(Blueprint blueprint) {
    requireStill("spawn");
    storage.assets.requireKnown(blueprint);
    return storage.tables.shape(blueprint.archetype());
  }

  /** With a {@code networkId} of 0, the entities get the player's next network ids. */
  private int spawnRows(
      int player, long networkId, Blueprint blueprint, Tables.Shape shape, int count) {
    int first;
    long firstNetworkId;
    try {
      firstNetworkId =
          networkId != 0 ? networkId : storage.directory.takeNetworkIds(player, tick, count);
      first = storage.spawn(shape, count, firstNetworkId);
      for (NewTransforms transforms : newTransforms) {
        transforms.noteSpawned(shape.table(), first, count);
      }
      if (blueprint instanceof PrefabValues prefab) {
        initialize(shape, first, count, prefabs.of(prefab));
      }
    } catch (RuntimeException failure) {
      throw permit.fail(failure);
    }
    for (int row = first; barrier != null && row < first + count; row++) {
      long entity = live.read(shape.table().handleAddress(row), Long.BYTES);
      barrier.changed(TickLog.Change.SPAWNED, entity, firstNetworkId + (row - first), -1);
    }
    return first;
  }

  @Override
  public ListView.Writable replace(long entity, ListField field) {
    return emptied(entity, field);
  }

  @Override
  public Text.Writable replace(long entity, TextField field) {
    return emptied(entity, field).text();
  }

  /** An entity's list or text, with its items removed. */
  public ItemList emptied(long entity, GrowingField field) {
    ItemList items = writableItems(alive(entity), field);
    items.clear();
    return items;
  }

  @Override
  public void destroy(long entity) {
    requireStill("destroy an entity");
    storage.directory.locate(live, entity);
    pendingDestroys.accept(Entity.index(entity));
    if (barrier == null) {
      destroyPending();
    }
  }

  /** Destroys an entity, and clears the relations to it even where their rule would destroy. */
  public void destroyAlone(long entity) {
    storage.relations.clearSources(alive(entity));
    destroy(entity);
  }

  @Override
  public void destroyAll(Query query) {
    collect(query, "destroy entities");
    for (int i = 0; i < matches.size(); i++) {
      pendingDestroys.accept(Entity.index(matches.get(i)));
    }
    if (barrier == null) {
      destroyPending();
    }
  }

  /** Carries out the destroys that have waited so far, and applies the rules of relations. */
  public void destroyDoomed() {
    storage.relations.settleDangling(pendingDestroys);
    destroyPending();
    storage.relations.requireNoCycle();
  }

  private void destroyPending() {
    try {
      permit.flushLists();
      // Freed in ascending index order, so the next spawn gets the same slot on every peer.
      storage.relations.prepareDestroys(pendingDestroys);
      for (int i = 0; i < pendingDestroys.size(); i++) {
        if (i == 0 || pendingDestroys.get(i) != pendingDestroys.get(i - 1)) {
          long entity = storage.directory.handleAt((int) pendingDestroys.get(i));
          report(TickLog.Change.DESTROYED, entity, -1);
          storage.destroy(entity);
        }
      }
    } catch (RuntimeException failure) {
      throw permit.fail(failure);
    }
    pendingDestroys.clear();
  }

  @Override
  public void add(long entity, Component<?> component) {
    setPresent(entity, component, true);
  }

  @Override
  public void remove(long entity, Component<?> component) {
    setPresent(entity, component, false);
  }

  @Override
  public void addAll(Query query, Component<?> component) {
    setPresentInAll(query, component, true);
  }

  @Override
  public void removeAll(Query query, Component<?> component) {
    setPresentInAll(query, component, false);
  }

  private void setPresentInAll(Query query, Component<?> component, boolean present) {
    collect(query, "add or remove a component");
    for (int i = 0; i < matches.size(); i++) {
      setPresent(matches.get(i), component, present);
    }
  }

  private void setPresent(long entity, Component<?> component, boolean present) {
    requireStill("add or remove a component");
    ComponentSlot slot = storage.schema.removable(component);
    if (has(entity, component) != present) {
      storage.cells.requireChangeable(entity, slot);
      try {
        permit.flushLists();
        storage.toggle(entity, slot, present);
        for (NewTransforms transforms : newTransforms) {
          transforms.noteToggled(entity, slot);
        }
      } catch (RuntimeException failure) {
        throw permit.fail(failure);
      }
      report(present ? TickLog.Change.ADDED : TickLog.Change.REMOVED, entity, slot.id);
    }
  }

  private void collect(Query query, String action) {
    requireStill(action);
    matches.clear();
    match(query).forEach(live, matches);
  }

  private void requireStill(String action) {
    permit.requireOpen();
    queries.requireNone(action);
    permit.requireNoFailure();
  }

  private void report(TickLog.Change change, long entity, int componentId) {
    if (barrier != null) {
      barrier.changed(change, entity, storage.directory.networkId(live, entity), componentId);
    }
  }
}
