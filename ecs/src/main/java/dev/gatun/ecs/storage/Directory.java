package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;

/**
 * Which handles are alive and where their rows are, and which handles come next.
 *
 * <pre>
 * entry, by index  | generation: 32 bits | chunk: 20 | row: 12 |    0 for a free slot
 * free list        a stack of the next handle of each free slot
 * </pre>
 *
 * Entries stay out of the hash: chunk numbers depend on mispredicted timelines, and the tables'
 * handle columns say the same.
 */
public final class Directory {
  private static final int HIGH_WATER = 0;
  private static final int FREE = 1;
  private static final int ALIVE = 2;
  private static final int SPAWNING_CLIENTS = 3;
  private static final long FIRST_GENERATION = 1L << 32;

  private final PageMap live;
  private final PageReader base;
  private final IndexedColumn entries;
  private final IndexedColumn networkIds;
  private final IndexedColumn freeList;
  private final IndexedColumn counters;
  private final IndexedColumn spawnsByClient;
  private boolean rowsMoved;

  /**
   * The next handles of the slots that were freed since a barrier in mid-tick. They wait for the
   * tick's end, because those who follow ticks by index, as a server does, rely on each index
   * naming one entity in a tick.
   */
  private final LongList freedInTick;

  Directory(PageStore store, ListMemory buffers) {
    freedInTick = buffers.newList();
    live = store.live();
    base = store.base();
    entries = new IndexedColumn(store, Long.BYTES, PageStore.UNHASHED);
    networkIds = new IndexedColumn(store, Long.BYTES, SplitMix.key(1, "network ids"));
    networkIds.describe(IndexedColumn.Role.IDENTITY, null);
    freeList = new IndexedColumn(store, Long.BYTES, SplitMix.key(1, "free list"));
    counters = new IndexedColumn(store, Integer.BYTES, SplitMix.key(1, "counters"));
    spawnsByClient = new IndexedColumn(store, Integer.BYTES, SplitMix.key(1, "spawns by client"));
  }

  public static int chunk(int location) {
    return location >>> Table.ROW_BITS;
  }

  public static int row(int location) {
    return location & (Table.ROWS - 1);
  }

  public static int location(int chunk, int row) {
    return chunk << Table.ROW_BITS | row;
  }

  /** The entity's location, or 0 if it is not alive. */
  public int find(PageReader state, long entity) {
    return state == live
        ? findLive(entity)
        : locationIn(entity, state.read(entryAddress(entity), Long.BYTES));
  }

  public int findLive(long entity) {
    return locationIn(entity, entries.readLiveLong(Entity.index(entity)));
  }

  /** Precedes a barrier in the middle of the running tick. */
  public void beforeBarrierInMidTick() {
    rowsMoved = true;
  }

  /** Follows an attempt at a tick, whether or not it failed. */
  public void endAttempt() {
    rowsMoved = false;
    freedInTick.clear();
  }

  /**
   * The pages that say where entities were as the tick began. Until a barrier moves rows, the live
   * ones say the same as the base, and are quicker to read.
   */
  public PageReader startPlaces() {
    return rowsMoved ? base : live;
  }

  /** The entity's location as the tick began, or 0. */
  public int findAtStart(long entity) {
    return rowsMoved ? find(base, entity) : findLive(entity);
  }

  /** Where to read the entry of any handle, for {@link #locationIn}. */
  public long entryAddress(long entity) {
    return entries.addressOfLong(Entity.index(entity));
  }

  /** The location that an entry gives the entity, or 0 if it is another's. */
  public static int locationIn(long entity, long entry) {
    return (entry ^ entity) >>> 32 == 0 ? (int) entry : 0;
  }

  /** The location of an entity that must be alive. */
  public int locate(PageReader state, long entity) {
    int location = find(state, entity);
    if (location == 0) {
      throw new StaleHandleException(entity);
    }
    return location;
  }

  /** The location of the live entity that has an index, or 0. */
  public int locationAt(int index) {
    return (int) entries.read(live, index);
  }

  /** The handle that an index has now, which must be in use. */
  public long handleAt(int index) {
    return handleAt(live, index);
  }

  public long handleAt(PageReader state, int index) {
    return (entries.read(state, index) & -FIRST_GENERATION) | index;
  }

  public long networkId(PageReader state, long entity) {
    return networkIds.read(state, Entity.index(entity));
  }

  public int count(PageReader state) {
    return (int) counters.read(state, ALIVE);
  }

  /**
   * Takes {@code count} consecutive network ids, at least one, and returns the first. The counts
   * are state because an edit and the tick after it spawn under the same tick number.
   */
  public long takeNetworkIds(int client, long tick, int count) {
    NetworkId.of(client, tick, 0);
    int slot = client - NetworkId.WORLD;
    int taken = (int) spawnsByClient.read(live, slot);
    long last = NetworkId.of(client, tick, taken + count - 1);
    spawnsByClient.write(slot, (long) taken + count);
    if (slot >= counters.read(live, SPAWNING_CLIENTS)) {
      counters.write(SPAWNING_CLIENTS, slot + 1L);
    }
    return last - (count - 1);
  }

  /** Lets the next tick reuse all free slots, and starts its spawn counts at zero. */
  public void endTick() {
    for (int i = 0; i < freedInTick.size(); i++) {
      freeList.write(add(FREE, 1), freedInTick.get(i));
    }
    for (int slot = (int) counters.read(live, SPAWNING_CLIENTS) - 1; slot >= 0; slot--) {
      spawnsByClient.write(slot, 0);
      counters.write(SPAWNING_CLIENTS, slot);
    }
  }

  /** The number of slots that were ever used. */
  public int slots(PageReader state) {
    return (int) counters.read(state, HIGH_WATER);
  }

  /** The network id of each slot's entity, or 0. */
  public IndexedColumn networkIds() {
    return networkIds;
  }

  /** The next handle of each free slot, the last to be reused first. */
  public long[] freeHandles(PageReader state) {
    return freeList.toArray(state, (int) counters.read(state, FREE));
  }

  /**
   * What an edit has spawned under the next tick's number: the world's count, then each player's.
   */
  public long[] spawnCounts(PageReader state) {
    return spawnsByClient.toArray(state, (int) counters.read(state, SPAWNING_CLIENTS));
  }

  /** Sets all but the live entities' own entries, in a directory that has none. */
  public void load(int slots, int alive, long[] free, long[] spawnCounts) {
    for (int i = 0, count = Math.max(free.length, (int) counters.read(live, FREE));
        i < count;
        i++) {
      freeList.update(i, i < free.length ? free[i] : 0);
    }
    for (int i = 0; i < spawnCounts.length; i++) {
      spawnsByClient.update(i, spawnCounts[i]);
    }
    if (slots > 0) {
      entries.reserve(0, slots);
    }
    counters.update(HIGH_WATER, slots);
    counters.update(FREE, free.length);
    counters.update(ALIVE, alive);
    counters.update(SPAWNING_CLIENTS, spawnCounts.length);
  }

  public void place(long entity, int location, long networkId) {
    networkIds.write(Entity.index(entity), networkId);
    move(entity, location);
  }

  boolean hasFreeSlot() {
    return counters.read(live, FREE) > 0;
  }

  /** Gives the most recently freed slot to the entity at {@code location}. */
  long reuse(int location, long networkId) {
    int top = add(FREE, -1) - 1;
    long entity = freeList.read(live, top);
    freeList.write(top, 0);
    networkIds.write(Entity.index(entity), networkId);
    move(entity, location);
    add(ALIVE, 1);
    return entity;
  }

  /** Takes the memory of the next {@code count} new slots in one piece. */
  void reserve(int count) {
    entries.reserve(slots(live), count);
  }

  /** Gives new slots to {@code count} neighbouring rows, and returns the first of their handles. */
  long extend(int location, int count, long firstNetworkId) {
    int first = add(HIGH_WATER, count);
    if (first > Entity.MAX_ALIVE - count) {
      throw tooManyEntities();
    }
    entries.writeAscending(first, count, FIRST_GENERATION | Integer.toUnsignedLong(location));
    networkIds.writeAscending(first, count, firstNetworkId);
    add(ALIVE, count);
    return FIRST_GENERATION | first;
  }

  static IllegalStateException tooManyEntities() {
    return new IllegalStateException(
        "A world holds at most "
            + Entity.MAX_ALIVE
            + " entities. Destroy some, or use several worlds.");
  }

  void move(long entity, int location) {
    entries.write(
        Entity.index(entity), (entity & -FIRST_GENERATION) | Integer.toUnsignedLong(location));
  }

  void free(long entity) {
    entries.write(Entity.index(entity), 0);
    networkIds.write(Entity.index(entity), 0);
    add(ALIVE, -1);
    // A slot that has used its last generation is retired, so no old handle ever comes alive again.
    if (Entity.generation(entity) == Integer.MAX_VALUE) {
      return;
    }
    if (rowsMoved) {
      freedInTick.accept(entity + FIRST_GENERATION);
    } else {
      freeList.write(add(FREE, 1), entity + FIRST_GENERATION);
    }
  }

  /** Returns the counter's earlier value. */
  private int add(int counter, int amount) {
    int earlier = (int) counters.read(live, counter);
    counters.write(counter, (long) earlier + amount);
    return earlier;
  }
}
