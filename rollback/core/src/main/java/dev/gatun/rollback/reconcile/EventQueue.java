package dev.gatun.rollback.reconcile;

import com.carrotsearch.hppc.LongHashSet;
import dev.gatun.rollback.event.VisualEvent;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies of events, which one thread adds and one other is told of, with no lock. When it is full
 * it leaves whole events out: one that was predicted always gets its last phase too.
 */
public final class EventQueue {
  /** The most phases that wait, counting the last one of each event that is still open. */
  public static final int CAPACITY = 1 << 16;

  private final @Nullable OpenEvent[] ring = new OpenEvent[CAPACITY];

  // The adding thread's: the ids of the predicted events that it kept, and of those that it did
  // not.
  private final LongHashSet kept = new LongHashSet();
  private final LongHashSet leftOut = new LongHashSet();
  private long added;

  /** The copies before this number have been used again, so there are only as many as ever wait. */
  private long reused;

  private volatile long told;
  private volatile long dropped;

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes it.
  public void add(VisualEvent event) {
    boolean predicted = event.phase() == VisualEvent.Phase.PREDICTED;
    if (!predicted && leftOut.remove(event.id())) {
      return;
    }
    boolean hasRoom =
        (!predicted && kept.remove(event.id()))
            || added - told + kept.size() + (predicted ? 2 : 1) <= CAPACITY;
    if (predicted) {
      (hasRoom ? kept : leftOut).add(event.id());
    }
    if (!hasRoom) {
      dropped++;
      return;
    }
    OpenEvent spare = reused < told ? ring[place(reused++)] : null;
    ring[place(added++)] = ((OpenEvent) event).copyInto(spare);
  }

  /** How many phases were added. The caller must pass it on in a way that orders memory. */
  public long added() {
    return added;
  }

  /** Tells of each phase that it has not told yet, among the first {@code count} ever added. */
  public void tellUntil(long count, Consumer<? super VisualEvent> listener) {
    for (long next = told; next < count; next++) {
      try {
        listener.accept(Objects.requireNonNull(ring[place(next)]));
      } finally {
        told = next + 1;
      }
    }
  }

  public long dropped() {
    return dropped;
  }

  private static int place(long number) {
    return (int) (number % CAPACITY);
  }
}
