package dev.gatun.rollback.event;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.math.Numbers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows each event from its first run until it is confirmed or cancelled. */
final class OpenEvents {
  private final int windowTicks;
  private final int maxOpen;
  private final Numbers numbers;
  private final Consumer<Occurrence> audience;
  private final RolledBackEvents missing = new RolledBackEvents();
  private final Occurrence key;

  // The events of the present timeline, in order: up to the latest prediction, and since.
  private final ArrayDeque<Occurrence> told = new ArrayDeque<>(1024);
  private final ArrayDeque<Occurrence> fresh = new ArrayDeque<>(1024);

  private final List<Occurrence> all = new ArrayList<>();
  private final ArrayDeque<Occurrence> spare = new ArrayDeque<>();
  private int mostFields;
  private long nextId;
  private long dropped;

  OpenEvents(int windowTicks, int maxOpen, Numbers numbers, Consumer<Occurrence> audience) {
    this.windowTicks = windowTicks;
    this.maxOpen = maxOpen;
    this.numbers = numbers;
    this.audience = audience;
    key = new Occurrence(numbers, 0);
  }

  long nextId() {
    return nextId;
  }

  long dropped() {
    return dropped;
  }

  /** Takes {@code tick} and all later ones out of the timeline. */
  void supersede(long tick) {
    supersede(fresh, tick);
    supersede(told, tick);
  }

  private void supersede(ArrayDeque<Occurrence> events, long tick) {
    while (!events.isEmpty() && events.getLast().tick() >= tick) {
      Occurrence event = events.removeLast();
      if (event.id == Occurrence.UNTOLD) {
        spare.addLast(event);
      } else {
        missing.add(event);
      }
    }
  }

  /** Appends a tick's events. Those that are new get {@code newId}. */
  void add(long tick, TickLog.Emitted events, long newId) {
    for (int i = 0, size = events.size(); i < size; i++) {
      key.readKey(events, i);
      Occurrence event = missing.claim(key, tick - windowTicks, tick + windowTicks);
      if (event == null) {
        event = open(newId);
      }
      if (event == null) {
        dropped++;
      } else {
        event.readValues(tick, events, i);
        fresh.addLast(event);
      }
    }
  }

  private @Nullable Occurrence open(long id) {
    if (key.type().fields().size() > mostFields) {
      // All at once, so that no later tick has to widen the one that it happens to draw.
      mostFields = key.type().fields().size();
      all.forEach(each -> each.reserve(mostFields));
    }
    if (spare.isEmpty()) {
      for (int size = Math.clamp(4L * all.size(), Math.min(256, maxOpen), maxOpen);
          all.size() < size; ) {
        all.add(new Occurrence(numbers, mostFields));
        spare.addLast(all.getLast());
      }
    }
    Occurrence event = spare.pollLast();
    if (event != null) {
      event.copyKey(key);
      event.id = id;
      event.judged = false;
    }
    return event;
  }

  /** Gives an event that was told its final values, or takes it out of the timeline. */
  void judge(long tick, TickLog.Emitted events, int index, boolean stands) {
    key.readKey(events, index);
    boolean found = false;
    // Once around the queue, which keeps its order and needs no iterator.
    for (int left = told.size(); left > 0; left--) {
      Occurrence event = told.removeFirst();
      boolean meant = !found && !event.judged && event.tick() == tick && event.hasKeyOf(key);
      found |= meant;
      event.judged |= meant;
      if (meant && !stands) {
        missing.add(event);
      } else {
        if (meant) {
          event.readValues(tick, events, index);
        }
        told.addLast(event);
      }
    }
  }

  /** Tells of the events that have run for the first time. */
  void predict() {
    while (!fresh.isEmpty()) {
      Occurrence event = fresh.removeFirst();
      told.addLast(event);
      if (event.id == Occurrence.UNTOLD) {
        event.id = nextId++;
        event.phase = VisualEvent.Phase.PREDICTED;
        audience.accept(event);
      }
    }
  }

  /** Confirms a tick's events, and cancels those that no tick still open could claim. */
  void confirm(long tick) {
    while (!told.isEmpty() && told.getFirst().tick() <= tick) {
      close(told.removeFirst(), VisualEvent.Phase.CONFIRMED);
    }
    cancelUntil(tick - windowTicks);
  }

  /** Cancels the events up to {@code tick} that are out of the timeline. */
  void cancelUntil(long tick) {
    for (Occurrence event = missing.take(tick); event != null; event = missing.take(tick)) {
      close(event, VisualEvent.Phase.CANCELLED);
    }
  }

  /** Cancels the events of {@code state} and later ticks, which will never be rerun. */
  void discard(long state) {
    supersede(state);
    missing.takeFrom(state, event -> close(event, VisualEvent.Phase.CANCELLED));
  }

  /** Confirms the events before {@code state}, and cancels all others. */
  void finish(long state) {
    supersede(state);
    confirm(state - 1);
    cancelUntil(Long.MAX_VALUE);
  }

  private void close(Occurrence event, VisualEvent.Phase phase) {
    event.phase = phase;
    audience.accept(event);
    spare.addLast(event);
  }
}
