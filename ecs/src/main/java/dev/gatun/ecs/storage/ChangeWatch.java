package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * What has happened to one component since its watchers last ran: with no barrier in mid-tick, what
 * the previous tick did, and any edits since. The answer is state, in pages, so it rolls back,
 * hashes and saves like the rest. Changed values are found from the marks that history uses, and
 * then compared, so the way in which a value was written never shows.
 */
public final class ChangeWatch {
  /** A list of handles that is part of the state. */
  public static final class Handles {
    private final IndexedColumn values;
    private final PageReader live;

    Handles(PageStore store, long key) {
      values = new IndexedColumn(store, Long.BYTES, key);
      live = store.live();
    }

    public int size(PageReader state) {
      return (int) values.read(state, 0);
    }

    public long get(PageReader state, int index) {
      return values.read(state, index + 1);
    }

    public void set(int index, long entity) {
      values.update(index + 1, entity);
    }

    public void load(long[] entities) {
      for (int i = 0; i < entities.length; i++) {
        set(i, entities[i]);
      }
      resize(entities.length);
    }

    /** Sets the size, and zeroes what lies beyond it. */
    void resize(int size) {
      for (int index = size, old = size(live); index < old; index++) {
        set(index, 0);
      }
      values.update(0, size);
    }
  }

  public final Handles added;
  public final Handles changed;
  public final Handles removed;

  /** How many barriers of a tick come before the watchers. */
  public final int barriersBefore;

  private final Storage storage;
  private final PageMap live;
  private final ComponentSlot component;
  private final ChangedEntities finder;

  /**
   * The last values of each removed component, by field. They keep its lists until the next tick.
   */
  private final IndexedColumn[] lastValues;

  // By entity index, from the start of a barrier or an edit to its end.
  private final BitSet adding = new BitSet();
  private final BitSet changing = new BitSet();

  ChangeWatch(Storage storage, ComponentSlot component, int barriersBefore) {
    this.barriersBefore = barriersBefore;
    this.storage = storage;
    this.component = component;
    live = storage.store.live();
    long key = SplitMix.key(component.key, "previous tick");
    added = new Handles(storage.store, SplitMix.key(key, 0));
    changed = new Handles(storage.store, SplitMix.key(key, 1));
    removed = new Handles(storage.store, SplitMix.key(key, 2));
    lastValues =
        Stream.of(component.fields)
            .map(field -> new IndexedColumn(storage.store, field.bytes, field.key(key)))
            .toArray(IndexedColumn[]::new);
    Stream.concat(Stream.of(added.values, changed.values, removed.values), Stream.of(lastValues))
        .forEach(column -> column.describe(IndexedColumn.Role.CHANGES, component));
    finder = new ChangedEntities(storage, component, changing);
  }

  /** Where a removed component's last value of a field is. */
  public long lastValue(FieldSlot field, int row) {
    return lastValues[field.ordinal - component.fields[0].ordinal].address(row);
  }

  /** Starts afresh if the watchers have just run, and otherwise adds to what they have not seen. */
  void begin(ChangeStep step) {
    forgetPending();
    if (step.follows(barriersBefore)) {
      forgetRemoved();
      if (step.firstPart() > 0) {
        countNewAsChanged();
      }
    } else {
      load(added, adding);
      load(changed, changing);
    }
  }

  /** The base has no values to compare with what the watchers saw added in this very tick. */
  private void countNewAsChanged() {
    PageReader base = storage.store.base();
    for (int i = 0, count = added.size(live); i < count; i++) {
      long entity = added.get(live, i);
      int location = storage.directory.find(base, entity);
      if (location == 0 || !storage.has(base, entity, location, component)) {
        changing.set(Entity.index(entity));
      }
    }
  }

  public void forgetPending() {
    adding.clear();
    changing.clear();
  }

  void noteAdded(long entity) {
    adding.set(Entity.index(entity));
  }

  /** Returns false, keeping nothing, for a component that no system has yet seen added. */
  boolean noteRemoved(long entity, int location) {
    changing.clear(Entity.index(entity));
    if (adding.get(Entity.index(entity))) {
      adding.clear(Entity.index(entity));
      return false;
    }
    int row = removed.size(live);
    removed.set(row, entity);
    removed.resize(row + 1);
    for (int i = 0; i < lastValues.length; i++) {
      FieldSlot field = component.fields[i];
      lastValues[i].update(row, storage.cells.read(live, entity, location, field, field.bytes));
    }
    return true;
  }

  void finish(ChangeStep step) {
    if (step.isLast()) {
      finder.find(adding);
    }
    store(adding, added);
    store(changing, changed);
  }

  private void forgetRemoved() {
    for (int row = 0, count = removed.size(live); row < count; row++) {
      for (FieldSlot list : component.lists) {
        storage.lists.release(list, live.read(lastValue(list.place(), row), Long.BYTES));
      }
      for (IndexedColumn values : lastValues) {
        values.update(row, 0);
      }
    }
    removed.resize(0);
  }

  private void load(Handles handles, BitSet indices) {
    for (int i = 0, count = handles.size(live); i < count; i++) {
      indices.set(Entity.index(handles.get(live, i)));
    }
  }

  private void store(BitSet indices, Handles handles) {
    int count = 0;
    for (int index = indices.nextSetBit(0); index >= 0; index = indices.nextSetBit(index + 1)) {
      handles.set(count++, storage.directory.handleAt(index));
    }
    handles.resize(count);
  }
}
