package dev.gatun.ecs.access;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.CachedPages;
import dev.gatun.memory.page.PageCache;
import dev.gatun.memory.page.Pages;
import org.jspecify.annotations.Nullable;

/** Reads a state that history retains. */
public final class RetainedView extends StateView {
  private final CachedPages pages;

  // The last entity that was found, since several of its fields are mostly read in a row.
  private long knownEntity;
  private int knownLocation;
  private @Nullable PageCache knownIn;
  private long knownVersion;

  public RetainedView(Storage storage, CachedPages pages, Permit permit, Visits visits) {
    super(storage, pages, permit, visits);
    this.pages = pages;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public long bits(long entity, Field field) {
    FieldSlot slot = permit.readable(field);
    PageCache cache = pages.cache();
    if (cache != knownIn || cache.version() != knownVersion) {
      knownIn = cache;
      knownVersion = cache.version();
      knownEntity = Entity.NONE;
      knownLocation = 0;
    }
    if (entity != knownEntity) {
      knownLocation =
          Directory.locationIn(
              entity, read(cache, storage.directory.entryAddress(entity), Long.BYTES));
      knownEntity = entity;
    }
    long column = slot.column(Directory.chunk(knownLocation));
    return column != 0
        ? read(cache, column + (long) slot.bytes * Directory.row(knownLocation), slot.bytes)
        : bitsOfAnyTier(entity, slot);
  }

  private long read(PageCache cache, long address, int bytes) {
    int block = cache.block(Pages.page(address));
    return block == PageCache.UNKNOWN
        ? pages.read(address, bytes)
        : cache.read(block, address, bytes);
  }
}
