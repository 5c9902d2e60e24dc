package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.access.EditorView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.storage.ChangeStep;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.memory.buffer.LongList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Ends a tick, or a part of one, on one thread: applies the outboxes in order, then the destroys,
 * and then the single items of lists.
 */
final class Barrier {
  private final TickState tick;
  private final EditorView editor;

  /** For each operation of one system: its source row, and then its {@link #address}. */
  private final LongList order;

  /** The {@link #address} of each operation that adds or removes an item. */
  private final LongList itemOperations;

  private final Removals removals;
  private final Replacements replacements;
  private final LongUnaryOperator resolver = this::resolve;
  private @Nullable SystemDeclaration issuer;

  /** The tick's barriers, of which the last ends it. */
  private final ChangeStep[] steps;

  private int appliedSteps;
  private int appliedOutboxes;
  private long operationValues;

  /** What each entity that is spawned for {@link #taggedPlayer} gains. */
  private @Nullable Component<?> spawnTag;

  private int taggedPlayer;

  Barrier(TickState tick, EditorView editor, int inMidTick) {
    steps = new ChangeStep[inMidTick + 1];
    Arrays.setAll(steps, part -> new ChangeStep(part, part, part == inMidTick));
    this.tick = tick;
    this.editor = editor;
    order = tick.storage.buffers.newList();
    itemOperations = tick.storage.buffers.newList();
    removals = new Removals(tick);
    replacements = new Replacements(tick, removals);
  }

  void tagSpawns(int player, Component<?> tag) {
    taggedPlayer = player;
    spawnTag = tag;
  }

  void beginTick() {
    appliedSteps = 0;
    appliedOutboxes = 0;
    operationValues = 0;
    removals.clear();
  }

  /** Applies the outboxes of the systems before {@code barrier}. */
  void applyInMidTick(ScheduledSystem barrier) {
    SystemEvent event = FlightEvents.beginSystem(barrier.declaration.name(), tick.number);
    apply(barrier.earlierOutboxes);
    if (event != null) {
      event.commit();
    }
  }

  /** Applies all that are left, and ends the tick. */
  void apply() {
    apply(tick.outboxes.size());
  }

  private void apply(int endOutbox) {
    ChangeStep step = steps[appliedSteps++];
    int firstChange = tick.record.changeCount();
    issuer = null;
    order.clear();
    itemOperations.clear();
    replacements.clear();
    try {
      if (!step.isLast()) {
        tick.storage.directory.beforeBarrierInMidTick();
      }
      editor.open(tick.number, tick.record, step);
      for (int i = appliedOutboxes; i < endOutbox; i++) {
        LaneOutbox outbox = tick.outboxes.get(i);
        issuer = outbox.system;
        operationValues += outbox.operations.values.size();
        outbox.operations.requireRoom(operationValues);
        if (outbox.isInterleaved()) {
          applyInterleaved(outbox);
        } else {
          for (int at = 0; at < outbox.operations.values.size(); at += Operation.STRIDE) {
            apply(outbox, at);
          }
        }
      }
      issuer = null;
      editor.destroyDoomed();
      for (int i = 0; i < itemOperations.size(); i++) {
        changeItem(outboxAt(itemOperations.get(i)), (int) itemOperations.get(i));
      }
      issuer = null;
      if (spawnTag != null) {
        addToSpawns(spawnTag, firstChange);
      }
      // A replay holds only ticks that ran, and in an older one the later replacement won.
      if (!tick.storage.playsReplay) {
        replacements.requireNoClash();
      }
      editor.finish();
      if (!step.isLast()) {
        tick.predicted.rowsMoved();
      }
      // Later systems and history read the messages, and to them a provisional reference means
      // nothing.
      for (; appliedOutboxes < endOutbox; appliedOutboxes++) {
        tick.outboxes.get(appliedOutboxes).mapMessages(resolver);
      }
      if (step.isLast()) {
        tick.storage.directory.endTick();
        for (int type = 0; type < tick.messageTypes.size(); type++) {
          tick.record.mailbox(type).gather(tick.outboxes, tick.sort);
        }
      }
    } catch (RuntimeException failure) {
      String place =
          issuer == null ? "the barrier" : "an operation of system \"" + issuer.name() + "\"";
      throw new TickAbortedException(tick.number, place, failure);
    } finally {
      editor.close();
    }
  }

  private void addToSpawns(Component<?> tag, int firstChange) {
    for (int change = firstChange, end = tick.record.changeCount(); change < end; change++) {
      long entity = tick.record.changedEntity(change);
      if (tick.record.isSpawnFor(change, taggedPlayer) && editor.isAlive(entity)) {
        editor.add(entity, tag);
      }
    }
  }

  /**
   * Notes the operations of one lane, and after its system's last applies them all by source row.
   */
  @SuppressWarnings("ReferenceEquality")
  private void applyInterleaved(LaneOutbox outbox) {
    LongList values = outbox.operations.values;
    for (int at = 0; at < values.size(); at += Operation.STRIDE) {
      order.accept(values.get(at));
      order.accept(address(outbox, at));
    }
    int next = outbox.id + 1;
    if (next == tick.outboxes.size() || tick.outboxes.get(next).system != outbox.system) {
      tick.sort.sort(order, 0, 2);
      for (int i = 1; i < order.size(); i += 2) {
        apply(outboxAt(order.get(i)), (int) order.get(i));
      }
      order.clear();
    }
  }

  /** An operation's outbox in the high half, and its place there in the low. */
  private static long address(LaneOutbox outbox, int at) {
    return (long) outbox.id << 32 | at;
  }

  private LaneOutbox outboxAt(long address) {
    return tick.outboxes.get((int) (address >>> 32));
  }

  private void apply(LaneOutbox outbox, int at) {
    LongList values = outbox.operations.values;
    int argument = Operation.argument(values, at);
    long subject = values.get(at + Operation.ENTITY);
    long bits = values.get(at + Operation.BITS);
    Operation kind = Operation.at(values, at);
    switch (kind) {
      case SPAWN -> {
        long entity = editor.spawnFor((int) bits, (Blueprint) outbox.objects.get(argument));
        outbox.spawned.set(Provisional.spawn(subject), entity);
      }
      case SPAWNED_EARLY -> {}
      case SPAWN_MANY ->
          editor.spawn(
              (Blueprint) outbox.objects.get(argument),
              (int) bits,
              (Operations.Initializer) outbox.objects.get((int) subject));
      case EMIT -> emit((EventType<?>) outbox.objects.get(argument), outbox.payloads, (int) bits);
      case DESTROY -> editor.destroy(resolve(subject));
      case DESTROY_ALL -> editor.destroyAll((Query) outbox.objects.get(argument));
      case ADD -> editor.add(resolve(subject), component(argument));
      case ADD_ALL -> editor.addAll((Query) outbox.objects.get(argument), component((int) bits));
      case REMOVE -> {
        removals.expect(argument);
        editor.remove(resolve(subject), component(argument));
      }
      case REMOVE_ALL -> {
        removals.expect((int) bits);
        editor.removeAll((Query) outbox.objects.get(argument), component((int) bits));
      }
      case REPLACE -> replace(resolve(subject), slot(argument), outbox, at);
      case ADD_ITEM, REMOVE_ITEM -> itemOperations.accept(address(outbox, at));
      case SET -> set(resolve(subject), slot(argument), bits);
      case SET_SINGLETON ->
          editor.setBits(slot(argument).field, resolve(slot(argument).field, bits));
    }
    if (tick.predicted.notesIssuers && kind.makesEvents()) {
      int index = (int) (bits >>> 32) - 1;
      tick.record.noteIssuer(
          outbox.system.name().hashCode(),
          index < 0 ? 0 : networkId(tick.storage.directory.handleAt(index)));
    }
  }

  private void set(long entity, FieldSlot slot, long bits) {
    if (!removals.isGone(entity, slot.component)) {
      editor.setBits(entity, slot.field, resolve(slot.field, bits));
    }
  }

  private void changeItem(LaneOutbox outbox, int at) {
    issuer = outbox.system;
    LongList values = outbox.operations.values;
    FieldSlot slot = slot(Operation.argument(values, at));
    long entity = resolve(values.get(at + Operation.ENTITY));
    if (entity != Entity.NONE
        && (tick.storage.directory.findLive(entity) == 0
            || removals.isGone(entity, slot.component))) {
      return;
    }
    ListField list = (ListField) slot.field;
    int start = (int) values.get(at + Operation.BITS);
    Provisional.map(outbox.payloads, start, list.itemFields(), resolver);
    ListView.Writable items = editor.writableItems(entity, list);
    if (Operation.at(values, at) == Operation.ADD_ITEM) {
      ItemChanges.append(items, list, outbox.payloads, start);
    } else {
      ItemChanges.remove(items, list, outbox.payloads, start);
    }
  }

  private void replace(long entity, FieldSlot slot, LaneOutbox outbox, int at) {
    if (removals.isGone(entity, slot.component)) {
      return;
    }
    GrowingField list = (GrowingField) slot.field;
    LongList items = outbox.replacements;
    int start = (int) outbox.operations.values.get(at + Operation.BITS);
    List<Field> parts = list.itemFields();
    for (int i = 0; i < items.get(start); i++) {
      Provisional.map(items, start + 1 + i * parts.size(), parts, resolver);
    }
    editor.emptied(entity, list).appendBuffered(items, start);
    replacements.add(entity, slot, outbox, at);
  }

  private void emit(EventType<?> type, LongList values, int start) {
    EventLayout.mapProvisional(values, start, type, resolver);
    long source = values.get(start + EventLayout.SOURCE);
    long target = values.get(start + EventLayout.TARGET);
    if (tick.predicted.areLeftOut(source, target)) {
      return;
    }
    int event = tick.record.emit(type, source, networkId(source), target, networkId(target));
    tick.record.copyEventValues(event, values, start);
  }

  /** Destroys come later, so an entity that dies in this tick still has its network id. */
  private long networkId(long entity) {
    return entity != Entity.NONE && editor.isAlive(entity) ? editor.networkId(entity) : 0;
  }

  /** The handle that a provisional reference was given. A handle is returned as it is. */
  private long resolve(long entity) {
    if (!Entity.isProvisional(entity)) {
      return entity;
    }
    int issuing = Provisional.outbox(entity);
    int spawn = Provisional.spawn(entity);
    if (issuing >= tick.outboxes.size() || spawn >= tick.outboxes.get(issuing).spawned.size()) {
      throw new StaleHandleException(entity);
    }
    LaneOutbox outbox = tick.outboxes.get(issuing);
    if (outbox.spawned.get(spawn) <= 0) {
      spawnEarly(outbox, spawn);
    }
    return outbox.spawned.get(spawn);
  }

  /**
   * Makes a spawn before its turn, for a list or an event that was begun first and then given the
   * reference. Until a spawn is made, its place in the outbox is kept, complemented, for its
   * handle.
   */
  private void spawnEarly(LaneOutbox outbox, int spawn) {
    LongList values = outbox.operations.values;
    if (outbox.spawned.get(spawn) == Entity.NONE) {
      for (int at = 0; at < values.size(); at += Operation.STRIDE) {
        int each = Provisional.spawn(values.get(at + Operation.ENTITY));
        if (Operation.at(values, at) == Operation.SPAWN
            && outbox.spawned.get(each) == Entity.NONE) {
          outbox.spawned.set(each, ~at);
        }
      }
    }
    int at = (int) ~outbox.spawned.get(spawn);
    apply(outbox, at);
    Operation.SPAWNED_EARLY.write(values, at, 0);
  }

  private long resolve(Field field, long bits) {
    return field instanceof EntityField ? resolve(bits) : bits;
  }

  private FieldSlot slot(int ordinal) {
    return tick.storage.schema.field(ordinal);
  }

  private Component<?> component(int id) {
    return tick.storage.schema.component(id).component;
  }
}
