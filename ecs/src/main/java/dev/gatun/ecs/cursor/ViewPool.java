package dev.gatun.ecs.cursor;

import dev.gatun.ecs.view.ViewType;
import java.util.Arrays;
import java.util.IdentityHashMap;

/**
 * Reused cursors with their views, in a ring for each class. None is handed out twice in one call,
 * nor in two calls in a row, so one that was kept throws rather than show another entity.
 */
public final class ViewPool {
  private static final int FIRST_SIZE = 64;

  private static final class Ring {
    Pointer[] cursors = {};
    long call;
    int taken;
    int next;
  }

  /** Cursors of an earlier call are no longer valid. */
  long call;

  private final IdentityHashMap<ViewMaker<?, ?>, Ring> rings = new IdentityHashMap<>();

  Pointer take(ViewMaker<?, ?> maker) {
    Ring ring = rings.computeIfAbsent(maker, _ -> new Ring());
    if (ring.call != call) {
      ring.call = call;
      ring.taken = 0;
    }
    Pointer cursor =
        ring.taken < ring.cursors.length / 2 || grow(ring, maker) ? next(ring) : make(maker);
    cursor.call = call;
    return cursor;
  }

  private static Pointer next(Ring ring) {
    ring.taken++;
    return ring.cursors[ring.next++ & (ring.cursors.length - 1)];
  }

  /** The old cursors are dropped, so those that are in use stay as they are. */
  private boolean grow(Ring ring, ViewMaker<?, ?> maker) {
    if (ring.taken == ViewType.MAX_REUSED) {
      return false;
    }
    ring.cursors = new Pointer[Math.max(FIRST_SIZE, 2 * ring.cursors.length)];
    Arrays.setAll(ring.cursors, _ -> make(maker));
    return true;
  }

  private Pointer make(ViewMaker<?, ?> maker) {
    Pointer cursor = maker.make();
    cursor.pool = this;
    return cursor;
  }
}
