package dev.gatun.ecs.engine;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.access.ChunkCursor;
import dev.gatun.ecs.access.Dump;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.storage.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the engine's other modules ask of a view or a chunk that a game gave them. */
public final class Views {
  private Views() {}

  /** The list or text of an entity or, with {@link Entity#NONE}, of a singleton. */
  public static ListView items(WorldView view, long entity, GrowingField field) {
    return ((StateView) view).items(entity, field);
  }

  /** A field of an entity or, with {@link Entity#NONE}, of a singleton. */
  public static long bits(WorldView view, long entity, Field field) {
    return entity == Entity.NONE ? view.bits(field) : view.bits(entity, field);
  }

  /** Whether a live entity matches a query. */
  public static boolean matches(WorldView view, long entity, Query query) {
    return hasEach(view, entity, query.requiredTerms(), true)
        && hasEach(view, entity, query.excludedTerms(), false);
  }

  private static boolean hasEach(
      WorldView view, long entity, List<Component<?>> terms, boolean wanted) {
    for (int i = 0; i < terms.size(); i++) {
      if (view.has(entity, terms.get(i)) != wanted) {
        return false;
      }
    }
    return true;
  }

  /** One field of an entity or, with {@link Entity#NONE}, of a singleton, as a person reads it. */
  public static String describe(WorldView view, long entity, Field field) {
    return Dump.value(view, entity, field);
  }

  /**
   * The number of a live entity's table, which all with the same components but cold ones share.
   */
  public static int table(WorldView view, long entity) {
    Storage storage = ((StateView) view).storage();
    return storage.tables.at(storage.directory.locate(((StateView) view).pages(), entity)).id;
  }

  /** Ends the generated views that were made between ticks, so that they can be reused. */
  public static void endGenerated(WorldView view) {
    ((StateView) view).storage().views.endBetweenTicks();
  }

  /** A count that rises with every commit and restore. */
  public static long revision(WorldView view) {
    return ((StateView) view).storage().store.revisions().current();
  }

  /**
   * Throws unless the holder of a view may touch an outside state now.
   *
   * @param called what a refusal calls the state
   */
  public static void requireUse(WorldView view, Object state, String called) {
    Permit.requireUse(view, state, called);
  }

  /** Where a live chunk's column begins in native memory, or with null its handles. */
  public static long nativeAddress(ChunkView chunk, @Nullable Field field) {
    ChunkCursor cursor = (ChunkCursor) chunk;
    return field == null ? cursor.nativeHandles() : cursor.nativeColumn(field);
  }

  /** Must precede native code's writes to {@code count} rows of a column, from {@code row} on. */
  public static void beforeNativeWrites(Chunk chunk, Field field, int row, int count) {
    ((ChunkCursor) chunk).beforeNativeWrites(field, row, count);
  }
}
