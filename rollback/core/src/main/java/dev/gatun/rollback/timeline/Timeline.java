package dev.gatun.rollback.timeline;

import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.PageCache;
import dev.gatun.memory.page.PageStore;
import dev.gatun.rollback.engine.TickRange;
import java.util.Arrays;

/**
 * A ring of the deltas between retained states. The base pages hold one state, the <em>cursor</em>.
 * The deltas before it hold older values and those after it newer ones, so a restore only moves the
 * cursor, and loses nothing. A capture supersedes the later states; their deltas keep their slots
 * until each is recaptured.
 *
 * <pre>
 * states   oldest ... cursor ... newest
 * deltas       undo  undo  redo  redo        delta t lies between states t and t + 1
 * </pre>
 */
public final class Timeline {
  private static final int CACHED_STATES = 8;

  final PageStore store;
  private final Delta[] deltas;
  private final PageCache[] caches = new PageCache[CACHED_STATES];
  private final long[] cachedTicks = new long[CACHED_STATES];

  /** Rises whenever a cache is cleared. */
  private long cacheVersion;

  private int latestCache;
  private Delta spare;
  private boolean spareGrew;
  private long oldest;
  private long cursor;
  private long newest;

  public Timeline(PageStore store, int states, long tick) {
    this.store = store;
    deltas = new Delta[states];
    Arrays.setAll(deltas, _ -> new Delta(store.pool()));
    spare = new Delta(store.pool());
    Arrays.setAll(caches, _ -> new PageCache(store));
    oldest = tick;
    cursor = tick;
    newest = tick;
  }

  public long oldest() {
    return oldest;
  }

  public long cursor() {
    return cursor;
  }

  public long newest() {
    return newest;
  }

  public int capacity() {
    return deltas.length;
  }

  public int slot(long tick) {
    return (int) (tick % deltas.length);
  }

  /** The delta that leads back from the cursor. */
  public Delta latest() {
    require(cursor - 1, "read the changes since");
    return delta(cursor - 1);
  }

  Delta delta(long tick) {
    return deltas[slot(tick)];
  }

  /** Commits the live pages as the state after the cursor, and returns the bytes that changed. */
  public long append() {
    clearCaches();
    store.commit(spare);
    long bytes = install(cursor).changedBytes();
    newest = ++cursor;
    if (newest - oldest == deltas.length) {
      delta(oldest++).clear();
    }
    return bytes;
  }

  /** Commits the live pages in place of the cursor's state, and returns the bytes that changed. */
  public long amend() {
    clearCaches();
    if (cursor == oldest) {
      store.commit(spare);
      long bytes = spare.changedBytes();
      spare.clear();
      newest = cursor;
      return bytes;
    }
    store.commitMerged(delta(cursor - 1), spare);
    newest = cursor;
    return install(cursor - 1).changedBytes();
  }

  private Delta install(long tick) {
    Delta filled = spare;
    spare = delta(tick);
    spare.clear();
    deltas[slot(tick)] = filled;
    shareRoom(filled);
    return filled;
  }

  /**
   * Gives the spare the room that a tick has needed. If two ticks in a row need more, it is no
   * single large tick, so every slot grows now and not each on some later tick.
   */
  private void shareRoom(Delta filled) {
    long before = store.budget().heapBytes();
    spare.reserveLike(filled);
    boolean grew = store.budget().heapBytes() > before;
    for (int i = 0; grew && spareGrew && i < deltas.length; i++) {
      deltas[i].reserveLike(filled);
    }
    spareGrew = grew;
  }

  /** Commits the live pages as state {@code tick}, and forgets all others. */
  public void restart(long tick) {
    clearCaches();
    store.commit(spare);
    spare.clear();
    for (Delta delta : deltas) {
      delta.clear();
    }
    oldest = tick;
    cursor = tick;
    newest = tick;
  }

  /** Forgets the states after the cursor. */
  public void truncate() {
    clearCaches();
    newest = cursor;
  }

  /**
   * Drops any uncommitted writes, moves the base to a retained state, and returns the bytes of the
   * deltas crossed.
   */
  public long moveTo(long tick) {
    clearCaches();
    store.revert();
    long bytes = 0;
    while (cursor != tick) {
      Delta crossed = delta(cursor > tick ? --cursor : cursor++);
      store.cross(crossed);
      bytes += crossed.changedBytes();
    }
    return bytes;
  }

  /** The latest revision that no retained delta is from. */
  public long forgottenRevision() {
    return oldest < newest ? delta(oldest).revision() - 1 : store.revisions().current();
  }

  /** The number of deltas between a state and the cursor. */
  int distance(long tick) {
    return (int) Math.abs(cursor - tick);
  }

  /** One of the deltas between a state and the cursor, counted from the state. */
  Delta toward(long tick, int step) {
    return delta(tick < cursor ? tick + step : tick - 1 - step);
  }

  /** Refuses a tick that is not retained. */
  public void require(long tick, String action) {
    TickRange.require(action, tick, oldest, newest, capacity());
  }

  /** Where the pages of a retained state lie. It is good until {@link #cacheVersion} changes. */
  PageCache cache(long tick) {
    require(tick, "read");
    for (int slot = 0; slot < CACHED_STATES; slot++) {
      if (cachedTicks[slot] == tick) {
        return caches[slot];
      }
    }
    latestCache = (latestCache + 1) % CACHED_STATES;
    cachedTicks[latestCache] = tick;
    caches[latestCache].clear();
    cacheVersion++;
    return caches[latestCache];
  }

  long cacheVersion() {
    return cacheVersion;
  }

  private void clearCaches() {
    for (PageCache cache : caches) {
      cache.clear();
    }
    cacheVersion++;
  }
}
