package dev.gatun.ecs.access;

import dev.gatun.ecs.cursor.ViewCache;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.CachedPages;
import dev.gatun.memory.page.PageCache;
import dev.gatun.memory.page.Pages;

/** Reads a state that history retains. */
public final class RetainedView extends StateView {
  private final CachedPages pages;

  /** Its own, because retained states come and go. */
  private final ViewCache views = new ViewCache();

  public RetainedView(Storage storage, CachedPages pages, Permit permit, QueryStack queries) {
    super(storage, pages, permit, queries);
    this.pages = pages;
  }

  @Override
  public ViewCache cache() {
    return views;
  }

  @Override
  public long bits(long entity, Field field) {
    FieldSlot slot = permit.readable(field);
    int bytes = field.bytes();
    PageCache cache = pages.cache();
    long entry = storage.directory.entryAddress(entity);
    int block = cache.block(Pages.page(entry));
    int location =
        block == PageCache.UNKNOWN
            ? 0
            : Directory.locationIn(entity, cache.read(block, entry, Long.BYTES));
    long column = slot.column(Directory.chunk(location));
    long address = column + (long) bytes * Directory.row(location);
    block = column == 0 ? PageCache.UNKNOWN : cache.block(Pages.page(address));
    return block == PageCache.UNKNOWN
        ? bitsOfAnyTier(entity, slot)
        : cache.read(block, address, bytes);
  }
}
