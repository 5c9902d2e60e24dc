package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.trace.RunReads;
import dev.gatun.ecs.trace.TickTrace;
import dev.gatun.ecs.trace.TracedRun;
import dev.gatun.memory.buffer.LongList;
import java.util.ArrayList;
import java.util.List;

/**
 * Traces the runs of one lane, and issues again what a run that is skipped once issued.
 *
 * <pre>
 * issued  | operations' length | operation, and for an event or an item its values | ... | length | messages | ...
 * </pre>
 */
final class RunJournal {
  private static final LaneOutbox.Kind[] KINDS = LaneOutbox.Kind.values();

  final RunReads reads;
  private final TickState tick;
  private final LaneOutbox outbox;
  private final LongList runs;
  private final List<Object> objects = new ArrayList<>();
  private final int[] firstMessages;
  private int run;
  private int firstOperation;
  private long firstSpawn;

  /** What turns a provisional reference of the run that is replayed into one of this attempt. */
  private long shift;

  RunJournal(TickState tick, LaneOutbox outbox) {
    this.tick = tick;
    this.outbox = outbox;
    runs = tick.storage.buffers.newList();

    reads = new RunReads(runs, tick.grids.all.size());
    firstMessages = new int[outbox.drafts.length];
  }

  void clear() {
    runs.clear();
    objects.clear();
  }

  void begin(int location) {
    run = reads.begin(location);
    firstOperation = outbox.operations.values.size();
    firstSpawn = outbox.nextReference();
    for (int i = 0; i < firstMessages.length; i++) {
      firstMessages[i] = outbox.drafts[i].messages.values.size();
    }
  }

  /** The outbox checks that an entity lives. Another run's spawn has no name that would last. */
  void addressed(long entity) {
    if (!Entity.isProvisional(entity)) {
      reads.entity(entity);
    } else if (entity < firstSpawn || entity >= outbox.nextReference()) {
      reads.untraced();
    }
  }

  void end() {
    long issued = (long) outbox.operations.values.size() - firstOperation;
    for (int i = 0; i < firstMessages.length; i++) {
      issued += outbox.drafts[i].messages.values.size() - firstMessages[i];
    }
    if (runs.size() + issued > TickTrace.MAX_VALUES / 2) {
      reads.untraced();
    }
    if (!reads.end() && issued == 0) {
      runs.truncate(run);
      return;
    }
    int firstObject = objects.size();
    if (!reads.isUntraced()) {
      copyOperations();
      for (int i = 0; i < firstMessages.length; i++) {
        LongList messages = outbox.drafts[i].messages.values;
        runs.accept((long) messages.size() - firstMessages[i]);
        runs.addRange(messages, firstMessages[i], messages.size() - firstMessages[i]);
      }
    }
    runs.set(run + TracedRun.LENGTH, (long) runs.size() - run);
    runs.set(run + TracedRun.FIRST_SPAWN, firstSpawn);
    runs.set(run + TracedRun.OBJECTS, (long) objects.size() - firstObject);
  }

  private void copyOperations() {
    LongList operations = outbox.operations.values;
    int length = runs.addZeros(1);
    for (int at = firstOperation; at < operations.size(); at += LaneOutbox.STRIDE) {
      runs.addRange(operations, at, LaneOutbox.STRIDE);
      int argument = (int) (operations.get(at + 1) >> 32);
      switch (KINDS[(int) operations.get(at + 1)]) {
        case SPAWN -> objects.add(outbox.objects.get(argument));
        case DESTROY_ALL, ADD_ALL, REMOVE_ALL ->
            objects.add(outbox.objects.get((int) operations.get(at + 2)));
        case ADD_ITEM, REMOVE_ITEM ->
            runs.addRange(
                outbox.itemChanges.values,
                (int) operations.get(at + 3),
                ItemChanges.length(list(argument)));
        case EMIT -> {
          EventType<?> type = outbox.events.type(argument);
          objects.add(type);
          for (int place = 0; place < EventList.FIRST_FIELD + type.fields().size(); place++) {
            runs.accept(outbox.events.get(argument, place));
          }
        }
        default -> {}
      }
    }
    runs.set(length, (long) runs.size() - length - 1);
  }

  /** Issues what the run at {@code from} of an outdated trace did, and traces it unchanged. */
  void replay(TickTrace outdated, int from) {
    LongList source = outdated.runs;
    runs.addRange(source, from, (int) source.get(from + TracedRun.LENGTH));
    shift = outbox.nextReference() - source.get(from + TracedRun.FIRST_SPAWN);
    int object = (int) source.get(from + TracedRun.FIRST_OBJECT);
    int next = objects.size();
    for (int i = 0; i < source.get(from + TracedRun.OBJECTS); i++) {
      objects.add(outdated.objects.get(object + i));
    }
    int at = from + TracedRun.HEADER + (int) source.get(from + TracedRun.READS);
    at = replayOperations(source, at + 1, at + 1 + (int) source.get(at), next);
    for (LaneOutbox.Draft draft : outbox.drafts) {
      at = replayMessages(draft, source, at + 1, at + 1 + (int) source.get(at));
    }
    outbox.endRun();
  }

  private int replayOperations(LongList source, int at, int end, int object) {
    while (at < end) {
      int row = (int) source.get(at);
      LaneOutbox.Kind kind = KINDS[(int) source.get(at + 1)];
      int argument = (int) (source.get(at + 1) >> 32);
      long subject = rename(source.get(at + 2));
      long bits = source.get(at + 3);
      at += LaneOutbox.STRIDE;
      switch (kind) {
        case SPAWN -> {
          argument = outbox.keep(objects.get(object++));
          outbox.spawned.accept(Entity.NONE);
        }
        case DESTROY_ALL, ADD_ALL, REMOVE_ALL -> subject = outbox.keep(objects.get(object++));
        case SET, SET_SINGLETON -> bits = rename(tick.storage.schema.field(argument).field, bits);
        case ADD_ITEM, REMOVE_ITEM -> {
          bits = replayItem(list(argument), source, at);
          at += ItemChanges.length(list(argument));
        }
        case EMIT -> {
          EventType<?> type = (EventType<?>) objects.get(object++);
          argument = outbox.events.add(type);
          for (int place = 0; place < EventList.FIRST_FIELD; place++, at++) {
            boolean isEntity = place == EventList.SOURCE || place == EventList.TARGET;
            outbox.events.set(argument, place, isEntity ? rename(source.get(at)) : source.get(at));
          }
          for (int i = 0; i < type.fields().size(); i++, at++) {
            outbox.events.set(
                argument, EventList.FIRST_FIELD + i, rename(type.fields().get(i), source.get(at)));
          }
        }
        default -> {}
      }
      outbox.from(row).issue(kind, argument, subject, bits);
    }
    return end;
  }

  /** Returns where the item starts in the outbox. */
  private int replayItem(ListField list, LongList source, int from) {
    LongList values = outbox.itemChanges.values;
    int start = values.size();
    values.addRange(source, from, ItemChanges.length(list));
    for (int part = 0; part < list.itemFields().size(); part++) {
      int at = ItemChanges.bitsAt(start, part);
      values.set(at, rename(list.itemFields().get(part), values.get(at)));
    }
    return start;
  }

  private ListField list(int ordinal) {
    return (ListField) tick.storage.schema.field(ordinal).field;
  }

  private int replayMessages(LaneOutbox.Draft draft, LongList source, int at, int end) {
    List<Field> fields = draft.type.fields();
    LongList values = draft.messages.values;
    for (; at < end; at += Mailbox.stride(draft.type)) {
      int message = outbox.from((int) source.get(at)).addMessage(draft);
      values.set(message + Mailbox.TARGET, rename(source.get(at + Mailbox.TARGET)));
      for (int i = 0; i < fields.size(); i++) {
        int place = Mailbox.FIRST_FIELD + i;
        values.set(message + place, rename(fields.get(i), source.get(at + place)));
      }
    }
    return end;
  }

  private long rename(Field field, long bits) {
    return field instanceof EntityField ? rename(bits) : bits;
  }

  private long rename(long entity) {
    return Entity.isProvisional(entity) ? entity + shift : entity;
  }

  void addTo(TickTrace trace) {
    if (runs.size() == 0 || !trace.fits(trace.runs, runs.size())) {
      return;
    }
    for (int at = 0, object = trace.objects.size();
        at < runs.size();
        at = TracedRun.next(runs, at)) {
      runs.set(at + TracedRun.FIRST_OBJECT, object);
      object += (int) runs.get(at + TracedRun.OBJECTS);
    }
    trace.runs.addRange(runs, 0, runs.size());
    for (int i = 0; i < objects.size(); i++) {
      trace.objects.add(objects.get(i));
    }
  }
}
