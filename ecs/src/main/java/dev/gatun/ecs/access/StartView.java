package dev.gatun.ecs.access;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageMap;

/** Reads the state that the running tick began with. All that a system may look up is pinned. */
public final class StartView extends StateView {
  private final PageMap pages;
  private long knownEntity;
  private int knownLocation;

  public StartView(Storage storage, Permit permit, QueryStack queries) {
    super(storage, storage.store.base(), permit, queries);
    pages = storage.store.base().pinned();
  }

  /** Says where an entity is that will probably be looked up next, which saves a cache miss. */
  public void remember(long entity, int location) {
    knownEntity = entity;
    knownLocation = location;
  }

  @Override
  public long bits(long entity, Field field) {
    FieldSlot slot = lookUp(entity, field);
    int location = entity == knownEntity ? knownLocation : storage.directory.findLive(entity);
    long column = slot.column(Directory.chunk(location));
    int bytes = field.bytes();
    return column != 0
        ? pages.read(column + (long) bytes * Directory.row(location), bytes)
        : bitsOfAnyTier(entity, slot);
  }
}
