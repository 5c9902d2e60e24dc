package dev.gatun.ecs.access;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageMap;

/** Reads the state that the running tick began with. All that a system may look up is pinned. */
public final class StartView extends StateView {
  private final PageMap pages;
  private final FoundMember nobody;
  private FoundMember found;
  private long foundEntity;

  public StartView(Storage storage, Permit permit, QueryStack queries) {
    super(storage, storage.store.base(), permit, queries);
    pages = storage.store.base().pinned();
    nobody = new FoundMember(new int[storage.schema.fieldCount()]);
    found = nobody;
  }

  /** Says where a grid holds an entity that will probably be looked up next. */
  @SuppressWarnings("ReferenceEquality")
  public void remember(long entity, FoundMember grid, int[][] columns, int member) {
    foundEntity = entity;
    grid.member = member;
    // Storing a reference costs a card mark.
    if (found != grid || grid.columns != columns) {
      found = grid;
      grid.columns = columns;
    }
  }

  public void forget() {
    foundEntity = Entity.NONE;
    found = nobody;
  }

  @Override
  public long bits(long entity, Field field) {
    FieldSlot slot = lookUp(entity, field);
    int bytes = field.bytes();
    int location;
    if (entity == foundEntity) {
      int carried = found.columnByOrdinal[slot.ordinal];
      if (bytes == Integer.BYTES && carried != FoundMember.LOCATION) {
        return found.columns[carried][found.member];
      }
      location = found.columns[FoundMember.LOCATION][found.member];
    } else {
      location = storage.directory.findAtStart(entity);
    }
    long column = slot.column(Directory.chunk(location));
    return column != 0
        ? pages.read(column + (long) bytes * Directory.row(location), bytes)
        : bitsOfAnyTier(entity, slot);
  }
}
