package dev.gatun.ecs.access;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.items.ItemWriter;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.ListDrafts;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.buffer.RunPool;
import dev.gatun.memory.page.PageReader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The list views of one permit's holder, and its drafts. Each field has a ring of views that is
 * much longer than the number that may be held, so that one which was kept throws rather than
 * quietly showing another entity's list.
 */
final class ListViews {
  private static final int RING = 8 * ListView.MAX_HELD;

  /** An editor runs alone, so it need not hold more drafts than this. */
  private static final int EDITOR_HELD_VALUES = 1 << 14;

  final ListDrafts drafts;
  final RunPool<ItemWriter> itemWriters = new RunPool<>(ItemWriter::new);

  /** Views of an earlier turn are no longer valid. */
  long turn;

  private final Storage storage;
  private final boolean runsAlone;
  private final PooledList[] @Nullable [] rings;
  private final int[] issued;

  ListViews(Storage storage, ListDrafts drafts, boolean runsAlone) {
    this.storage = storage;
    this.runsAlone = runsAlone;
    this.drafts = drafts;
    rings = new PooledList[storage.schema.fieldCount()][];
    issued = new int[rings.length];
  }

  PooledList read(PageReader state, long entity, FieldSlot list) {
    return next(list).bind(state, entity, PooledList.OWNED, false);
  }

  PooledList readRemoved(PageReader state, long placeAddress, FieldSlot list) {
    return next(list).bind(state, Entity.NONE, placeAddress, false);
  }

  PooledList write(long entity, FieldSlot list) {
    return write(entity, list, next(list));
  }

  /** The same through a view of the engine's own, which ends none that the holder has. */
  PooledList writeAside(long entity, FieldSlot list) {
    return write(entity, list, ring(list)[RING]);
  }

  private PooledList write(long entity, FieldSlot list, PooledList view) {
    storage.cells.requireChangeable(entity, list.component);
    if (runsAlone && drafts.heldValues() > EDITOR_HELD_VALUES) {
      drafts.flush();
    }
    return view.bind(storage.store.live(), entity, PooledList.OWNED, true);
  }

  private PooledList[] ring(FieldSlot list) {
    PooledList[] ring = rings[list.ordinal];
    if (ring == null) {
      ring =
          Stream.generate(() -> new PooledList(storage, this, list))
              .limit(RING + 1)
              .toArray(PooledList[]::new);
      rings[list.ordinal] = ring;
    }
    return ring;
  }

  private PooledList next(FieldSlot list) {
    PooledList[] ring = ring(list);
    int number = issued[list.ordinal]++;
    ring[(number - ListView.MAX_HELD) & (RING - 1)].unbind();
    return ring[number & (RING - 1)];
  }
}
