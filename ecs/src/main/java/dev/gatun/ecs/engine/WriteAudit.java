package dev.gatun.ecs.engine;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.TableColumn;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds writes that history did not record, which a game can only make through a column's segment
 * that it kept. It has its own copy of the world's pages. Where a page has changed, history must
 * give that copy as the state before the tick, and the page itself as the state after.
 */
public final class WriteAudit {
  /** A write to a field, or with none to memory that holds no entity's value. */
  public record Write(long entity, @Nullable Field field, long oldBits, long newBits) {}

  private final StateReader world;
  private final PageStore store;
  private final List<MemorySegment> copies = new ArrayList<>();
  private final MemorySegment recorded = newPage();

  public WriteAudit(WorldView live) {
    world = new StateReader(live);
    store = world.storage.store;
  }

  /** The first write since the last {@link #follow}, which no tick or edit may have come after. */
  public @Nullable Write checkIdle() {
    Write found = null;
    for (int page = 0; found == null && page < copies.size(); page++) {
      if (store.key(page) != PageStore.UNHASHED) {
        found = compare(page, copies.get(page), live(page));
      }
    }
    return found;
  }

  /**
   * Copies the captured state, and returns the first unrecorded write. {@code previous} is
   * history's view of the state that was copied last, if it still has that.
   */
  public @Nullable Write follow(@Nullable WorldView previous) {
    PageReader before = previous == null ? null : new StateReader(previous).pages;
    Write found = null;
    for (int page = 0; found == null && page < store.pageCount(); page++) {
      if (page == copies.size()) {
        copies.add(newPage());
      }
      MemorySegment copy = copies.get(page);
      if (store.key(page) != PageStore.UNHASHED && copy.mismatch(live(page)) >= 0) {
        store.base().copy(page, recorded, 0);
        found = compare(page, recorded, live(page));
        if (found == null && before != null) {
          before.copy(page, recorded, 0);
          found = compare(page, copy, recorded);
        }
        copy.copyFrom(live(page));
      }
    }
    return found;
  }

  private @Nullable Write compare(int page, MemorySegment old, MemorySegment written) {
    long offset = old.mismatch(written);
    if (offset < 0) {
      return null;
    }
    if (store.owner(page) instanceof TableColumn column
        && column.field != null
        && !(column.field.field instanceof GrowingField)) {
      int location = store.firstElement(page) + (int) offset / column.bytes;
      long start = offset & -column.bytes;
      if (world.storage.tables.tableRow(location) < column.table.size(world.pages)) {
        return new Write(
            world.entityAt(location),
            column.field.field,
            Pages.read(old, start, column.bytes),
            Pages.read(written, start, column.bytes));
      }
    }
    return new Write(Entity.NONE, null, 0, 0);
  }

  private MemorySegment live(int page) {
    return store.live().slice(Pages.address(page), Pages.BYTES);
  }

  private static MemorySegment newPage() {
    return MemorySegment.ofArray(new long[Pages.BYTES / Long.BYTES]);
  }
}
