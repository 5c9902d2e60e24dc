package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.access.EditorView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.LongList;
import java.util.List;

/** Ends a tick by applying every outbox, in order, on one thread. */
final class Barrier {
  private static final LaneOutbox.Kind[] KINDS = LaneOutbox.Kind.values();

  // With a source row, which is below Entity.MAX_ALIVE, these fill the 63 bits of a sort key.
  private static final int PLACE_BITS =
      Integer.numberOfTrailingZeros(Outbox.MAX_OPERATIONS * LaneOutbox.STRIDE);
  private static final int LANE_BITS =
      Long.SIZE - 1 - Integer.numberOfTrailingZeros(Entity.MAX_ALIVE) - PLACE_BITS;

  /** The most lanes of one system. */
  static final int MAX_LANES = 1 << LANE_BITS;

  private final TickState tick;
  private final EditorView editor;

  /** For each operation of one system: its source row, its lane, and its place there. */
  private final LongList order;

  private int firstLane;

  Barrier(TickState tick, EditorView editor) {
    this.tick = tick;
    this.editor = editor;
    order = tick.storage.buffers.newList();
  }

  void apply() {
    SystemDeclaration issuer = null;
    try {
      editor.open(tick.number, tick.record);
      long total = 0;
      for (int i = 0; i < tick.outboxes.size(); i++) {
        LaneOutbox outbox = tick.outboxes.get(i);
        issuer = outbox.system;
        total += outbox.operations.values.size();
        outbox.operations.requireRoom(total);
        if (outbox.isInterleaved()) {
          applyInterleaved(i);
        } else {
          for (int at = 0; at < outbox.operations.values.size(); at += LaneOutbox.STRIDE) {
            apply(outbox, at);
          }
        }
      }
      issuer = null;
      editor.finish();
      tick.storage.directory.endTick();
      for (int type = 0; type < tick.messageTypes.size(); type++) {
        recordMessages(tick.record.mailbox(type));
      }
    } catch (RuntimeException failure) {
      String place =
          issuer == null ? "the barrier" : "an operation of system \"" + issuer.name() + "\"";
      throw new TickAbortedException(tick.number, place, failure);
    } finally {
      editor.close();
    }
  }

  /**
   * Notes the operations of one lane, and after its system's last applies them all by source row.
   */
  @SuppressWarnings("ReferenceEquality")
  private void applyInterleaved(int lane) {
    LaneOutbox outbox = tick.outboxes.get(lane);
    LongList values = outbox.operations.values;
    if (lane == 0 || tick.outboxes.get(lane - 1).system != outbox.system) {
      firstLane = lane;
      order.clear();
    }
    for (int at = 0; at < values.size(); at += LaneOutbox.STRIDE) {
      order.accept((values.get(at) << LANE_BITS | (lane - firstLane)) << PLACE_BITS | at);
    }
    if (lane + 1 == tick.outboxes.size() || tick.outboxes.get(lane + 1).system != outbox.system) {
      order.sort();
      for (int i = 0; i < order.size(); i++) {
        int issuer = firstLane + ((int) (order.get(i) >>> PLACE_BITS) & ((1 << LANE_BITS) - 1));
        apply(tick.outboxes.get(issuer), (int) order.get(i) & ((1 << PLACE_BITS) - 1));
      }
    }
  }

  private void apply(LaneOutbox outbox, int at) {
    LongList values = outbox.operations.values;
    int argument = (int) (values.get(at + 1) >> 32);
    long subject = values.get(at + 2);
    long bits = values.get(at + 3);
    switch (KINDS[(int) values.get(at + 1)]) {
      case SPAWN ->
          outbox.assign(
              subject, editor.spawnFor((int) bits, (Blueprint) outbox.objects.get(argument)));
      case SPAWN_MANY ->
          editor.spawn(
              (Blueprint) outbox.objects.get(argument),
              (int) bits,
              (Operations.Initializer) outbox.objects.get((int) subject));
      case EMIT -> recordEvent(outbox.events, argument);
      case DESTROY -> editor.destroy(resolve(subject));
      case DESTROY_ALL -> editor.destroyAll((Query) outbox.objects.get((int) subject));
      case ADD -> editor.add(resolve(subject), component(argument));
      case ADD_ALL -> editor.addAll((Query) outbox.objects.get((int) subject), component(argument));
      case REMOVE -> editor.remove(resolve(subject), component(argument));
      case REMOVE_ALL ->
          editor.removeAll((Query) outbox.objects.get((int) subject), component(argument));
      case REPLACE ->
          replace(resolve(subject), (GrowingField) field(argument), outbox.items, (int) bits);
      case SET -> editor.setBits(resolve(subject), field(argument), resolve(field(argument), bits));
      case SET_SINGLETON -> editor.setBits(field(argument), resolve(field(argument), bits));
    }
  }

  private void replace(long entity, GrowingField list, LongList items, int start) {
    List<Field> parts = list.itemFields();
    for (int i = 0; i < items.get(start) * parts.size(); i++) {
      items.set(start + 1 + i, resolve(parts.get(i % parts.size()), items.get(start + 1 + i)));
    }
    editor.emptied(entity, list).appendBuffered(items, start);
  }

  /** Destroys come last, so every entity that an event names still has its network id. */
  private void recordEvent(EventList drafts, int draft) {
    int event = tick.record.emit(drafts, draft);
    EventList events = tick.record.emitted;
    noteEntity(event, EventList.SOURCE, EventList.SOURCE_ORIGIN);
    noteEntity(event, EventList.TARGET, EventList.TARGET_ORIGIN);
    List<Field> fields = events.type(event).fields();
    for (int i = 0; i < fields.size(); i++) {
      int place = EventList.FIRST_FIELD + i;
      events.set(event, place, resolve(fields.get(i), events.get(event, place)));
    }
  }

  private void noteEntity(int event, int place, int originPlace) {
    EventList events = tick.record.emitted;
    long entity = resolve(events.get(event, place));
    events.set(event, place, entity);
    events.set(event, originPlace, entity == Entity.NONE ? 0 : editor.networkId(entity));
  }

  /** History keeps the messages, and by then a provisional reference would mean nothing. */
  private void recordMessages(Mailbox mailbox) {
    mailbox.gather(tick.outboxes, tick.sort);
    for (int place = Mailbox.TARGET; place < mailbox.stride; place++) {
      if (place == Mailbox.TARGET
          || mailbox.type.fields().get(place - Mailbox.FIRST_FIELD) instanceof EntityField) {
        for (int at = place; at < mailbox.values.size(); at += mailbox.stride) {
          mailbox.values.set(at, resolve(mailbox.values.get(at)));
        }
      }
    }
  }

  private long resolve(long entity) {
    return LaneOutbox.resolve(tick, entity);
  }

  private long resolve(Field field, long bits) {
    return field instanceof EntityField ? resolve(bits) : bits;
  }

  private Field field(int ordinal) {
    return tick.storage.schema.field(ordinal).field;
  }

  private Component<?> component(int id) {
    return tick.storage.schema.component(id).component;
  }
}
