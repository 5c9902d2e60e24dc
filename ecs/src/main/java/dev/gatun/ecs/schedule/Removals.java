package dev.gatun.ecs.schedule;

import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.EntityKeys;
import dev.gatun.memory.buffer.LongList;
import java.util.BitSet;

/**
 * Which components the barrier has removed so far. It indexes the tick's log only when asked, so a
 * tick in which no write meets a removal pays nothing for it.
 */
final class Removals {
  private final TickState tick;
  private final BitSet components;
  private final EntityKeys keys;

  /** For each key: the place of its latest removal in the log. */
  private final LongList places;

  private int indexed;

  Removals(TickState tick) {
    this.tick = tick;
    components = new BitSet(tick.storage.schema.componentCount());
    keys = new EntityKeys(tick.storage.buffers);
    places = tick.storage.buffers.newList();
  }

  void clear() {
    components.clear();
    keys.clear();
    places.clear();
    indexed = 0;
  }

  /** Precedes the removal of a component from any entity. */
  void expect(int componentId) {
    components.set(componentId);
  }

  /** Whether a live entity lacks a component because this barrier removed it. */
  boolean isGone(long entity, ComponentSlot component) {
    return components.get(component.id) && lacks(entity, component) && since(0, entity, component);
  }

  private boolean lacks(long entity, ComponentSlot component) {
    int location = tick.storage.directory.findLive(entity);
    return !tick.storage.has(tick.storage.store.live(), entity, location, component);
  }

  /** Whether the component was removed from the entity at {@code place} of the log, or later. */
  boolean since(int place, long entity, ComponentSlot component) {
    if (!components.get(component.id)) {
      return false;
    }
    for (; indexed < tick.record.changeCount(); indexed++) {
      int removed = tick.record.removedComponent(indexed);
      if (removed >= 0) {
        long from = tick.record.changedEntity(indexed);
        int key = keys.find(from, removed);
        if (key == EntityKeys.NONE) {
          key = keys.add(from, removed);
          places.addZeros(1);
        }
        places.set(key, indexed);
      }
    }
    int key = keys.find(entity, component.id);
    return key != EntityKeys.NONE && places.get(key) >= place;
  }
}
