package dev.gatun.rollback.timeline;

import dev.gatun.memory.page.Base;
import dev.gatun.memory.page.CachedPages;
import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.PageCache;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;

/**
 * Reads a retained state in place: each value is in the nearest delta that has it, or else the
 * base. The first single read of a page finds it whole, or pieces it together, for those that
 * follow.
 */
public final class RetainedPages implements CachedPages {
  private final Timeline timeline;
  private final Base base;

  private long tick;
  private PageCache cache;
  private long cacheVersion;

  public RetainedPages(Timeline timeline, long tick) {
    this.timeline = timeline;
    this.tick = tick;
    base = timeline.store.base();

    cache = timeline.cache(tick);
    cacheVersion = timeline.cacheVersion();
  }

  public RetainedPages moveTo(long tick) {
    this.tick = tick;
    cacheVersion = -1;
    return this;
  }

  @Override
  public PageCache cache() {
    if (cacheVersion != timeline.cacheVersion()) {
      cache = timeline.cache(tick);
      cacheVersion = timeline.cacheVersion();
    }
    return cache;
  }

  private void find(int page) {
    for (int step = 0; step < timeline.distance(tick); step++) {
      Delta delta = timeline.toward(tick, step);
      if (delta.holdsWhole(page)) {
        cache.put(page, delta.wholeBlock(page));
        return;
      }
      if (delta.holdsPart(page)) {
        cache.putCopy(page, this);
        return;
      }
    }
    cache.put(page, base.wholeBlock(page));
  }

  @Override
  public long read(long address, int bytes) {
    int page = Pages.page(address);
    if (cache().block(page) == PageCache.UNKNOWN) {
      find(page);
    }
    if (cache.block(page) != PageCache.UNKNOWN) {
      return cache.read(cache.block(page), address, bytes);
    }
    return Pages.fromWords(
        address,
        bytes,
        word(address & -Integer.BYTES),
        bytes == Long.BYTES ? word(address + Integer.BYTES) : 0);
  }

  @Override
  public int wholeBlock(int page) {
    timeline.require(tick, "read");
    return timeline.distance(tick) == 0 ? -1 : timeline.toward(tick, 0).wholeBlock(page);
  }

  @Override
  public boolean matchesLive(int page) {
    return timeline.distance(tick) == 0 && timeline.store.isCommitted(page);
  }

  private int word(long address) {
    for (int step = 0; step < timeline.distance(tick); step++) {
      long word = timeline.toward(tick, step).word(address);
      if (word != Delta.ABSENT) {
        return (int) word;
      }
    }
    return (int) base.read(address, Integer.BYTES);
  }

  @Override
  public void copy(int page, MemorySegment target, long targetOffset) {
    timeline.require(tick, "read");
    int step = 0;
    while (step < timeline.distance(tick) && !timeline.toward(tick, step).holdsWhole(page)) {
      step++;
    }
    if (step == timeline.distance(tick)) {
      base.copy(page, target, targetOffset);
      step--;
    }
    for (; step >= 0; step--) {
      timeline.toward(tick, step).overlay(page, target, targetOffset);
    }
  }
}
