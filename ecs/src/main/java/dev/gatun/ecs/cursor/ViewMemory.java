package dev.gatun.ecs.cursor;

import dev.gatun.memory.page.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Counts the memory of one world's reused views, limits it, and gives it up after a large call. */
public final class ViewMemory {
  /** One call reuses at least this many views of a class, or two for each entity. */
  private static final int MIN_REUSED = 1 << 16;

  /** A cursor, its place in a ring, and a view with no lists. */
  private static final int VIEW_BYTES = 72;

  /** Smaller rings are kept for good. */
  private static final int LARGE_RING = 1 << 14;

  private static final int CHANGES_PER_TRIM = 256;

  /** The views of the live and the retained states, for code between ticks. */
  public final HeldViews betweenTicks = new HeldViews(this);

  private final Budget budget;
  private final IntSupplier entities;
  private final List<ViewPool.Ring> large = new ArrayList<>();
  private int changes;

  public ViewMemory(Budget budget, IntSupplier entities) {
    this.budget = budget;
    this.entities = entities;
    endBetweenTicks();
  }

  /** Ends the views of code between ticks. The calling thread is given the next ones. */
  public void endBetweenTicks() {
    betweenTicks.endCall();
    betweenTicks.thread = Thread.currentThread();
  }

  /**
   * Counts a ring as grown to {@code size}, if the limits allow that. Views never fail a tick: past
   * a limit they are allocated.
   */
  synchronized boolean grow(ViewPool.Ring ring, int size) {
    int old = ring.cursors.length;
    long bytes = (long) VIEW_BYTES * (size - old);
    if (old / 2 >= Math.max(MIN_REUSED, 2L * entities.getAsInt())
        || bytes > budget.leftBytes() / 2) {
      return false;
    }
    budget.addHeap(bytes);
    if (old < LARGE_RING && size >= LARGE_RING) {
      large.add(ring);
    }
    return true;
  }

  /** Follows each barrier and edit. */
  public void afterChange() {
    endBetweenTicks();
    if (++changes % CHANGES_PER_TRIM == 0) {
      trim();
    }
  }

  /** Empties the large rings that were little used since the last call. */
  private void trim() {
    for (int i = large.size() - 1; i >= 0; i--) {
      ViewPool.Ring ring = large.get(i);
      if (ring.mostTaken < ring.cursors.length / 32) {
        budget.addHeap((long) -VIEW_BYTES * ring.cursors.length);
        ring.cursors = new Pointer[0];
        large.remove(i);
      }
      ring.mostTaken = 0;
    }
  }
}
