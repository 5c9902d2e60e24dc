package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.memory.buffer.LongList;

/**
 * Finds a cycle that new values of a relation have closed. It looks only once all writes are made,
 * so a parent and its child can swap places in either order.
 */
final class RelationCycles {
  private static final int MAX_NAMED = 32;

  private final Directory directory;
  private final RelationField field;
  private final RelationIndex index;
  private final LongList suspects;

  /** For each entity: the walk that reached it first. No later one goes on from there. */
  private final EntityKeys reached;

  RelationCycles(Storage storage, RelationField field, RelationIndex index) {
    directory = storage.directory;
    this.field = field;
    this.index = index;
    suspects = storage.buffers.newList();
    reached = new EntityKeys(storage.buffers, 1);
  }

  void clear() {
    suspects.clear();
    reached.clear();
  }

  void suspect(int source) {
    suspects.accept(source);
  }

  void requireNone() {
    // The order of writes depends on page numbers, and the error must be the same on every peer.
    suspects.sort();
    for (int walk = 0; walk < suspects.size(); walk++) {
      if (index.hasSources((int) suspects.get(walk))) {
        walkUp((int) suspects.get(walk), walk);
      }
    }
    clear();
  }

  private void walkUp(int node, int walk) {
    for (; index.target(node) != Entity.NONE; node = next(node)) {
      int key = reached.find(node, 0);
      if (key != EntityKeys.NONE) {
        if (reached.get(key, 0) == walk && isNew(node)) {
          throw refusal(node);
        }
        return;
      }
      reached.set(reached.add(node, 0), 0, walk);
    }
  }

  /** Whether a suspect is part of the cycle. Only a copy of a world can have an older one. */
  private boolean isNew(int start) {
    int node = start;
    do {
      if (suspects.contains(node)) {
        return true;
      }
      node = next(node);
    } while (node != start);
    return false;
  }

  private IllegalArgumentException refusal(int start) {
    StringBuilder path = new StringBuilder(name(start));
    int named = 1;
    int node = next(start);
    for (; node != start && named < MAX_NAMED; node = next(node), named++) {
      path.append(" -> ").append(name(node));
    }
    return new IllegalArgumentException(
        field
            + " cannot form a cycle, but leads round "
            + path
            + (node == start ? " -> " : " -> ... -> ")
            + name(start)
            + ". Clear it in one of these, or give that one another target.");
  }

  private int next(int node) {
    return Entity.index(index.target(node));
  }

  private String name(int node) {
    return Entity.toString(directory.handleAt(node));
  }
}
