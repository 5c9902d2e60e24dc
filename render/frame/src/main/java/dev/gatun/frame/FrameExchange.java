package dev.gatun.frame;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.rollback.event.VisualEvent;
import dev.gatun.rollback.reconcile.EventQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes whole frames from the thread that simulates to the thread that draws. Neither ever waits
 * for the other: a frame that is not taken in time is replaced by a newer one, and a drawing thread
 * that is faster gets the same frame again. Events are kept until a frame is taken. Each method
 * says which of the two threads may call it.
 *
 * @param <F> the host's own class for all that crosses: a {@link FrameView} and its buffer, or
 *     {@link Sprites}, and the values that its UI shows
 */
public final class FrameExchange<F> {
  /** The most frames that a GPU may be drawing at once. */
  public static final int MAX_FRAMES_IN_FLIGHT = 8;

  private static final class Slot<F> {
    final F frame;

    /** How many events came before this frame was published. */
    long eventCount;

    /** The number of the latest take that gave this frame. */
    long lastTake = Long.MIN_VALUE;

    volatile boolean untaken;

    Slot(F frame) {
      this.frame = Objects.requireNonNull(frame, "frame");
    }
  }

  private final EventQueue events = new EventQueue();

  // Each slot is in exactly one of these three places, and they only ever swap with the middle one.
  private Slot<F> filling;
  private final AtomicReference<Slot<F>> middle;
  private final List<Slot<F>> drawing = new ArrayList<>();

  private @Nullable Slot<F> newest;
  private long takes;
  private volatile @Nullable Thread waiting;

  /**
   * Makes {@code framesInFlight + 2} frames, at once and on this thread.
   *
   * @param framesInFlight how many of the latest takes keep their frames untouched: 1 if drawing is
   *     done before the next take, and otherwise as many as the GPU may be reading
   */
  public FrameExchange(int framesInFlight, Supplier<? extends F> newFrame) {
    Ranges.require("framesInFlight", framesInFlight, 1, MAX_FRAMES_IN_FLIGHT);
    filling = new Slot<>(newFrame.get());
    middle = new AtomicReference<>(new Slot<>(newFrame.get()));
    for (int i = 0; i < framesInFlight; i++) {
      drawing.add(new Slot<>(newFrame.get()));
    }
  }

  /**
   * For the simulation's thread: the frame to fill, which is its own until {@link #publish}. It
   * still holds what was put there some frames ago.
   */
  public F next() {
    return filling.frame;
  }

  /**
   * For the simulation's thread: copies an event, to cross with the next frame. Make this a
   * listener, by {@code drawing.onEvent(frames::addEvent)} or through {@code Events}.
   */
  public void addEvent(VisualEvent event) {
    events.add(event);
  }

  /** For the simulation's thread: makes the frame that it filled the newest. */
  public void publish() {
    filling.eventCount = events.added();
    filling.untaken = true;
    filling = middle.getAndSet(filling);
  }

  /**
   * For the simulation's thread, in place of a sleep: waits at most this long for the newest frame
   * to be taken, and returns whether it was. So frames are made at the display's pace while it
   * keeps up, and ticks go on when it does not.
   */
  public boolean awaitTaken(long maxNanos) {
    waiting = Thread.currentThread();
    if (hasNewer()) {
      LockSupport.parkNanos(this, maxNanos);
    }
    waiting = null;
    return !hasNewer();
  }

  /** For either thread: whether a frame was published since the last take. */
  public boolean hasNewer() {
    Slot<F> slot;
    boolean untaken;
    // A slot that has left the middle says nothing about the one that took its place.
    do {
      slot = middle.get();
      untaken = slot.untaken;
    } while (!slot.equals(middle.get()));
    return untaken;
  }

  /**
   * For the drawing thread: the newest frame, or null before the first. This gives up the frame of
   * the take that lies {@code framesInFlight} takes back, so first wait for that one's fence.
   *
   * @param listener hears the events that came before this frame, and no later ones: once each, in
   *     order, and those of skipped frames too
   */
  public @Nullable F take(Consumer<? super VisualEvent> listener) {
    takes++;
    if (hasNewer()) {
      int oldest = 0;
      for (int i = 1; i < drawing.size(); i++) {
        oldest = drawing.get(i).lastTake < drawing.get(oldest).lastTake ? i : oldest;
      }
      drawing.get(oldest).untaken = false;
      newest = middle.getAndSet(drawing.get(oldest));
      drawing.set(oldest, newest);
      LockSupport.unpark(waiting);
    }
    Slot<F> taken = newest;
    if (taken == null) {
      return null;
    }
    taken.lastTake = takes;
    events.tellUntil(taken.eventCount, listener);
    return taken.frame;
  }

  /** The same for a host that adds no events. */
  public @Nullable F take() {
    return take(_ -> {});
  }

  /**
   * For either thread: how many events were left out, with all their phases, because 65,536 phases
   * were already waiting for the drawing thread.
   */
  public long droppedEvents() {
    return events.dropped();
  }
}
