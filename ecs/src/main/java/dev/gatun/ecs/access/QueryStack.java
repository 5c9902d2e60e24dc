package dev.gatun.ecs.access;

import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageReader;
import org.jspecify.annotations.Nullable;

/** The queries that some views are visiting now, innermost last, with a cursor for each. */
public final class QueryStack {
  public static final int MAX_DEPTH = 16;

  private final Storage storage;
  private final @Nullable ChunkCursor[] cursors = new ChunkCursor[MAX_DEPTH];
  private int depth;

  public QueryStack(Storage storage) {
    this.storage = storage;
  }

  ChunkCursor enter(PageReader state, Permit permit, boolean writable) {
    if (depth == MAX_DEPTH) {
      throw new IllegalStateException(
          "Queries nest at most "
              + MAX_DEPTH
              + " deep. Collect the handles first, then loop over them.");
    }
    ChunkCursor cursor = cursors[depth];
    if (cursor == null) {
      cursor = new ChunkCursor(storage, permit);
      cursors[depth] = cursor;
    }
    cursor.aim(state, permit, writable);
    depth++;
    return cursor;
  }

  void leave() {
    depth--;
  }

  /** Refuses {@code action}, which would move rows, while any are being visited. */
  public void requireNone(String action) {
    if (depth > 0) {
      throw new IllegalStateException(
          "Cannot "
              + action
              + " during iteration: it would move the rows being visited."
              + " Collect the handles and do it afterwards, or use a bulk operation.");
    }
  }
}
