package dev.gatun.ecs;

import dev.gatun.ecs.access.ChangesView;
import dev.gatun.ecs.access.QueryResult;

/**
 * Entities, one to a row. It is valid as long as the view that gave it. It belongs to the thread of
 * the tick or view that gave it.
 */
public sealed interface Entities permits Changes.Removed, ChangesView.Listed, QueryResult {
  /** The number of entities. */
  int size();

  /** One of the entities. */
  long entity(int row);

  /** The row of an entity, or -1. */
  default int rowOf(long entity) {
    for (int row = 0, size = size(); row < size; row++) {
      if (entity(row) == entity) {
        return row;
      }
    }
    return -1;
  }
}
