package dev.gatun.verify;

import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import dev.gatun.replay.Difference;
import dev.gatun.rollback.App;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.timeline.RetainedPages;
import dev.gatun.rollback.timeline.WholeStates;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds writes that history did not record, which a game can only make through a column's segment
 * that it kept. It has its own copy of the world's pages. Where a page has changed, history must
 * give that copy as the state before the tick, and the page itself as the state after.
 */
final class UnrecordedWrites implements TickListener {
  private final App app;
  private final PageStore store;
  private final List<MemorySegment> copies = new ArrayList<>();
  private final MemorySegment recorded = newPage();
  private long copiedState;
  private @Nullable Difference found;

  UnrecordedWrites(App app) {
    this.app = app;
    store = WholeStates.of(app).world().store();
    follow(app.tick(), null);
  }

  /** The first such write: its first value is the older, and its second what was written. */
  @Nullable Difference found() {
    return found;
  }

  @Override
  public void ran(long tick) {
    // A rerun begins with a restore, of which a listener is not told.
    follow(
        tick + 1,
        copiedState == tick ? new RetainedPages(WholeStates.of(app).timeline(), tick) : null);
  }

  @Override
  public void settled(long state) {
    if (state != copiedState) {
      follow(state, null);
    }
  }

  /** Looks for a write since the last tick, as by a bot or by a system of another world. */
  void checkIdle() {
    for (int page = 0; found == null && page < copies.size(); page++) {
      if (store.key(page) != PageStore.UNHASHED) {
        compare(copiedState, page, copies.get(page), live(page));
      }
    }
  }

  private void follow(long state, @Nullable PageReader before) {
    for (int page = 0; found == null && page < store.pageCount(); page++) {
      if (page == copies.size()) {
        copies.add(newPage());
      }
      MemorySegment copy = copies.get(page);
      if (store.key(page) != PageStore.UNHASHED && copy.mismatch(live(page)) >= 0) {
        store.base().copy(page, recorded, 0);
        compare(state, page, recorded, live(page));
        if (before != null) {
          before.copy(page, recorded, 0);
          compare(state, page, copy, recorded);
        }
        copy.copyFrom(live(page));
      }
    }
    copiedState = state;
  }

  private void compare(long state, int page, MemorySegment old, MemorySegment written) {
    long offset = old.mismatch(written);
    if (offset < 0 || found != null) {
      return;
    }
    Write write = new Write(state, live(page).address(), offset, old, written);
    found = write.at(Entity.NONE, "a row that holds no entity", "", "empty", "written");
    for (Component<?> component : app.view().components()) {
      if (hasColumns(component)) {
        app.view().readChunks(Query.all(component), chunk -> locate(write, component, chunk));
      }
    }
  }

  private static boolean hasColumns(Component<?> component) {
    return !component.isGrid()
        && !component.isSingleton()
        && component.tier() != Tier.COLD
        && component.tier() != Tier.VOLATILE;
  }

  private void locate(Write write, Component<?> component, ChunkView chunk) {
    for (Field field : component.fields()) {
      if (field instanceof GrowingField) {
        continue;
      }
      MemorySegment column = chunk.column(field).segment();
      long inColumn = write.pageAddress + write.offset - column.address();
      if (inColumn >= 0 && inColumn < column.byteSize()) {
        long start = write.offset - inColumn % field.bytes();
        found =
            write.at(
                chunk.entity((int) (inColumn / field.bytes())),
                component.name(),
                field.name(),
                format(field, Pages.read(write.old, start, field.bytes())),
                format(field, Pages.read(write.written, start, field.bytes())));
      }
    }
  }

  private String format(Field field, long bits) {
    return switch (field) {
      case RealField _ -> String.valueOf(app.view().numbers().toDouble((int) bits));
      case EnumField<?> _ -> "ordinal " + bits; // Which may be no constant's.
      default -> field.format(bits);
    };
  }

  private MemorySegment live(int page) {
    return store.live().slice(Pages.address(page), Pages.BYTES);
  }

  private static MemorySegment newPage() {
    return MemorySegment.ofArray(new long[Pages.BYTES / Long.BYTES]);
  }

  /** The first byte in which two versions of a page differ. */
  private record Write(
      long state, long pageAddress, long offset, MemorySegment old, MemorySegment written) {
    Difference at(long entity, String subject, String field, String first, String second) {
      return new Difference(state, null, entity, subject, field, first, second);
    }
  }
}
