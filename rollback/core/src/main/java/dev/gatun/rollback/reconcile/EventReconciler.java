package dev.gatun.rollback.reconcile;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.event.VisualEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows each event from its first run until it is confirmed or cancelled. */
public final class EventReconciler {
  private final int windowTicks;
  private final int maxOpen;
  private final Numbers numbers;
  private final StableIds ids;
  private final Consumer<OpenEvent> audience;
  private final RolledBackEvents missing = new RolledBackEvents();
  private final OpenEvent key;

  // The events of the present timeline, in order: up to the latest prediction, and since.
  private final ArrayDeque<OpenEvent> told = new ArrayDeque<>(1024);
  private final ArrayDeque<OpenEvent> fresh = new ArrayDeque<>(1024);

  private final List<OpenEvent> all = new ArrayList<>();
  private final ArrayDeque<OpenEvent> spare = new ArrayDeque<>();
  private int mostFields;
  private long nextId;
  private long dropped;

  public EventReconciler(
      int windowTicks, int maxOpen, Numbers numbers, StableIds ids, Consumer<OpenEvent> audience) {
    this.ids = ids;
    this.windowTicks = windowTicks;
    this.maxOpen = maxOpen;
    this.numbers = numbers;
    this.audience = audience;
    key = new OpenEvent(numbers, 0, null);
  }

  public long nextId() {
    return nextId;
  }

  public long dropped() {
    return dropped;
  }

  /** Takes {@code tick} and all later ones out of the timeline. */
  public void supersede(long tick) {
    while (!fresh.isEmpty() && fresh.getLast().tick() >= tick) {
      rollBack(fresh.removeLast());
    }
    while (!told.isEmpty() && told.getLast().tick() >= tick) {
      rollBack(told.removeLast());
    }
  }

  /** Takes the events that pass a test out of the timeline, whatever their ticks. */
  public void supersedeIf(Predicate<OpenEvent> test) {
    supersedeIf(fresh, test);
    supersedeIf(told, test);
  }

  private void supersedeIf(ArrayDeque<OpenEvent> events, Predicate<OpenEvent> test) {
    for (int left = events.size(); left > 0; left--) {
      if (test.test(events.getLast())) {
        rollBack(events.removeLast());
      } else {
        events.addFirst(events.removeLast());
      }
    }
  }

  private void rollBack(OpenEvent event) {
    if (event.id == OpenEvent.UNTOLD) {
      spare.addLast(event);
    } else {
      missing.add(event);
    }
  }

  /**
   * Expects the rolled-back events of some earlier ticks in {@code laterTick} instead, unless they
   * were moved before.
   */
  public void postpone(long firstTick, long endTick, long laterTick) {
    for (long tick = Math.min(endTick, laterTick) - 1; tick >= firstTick; tick--) {
      missing.postpone(tick, laterTick);
    }
  }

  /**
   * Confirms the rolled-back event that a server's stands for, with the server's values. Returns
   * whether there was one.
   */
  public boolean confirmAs(long tick, TickLog.Emitted events, int index) {
    key.readKey(events, index, ids);
    OpenEvent event = missing.claim(key, tick - windowTicks, tick + windowTicks);
    if (event != null) {
      event.readValues(tick, events, index);
      close(event, VisualEvent.Phase.CONFIRMED);
    }
    return event != null;
  }

  /** Appends a tick's events. Those that are new get {@code newId}. */
  public void add(long tick, TickLog.Emitted events, long newId) {
    for (int i = 0, size = events.size(); i < size; i++) {
      key.readKey(events, i, ids);
      OpenEvent event = missing.claim(key, tick - windowTicks, tick + windowTicks);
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

  private @Nullable OpenEvent open(long id) {
    if (key.type().fields().size() > mostFields) {
      // All at once, so that no later tick has to widen the one that it happens to draw.
      mostFields = key.type().fields().size();
      all.forEach(each -> each.reserve(mostFields));
    }
    if (spare.isEmpty()) {
      for (int size = Math.clamp(4L * all.size(), Math.min(256, maxOpen), maxOpen);
          all.size() < size; ) {
        all.add(new OpenEvent(numbers, mostFields, key));
        spare.addLast(all.getLast());
      }
    }
    OpenEvent event = spare.pollLast();
    if (event != null) {
      event.copyKey(key);
      event.id = id;
      event.judged = false;
    }
    return event;
  }

  /** Gives an event that was told its final values, or takes it out of the timeline. */
  public void judge(long tick, TickLog.Emitted events, int index, boolean stands) {
    key.readKey(events, index, ids);
    boolean found = false;
    // Once around the queue, which keeps its order and needs no iterator.
    for (int left = told.size(); left > 0; left--) {
      OpenEvent event = told.removeFirst();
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
  public void predict() {
    while (!fresh.isEmpty()) {
      OpenEvent event = fresh.removeFirst();
      told.addLast(event);
      if (event.id == OpenEvent.UNTOLD) {
        event.id = nextId++;
        event.phase = VisualEvent.Phase.PREDICTED;
        audience.accept(event);
      }
    }
  }

  /** Confirms a tick's events, and cancels those that no tick still open could claim. */
  public void confirm(long tick) {
    confirmTold(tick);
    cancelUntil(tick - windowTicks);
  }

  /** Confirms the events up to {@code tick} that are in the timeline, and have been told of. */
  public void confirmTold(long tick) {
    while (!told.isEmpty() && told.getFirst().tick() <= tick) {
      close(told.removeFirst(), VisualEvent.Phase.CONFIRMED);
    }
  }

  /** Cancels the events up to {@code tick} that are out of the timeline. */
  public void cancelUntil(long tick) {
    for (OpenEvent event = missing.take(tick); event != null; event = missing.take(tick)) {
      close(event, VisualEvent.Phase.CANCELLED);
    }
  }

  /** Cancels the events of {@code state} and later ticks, which will never be rerun. */
  public void discard(long state) {
    supersede(state);
    missing.takeFrom(state, event -> close(event, VisualEvent.Phase.CANCELLED));
  }

  /** Confirms the events before {@code state}, and cancels all others. */
  public void finish(long state) {
    supersede(state);
    confirm(state - 1);
    cancelUntil(Long.MAX_VALUE);
  }

  private void close(OpenEvent event, VisualEvent.Phase phase) {
    event.phase = phase;
    audience.accept(event);
    spare.addLast(event);
  }
}
