package dev.gatun.ecs.engine;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;

/**
 * Finds a world's entities by network id, between ticks. It follows steps, edits and restores, and
 * pays for what they changed at the next lookup.
 */
public final class NetworkIdIndex {
  private static final int IDS_PER_PAGE = Pages.BYTES / Long.BYTES;

  private final Storage storage;
  private final LongLongHashMap indexById = new LongLongHashMap();

  /** The network id at each entity index, as of {@link #revision}. */
  private MemorySegment known = MemorySegment.NULL;

  private long revision;

  public NetworkIdIndex(StateReader world) {
    storage = world.storage;
    catchUp();
  }

  /** The live entity that has a network id, or {@link Entity#NONE}. */
  public long handleOf(long networkId) {
    if (revision != storage.store.revisions().current()) {
      catchUp();
    }
    int index = (int) indexById.getOrDefault(networkId, -1);
    return index < 0 ? Entity.NONE : storage.directory.handleAt(index);
  }

  /** The same with no index, in any state. It reads the network id of every entity. */
  public static long search(WorldView view, long networkId) {
    StateView state = (StateView) view;
    Directory directory = state.storage().directory;
    PageReader pages = state.pages();
    for (int index = 0, slots = directory.slots(pages); networkId != 0 && index < slots; index++) {
      if (directory.networkIds().read(pages, index) == networkId) {
        return directory.handleAt(pages, index);
      }
    }
    return Entity.NONE;
  }

  private void catchUp() {
    long pages = Math.ceilDiv(storage.directory.slots(storage.store.live()), IDS_PER_PAGE);
    if (pages * Pages.BYTES > known.byteSize()) {
      known =
          MemorySegment.ofArray(new long[(int) (pages + pages / 4 + 1) * IDS_PER_PAGE])
              .copyFrom(known);
    }
    for (int first = 0; first < known.byteSize() / Long.BYTES; first += IDS_PER_PAGE) {
      long address = storage.directory.networkIds().address(first);
      if (storage.store.revisions().changedSince(revision, Pages.page(address))) {
        readPage(first, storage.store.live().slab(address), storage.store.live().offset(address));
      }
    }
    revision = storage.store.revisions().current();
  }

  private void readPage(int first, MemorySegment ids, long start) {
    for (int index = first; index < first + IDS_PER_PAGE; index++) {
      long id = ids.get(Pages.LONG, start + (long) Long.BYTES * (index - first));
      long old = known.getAtIndex(Pages.LONG, index);
      if (id == old) {
        continue;
      }
      known.setAtIndex(Pages.LONG, index, id);
      // After a rerun the old id may be at another index, and that may have been read already.
      if (indexById.getOrDefault(old, -1) == index) {
        indexById.remove(old);
      }
      if (id != 0) {
        indexById.put(id, index);
      }
    }
  }
}
