package dev.gatun.ecs.cursor;

import java.util.Arrays;
import java.util.IdentityHashMap;

/**
 * Reused cursors with their views, in a ring for each class. None is handed out twice in one call,
 * nor in two calls in a row, so one that was kept throws rather than show another entity.
 */
public final class ViewPool {
  private static final int FIRST_SIZE = 64;

  static final class Ring {
    Pointer[] cursors = {};

    /** The most that any earlier call asked for. */
    long mostTaken;

    long taken;
    private long call;
    private int next;
  }

  /** Cursors of an earlier call are no longer valid. */
  long call;

  private final IdentityHashMap<ViewMaker<?, ?>, Ring> rings = new IdentityHashMap<>(2);

  Pointer take(ViewMaker<?, ?> maker, ViewMemory memory) {
    Ring ring = rings.computeIfAbsent(maker, _ -> new Ring());
    if (ring.call != call) {
      ring.call = call;
      ring.mostTaken = Math.max(ring.mostTaken, ring.taken);
      ring.taken = 0;
    }
    // Only a need that comes again is given memory, so a game's set-up leaves none behind.
    if (ring.taken == ring.cursors.length / 2 && ring.taken < ring.mostTaken) {
      grow(ring, maker, memory);
    }
    Pointer cursor =
        ring.taken++ < ring.cursors.length / 2
            ? ring.cursors[ring.next++ & (ring.cursors.length - 1)]
            : make(maker);
    cursor.call = call;
    return cursor;
  }

  /** The old cursors are dropped, so those that are in use stay as they are. */
  private void grow(Ring ring, ViewMaker<?, ?> maker, ViewMemory memory) {
    int size = Math.max(FIRST_SIZE, 2 * ring.cursors.length);
    if (memory.grow(ring, size)) {
      ring.cursors = new Pointer[size];
      Arrays.setAll(ring.cursors, _ -> make(maker));
    }
  }

  private Pointer make(ViewMaker<?, ?> maker) {
    Pointer cursor = maker.make();
    cursor.pool = this;
    return cursor;
  }
}
