package dev.gatun.ecs.transform;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.buffer.LongList;

/**
 * Gives entities their first world transforms, at the end of the barrier or edit that made them.
 * They would otherwise be drawn, sent and searched at the origin until the system next ran.
 */
public final class NewTransforms {
  private static final int PARENT = 0;
  private static final int CHILD = 1;

  private final int[] children = {CHILD};
  private final int[] parents = {PARENT, PARENT};
  private final Storage storage;
  private final TransformColumns columns;

  /** Twice each entity's index, plus one once its turn has come. Either way they stay sorted. */
  private final LongList waiting;

  private final LongList path;

  public NewTransforms(Storage storage, TransformLayout layout) {
    this.storage = storage;
    columns = new TransformColumns(storage, layout, 1);
    columns.poses.resize(2);
    waiting = storage.buffers.newList();
    path = storage.buffers.newList();
  }

  public void clear() {
    waiting.clear();
    path.clear();
  }

  public void noteSpawned(Table table, int first, int count) {
    for (int row = first; columns.computes(table) && row < first + count; row++) {
      note(storage.tables.liveHandle(table.location(row)));
    }
  }

  /** Follows the addition or removal of any component. */
  public void noteToggled(long entity, ComponentSlot component) {
    if (component.equals(columns.local) || component.equals(columns.world)) {
      note(entity);
    }
  }

  private void note(long entity) {
    // A copy of another world's entity is given its transform like any other value.
    if (!storage.cells.isCopying()) {
      waiting.accept(2L * Entity.index(entity));
    }
  }

  /** Follows the last change. Each entity is placed after those of its ancestors that are new. */
  public void place() {
    waiting.sortDistinct();
    for (int i = 0; i < waiting.size(); i++) {
      int location = storage.directory.locationAt((int) (waiting.get(i) / 2));
      for (; location != 0 && take(location); location = columns.parentLocation(location)) {
        path.accept(location);
      }
      for (int step = path.size() - 1; step >= 0; step--) {
        placeRow((int) path.get(step));
      }
      path.clear();
    }
    waiting.clear();
  }

  /** Whether a row still waits for its transform. If so, it waits no more. */
  private boolean take(int location) {
    long key = 2L * Entity.index(storage.tables.liveHandle(location));
    int at = waiting.lowerBound(key);
    if (at == waiting.size() || waiting.get(at) != key) {
      return false;
    }
    waiting.set(at, key + 1);
    return columns.computes(storage.tables.at(location));
  }

  private void placeRow(int location) {
    load(true, location, CHILD);
    int parent = columns.parentLocation(location);
    if (parent != 0) {
      load(false, parent, PARENT);
      columns.poses.toWorld(0, children, 0, 1, parents);
    }
    columns.store(location, 1, CHILD);
  }

  private void load(boolean isLocal, int location, int pose) {
    storage.tables.at(location).catchUp(location, 1);
    columns.load(isLocal, location, 1, pose);
  }
}
