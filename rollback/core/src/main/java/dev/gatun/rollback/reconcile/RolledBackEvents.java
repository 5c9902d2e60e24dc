package dev.gatun.rollback.reconcile;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events that were shown and then rolled back, until a run claims them or none can. */
final class RolledBackEvents {
  private final LongObjectHashMap<OpenEvent> byKeyAndTick = new LongObjectHashMap<>(512);
  private final LongObjectHashMap<OpenEvent> byTick = new LongObjectHashMap<>(512);

  /** No event is of an earlier tick. */
  private long earliestTick;

  /** No event is of a later tick. */
  private long latestTick;

  /** Puts an event before the others of its tick. */
  void add(OpenEvent event) {
    earliestTick = byTick.isEmpty() ? event.tick() : Math.min(earliestTick, event.tick());
    latestTick = byTick.isEmpty() ? event.tick() : Math.max(latestTick, event.tick());
    long hash = event.keyHash() + event.tick();
    event.nextOfKey = byKeyAndTick.get(hash);
    byKeyAndTick.put(hash, event);
    OpenEvent next = byTick.get(event.tick());
    event.previousOfTick = null;
    event.nextOfTick = next;
    if (next != null) {
      next.previousOfTick = event;
    }
    byTick.put(event.tick(), event);
  }

  /**
   * Takes the earliest event with this key in a range of ticks. Taking the earliest pairs as many
   * as can be paired, so a burst that shifts by a tick shows nothing new.
   */
  @Nullable OpenEvent claim(OpenEvent key, long firstTick, long lastTick) {
    if (byTick.isEmpty()) {
      return null;
    }
    long hash = key.keyHash();
    for (long tick = firstTick; tick <= lastTick; tick++) {
      for (OpenEvent each = byKeyAndTick.get(hash + tick); each != null; each = each.nextOfKey) {
        if (each.tick() == tick && each.hasKeyOf(key)) {
          return remove(each);
        }
      }
    }
    return null;
  }

  /** Takes the earliest event, unless it is later than {@code lastTick}. */
  @Nullable OpenEvent take(long lastTick) {
    for (; earliestTick <= lastTick && !byTick.isEmpty(); earliestTick++) {
      OpenEvent first = byTick.get(earliestTick);
      if (first != null) {
        return remove(first);
      }
    }
    return null;
  }

  /** Takes every event of {@code firstTick} or later, earliest first. */
  void takeFrom(long firstTick, Consumer<OpenEvent> action) {
    for (long tick = firstTick; tick <= latestTick && !byTick.isEmpty(); tick++) {
      for (OpenEvent first = byTick.get(tick); first != null; first = byTick.get(tick)) {
        action.accept(remove(first));
      }
    }
  }

  /** Moves a tick's events to a later one, except those that were moved before. */
  void postpone(long tick, long laterTick) {
    for (OpenEvent next = byTick.get(tick); next != null; ) {
      OpenEvent event = next;
      next = event.nextOfTick;
      if (!event.postponed) {
        remove(event).postponeTo(laterTick);
        add(event);
      }
    }
  }

  private OpenEvent remove(OpenEvent event) {
    long hash = event.keyHash() + event.tick();
    OpenEvent before = Objects.requireNonNull(byKeyAndTick.get(hash));
    if (before.equals(event)) {
      setFirst(byKeyAndTick, hash, event.nextOfKey);
    } else {
      while (!event.equals(before.nextOfKey)) {
        before = Objects.requireNonNull(before.nextOfKey);
      }
      before.nextOfKey = event.nextOfKey;
    }
    if (event.previousOfTick == null) {
      setFirst(byTick, event.tick(), event.nextOfTick);
    } else {
      event.previousOfTick.nextOfTick = event.nextOfTick;
    }
    if (event.nextOfTick != null) {
      event.nextOfTick.previousOfTick = event.previousOfTick;
    }
    return event;
  }

  private static void setFirst(
      LongObjectHashMap<OpenEvent> lists, long key, @Nullable OpenEvent first) {
    if (first == null) {
      lists.remove(key);
    } else {
      lists.put(key, first);
    }
  }
}
