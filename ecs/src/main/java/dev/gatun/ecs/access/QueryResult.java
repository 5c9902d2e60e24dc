package dev.gatun.ecs.access;

import dev.gatun.ecs.Entities;
import dev.gatun.memory.buffer.LongList;

/** The handles that one query matched when it was last asked. */
public final class QueryResult implements Entities {
  final LongList handles;
  private final Permit permit;

  QueryResult(Permit permit) {
    handles = permit.newList();
    this.permit = permit;
  }

  @Override
  public int size() {
    permit.requireOpen();
    return handles.size();
  }

  @Override
  public long entity(int row) {
    if (row < 0 || row >= size()) {
      throw new IndexOutOfBoundsException(
          "The query matched " + size() + " entities, so none is number " + row + ".");
    }
    return handles.get(row);
  }
}
