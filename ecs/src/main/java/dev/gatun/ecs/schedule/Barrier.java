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
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.memory.buffer.LongList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ends a tick on one thread: applies every outbox in order, then the destroys, and then the single
 * items of lists.
 */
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

  /** For each item that is added or removed: its outbox, and its operation's place there. */
  private final LongList itemOperations;

  private final Removals removals;
  private final Replacements replacements;
  private @Nullable SystemDeclaration issuer;
  private int firstLane;

  Barrier(TickState tick, EditorView editor) {
    this.tick = tick;
    this.editor = editor;
    order = tick.storage.buffers.newList();
    itemOperations = tick.storage.buffers.newList();
    removals = new Removals(tick);
    replacements = new Replacements(tick, removals);
  }

  void apply() {
    issuer = null;
    itemOperations.clear();
    removals.clear();
    replacements.clear();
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
      editor.destroyDoomed();
      for (int i = 0; i < itemOperations.size(); i++) {
        changeItem(
            tick.outboxes.get((int) (itemOperations.get(i) >>> 32)), (int) itemOperations.get(i));
      }
      issuer = null;
      // A replay holds only ticks that ran, and in an older one the later replacement won.
      if (!tick.storage.playsReplay) {
        replacements.requireNoClash();
      }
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
        int source = firstLane + ((int) (order.get(i) >>> PLACE_BITS) & ((1 << LANE_BITS) - 1));
        apply(tick.outboxes.get(source), (int) order.get(i) & ((1 << PLACE_BITS) - 1));
      }
    }
  }

  private void apply(LaneOutbox outbox, int at) {
    LongList values = outbox.operations.values;
    int argument = (int) (values.get(at + 1) >> 32);
    long subject = values.get(at + 2);
    long bits = values.get(at + 3);
    switch (KINDS[(int) values.get(at + 1)]) {
      case SPAWN -> spawn(outbox, at);
      case SPAWNED_EARLY -> {}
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
      case REMOVE -> {
        removals.expect(argument);
        editor.remove(resolve(subject), component(argument));
      }
      case REMOVE_ALL -> {
        removals.expect(argument);
        editor.removeAll((Query) outbox.objects.get((int) subject), component(argument));
      }
      case REPLACE -> replace(resolve(subject), slot(argument), outbox, at);
      case ADD_ITEM, REMOVE_ITEM -> itemOperations.accept((long) outbox.id << 32 | at);
      case SET -> set(resolve(subject), slot(argument), bits);
      case SET_SINGLETON -> editor.setBits(field(argument), resolve(field(argument), bits));
    }
  }

  private void spawn(LaneOutbox outbox, int at) {
    LongList values = outbox.operations.values;
    Blueprint blueprint = (Blueprint) outbox.objects.get((int) (values.get(at + 1) >> 32));
    outbox.assign(values.get(at + 2), editor.spawnFor((int) values.get(at + 3), blueprint));
  }

  private void set(long entity, FieldSlot slot, long bits) {
    if (!removals.isGone(entity, slot.component)) {
      editor.setBits(entity, slot.field, resolve(slot.field, bits));
    }
  }

  private void changeItem(LaneOutbox outbox, int at) {
    issuer = outbox.system;
    LongList values = outbox.operations.values;
    FieldSlot slot = slot((int) (values.get(at + 1) >> 32));
    long entity = resolve(values.get(at + 2));
    if (entity != Entity.NONE
        && (tick.storage.directory.findLive(entity) == 0
            || removals.isGone(entity, slot.component))) {
      return;
    }
    ListField list = (ListField) slot.field;
    int start = (int) values.get(at + 3);
    LongList item = outbox.itemChanges.values;
    for (int part = 0; part < list.itemFields().size(); part++) {
      int place = ItemChanges.bitsAt(start, part);
      item.set(place, resolve(list.itemFields().get(part), item.get(place)));
    }
    ListView.Writable items = editor.writableItems(entity, list);
    if (KINDS[(int) values.get(at + 1)] == LaneOutbox.Kind.ADD_ITEM) {
      outbox.itemChanges.appendTo(items, list, start);
    } else {
      outbox.itemChanges.removeFrom(items, list, start);
    }
  }

  private void replace(long entity, FieldSlot slot, LaneOutbox outbox, int at) {
    if (removals.isGone(entity, slot.component)) {
      return;
    }
    GrowingField list = (GrowingField) slot.field;
    LongList items = outbox.items;
    int start = (int) outbox.operations.values.get(at + 3);
    List<Field> parts = list.itemFields();
    for (int i = 0; i < items.get(start) * parts.size(); i++) {
      items.set(start + 1 + i, resolve(parts.get(i % parts.size()), items.get(start + 1 + i)));
    }
    editor.emptied(entity, list).appendBuffered(items, start);
    replacements.add(entity, slot, outbox, at);
  }

  /** Destroys come later, so an entity that dies in this tick still has its network id. */
  private void recordEvent(EventList drafts, int draft) {
    int event = tick.record.emit(drafts, draft);
    EventList events = tick.record.emitted;
    noteEntity(event, EventList.SOURCE, EventList.SOURCE_ID);
    noteEntity(event, EventList.TARGET, EventList.TARGET_ID);
    List<Field> fields = events.type(event).fields();
    for (int i = 0; i < fields.size(); i++) {
      int place = EventList.FIRST_FIELD + i;
      events.set(event, place, resolve(fields.get(i), events.get(event, place)));
    }
  }

  private void noteEntity(int event, int place, int idPlace) {
    EventList events = tick.record.emitted;
    long entity = resolve(events.get(event, place));
    events.set(event, place, entity);
    boolean lives = entity != Entity.NONE && editor.isAlive(entity);
    events.set(event, idPlace, lives ? editor.networkId(entity) : 0);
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

  /** The handle that a provisional reference was given. A handle is returned as it is. */
  private long resolve(long entity) {
    if (!Entity.isProvisional(entity)) {
      return entity;
    }
    LaneOutbox outbox = LaneOutbox.issuerOf(tick, entity);
    return outbox.assigned(entity) > 0 ? outbox.assigned(entity) : spawnEarly(outbox, entity);
  }

  /**
   * Makes a spawn before its turn, for a list or an event that was begun first and then given the
   * reference. Until a spawn is made, its place in the outbox is kept, complemented, for its
   * handle.
   */
  @SuppressWarnings("EnumOrdinal")
  private long spawnEarly(LaneOutbox outbox, long reference) {
    LongList values = outbox.operations.values;
    if (outbox.assigned(reference) == Entity.NONE) {
      for (int at = 0; at < values.size(); at += LaneOutbox.STRIDE) {
        if (KINDS[(int) values.get(at + 1)] == LaneOutbox.Kind.SPAWN
            && outbox.assigned(values.get(at + 2)) == Entity.NONE) {
          outbox.assign(values.get(at + 2), ~at);
        }
      }
    }
    int at = (int) ~outbox.assigned(reference);
    spawn(outbox, at);
    values.set(at + 1, LaneOutbox.Kind.SPAWNED_EARLY.ordinal());
    return outbox.assigned(reference);
  }

  private long resolve(Field field, long bits) {
    return field instanceof EntityField ? resolve(bits) : bits;
  }

  private Field field(int ordinal) {
    return slot(ordinal).field;
  }

  private FieldSlot slot(int ordinal) {
    return tick.storage.schema.field(ordinal);
  }

  private Component<?> component(int id) {
    return tick.storage.schema.component(id).component;
  }
}
