package dev.gatun.ecs.schedule;

import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.EntityKeys;
import java.util.BitSet;

/**
 * Which components the barrier has removed so far. It indexes the tick's log only when asked, so a
 * tick in which no write meets a removal pays nothing for it.
 */
final class Removals {
  private final TickState tick;
  private final BitSet components;

  /** For each entity and component: the place of its latest removal in the log. */
  private final EntityKeys places;

  private int indexed;

  Removals(TickState tick) {
    this.tick = tick;
    components = new BitSet(tick.storage.schema.componentCount());
    places = new EntityKeys(tick.storage.buffers, 1);
  }

  void clear() {
    components.clear();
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
        int key = places.find(from, removed);
        places.set(key != EntityKeys.NONE ? key : places.add(from, removed), 0, indexed);
      }
    }
    int key = places.find(entity, component.id);
    return key != EntityKeys.NONE && places.get(key, 0) >= place;
  }
}
