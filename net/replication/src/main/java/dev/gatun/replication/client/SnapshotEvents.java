package dev.gatun.replication.client;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.plan.Plan;
import dev.gatun.rollback.wire.Malformed;
import java.util.ArrayList;
import java.util.List;

/**
 * A snapshot's events. They come cell by cell, and are put back in the order in which they
 * happened.
 */
final class SnapshotEvents {
  private final List<MirroredEvent> events = new ArrayList<>();
  private final LongList orders = new LongList();
  private final LongLongHashMap places = new LongLongHashMap(64);

  void clear() {
    for (int i = 0; i < orders.size(); i++) {
      places.remove(orders.get(i) + 1);
    }
    orders.clear();
  }

  void read(SnapshotReader in, Plan plan, int type, long snapshotTick) {
    if (type >= plan.events.size() || orders.size() == Mirror.MAX_EVENTS) {
      throw new Malformed("a snapshot has an unknown event, or over " + Mirror.MAX_EVENTS);
    }
    if (events.size() == orders.size()) {
      events.add(new MirroredEvent(plan.events.get(type)));
    }
    MirroredEvent event = events.get(orders.size());
    event.read(in, plan.events.get(type), snapshotTick);
    if (places.get(event.order + 1) != 0) {
      throw new Malformed("a snapshot has an event twice");
    }
    orders.accept(event.order);
    places.put(event.order + 1, orders.size());
  }

  void finish(Mirror mirror) {
    for (int i = 0; i < orders.size(); i++) {
      events.get(i).resolve(mirror);
    }
    orders.sort();
  }

  int size() {
    return orders.size();
  }

  MirroredEvent get(int index) {
    return events.get((int) places.get(orders.get(index) + 1) - 1);
  }
}
