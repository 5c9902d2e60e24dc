package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.trace.RunReads;
import dev.gatun.ecs.trace.TickTrace;
import dev.gatun.ecs.trace.TracedRun;
import dev.gatun.memory.buffer.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * Traces the runs of one lane, and issues again what a run that is skipped once issued.
 *
 * <pre>
 * issued  | where its payloads began | for each of the outbox's buffers: length, values ... |
 * </pre>
 */
final class RunJournal {
  // Places in the buffers.
  private static final int PAYLOADS = 0;
  private static final int OPERATIONS = 1;
  private static final int FIRST_MESSAGES = 2;

  final RunReads reads;
  private final TickState tick;
  private final LaneOutbox outbox;
  private final LongList runs;
  private final List<Object> objects = new ArrayList<>();
  private final LongUnaryOperator renamer = this::rename;
  private final LongList[] buffers;

  /** Where the present run begins in each buffer. */
  private final int[] starts;

  private int run;
  private long firstSpawn;

  /** What turns a provisional reference of the run that is replayed into one of this attempt. */
  private long shift;

  RunJournal(TickState tick, LaneOutbox outbox) {
    this.tick = tick;
    this.outbox = outbox;
    runs = tick.storage.buffers.newList();
    reads = new RunReads(runs, tick.grids.all.size());
    buffers =
        Stream.concat(
                Stream.of(outbox.payloads, outbox.operations.values),
                Stream.of(outbox.messages).map(messages -> messages.values))
            .toArray(LongList[]::new);
    starts = new int[buffers.length];
  }

  void clear() {
    runs.clear();
    objects.clear();
  }

  void begin(int location) {
    run = reads.begin(location);
    firstSpawn = outbox.nextReference();
    for (int i = 0; i < buffers.length; i++) {
      starts[i] = buffers[i].size();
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
    long issued = 0;
    for (int i = 0; i < buffers.length; i++) {
      issued += buffers[i].size() - starts[i];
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
      copyIssued();
    }
    runs.set(run + TracedRun.LENGTH, (long) runs.size() - run);
    runs.set(run + TracedRun.FIRST_SPAWN, firstSpawn);
    runs.set(run + TracedRun.OBJECTS, (long) objects.size() - firstObject);
  }

  private void copyIssued() {
    runs.accept(starts[PAYLOADS]);
    for (int i = 0; i < buffers.length; i++) {
      runs.accept((long) buffers[i].size() - starts[i]);
      runs.addRange(buffers[i], starts[i], buffers[i].size() - starts[i]);
    }
    LongList operations = buffers[OPERATIONS];
    for (int at = starts[OPERATIONS]; at < operations.size(); at += Operation.STRIDE) {
      if (Operation.at(operations, at).argumentIsObject()) {
        objects.add(outbox.objects.get(Operation.argument(operations, at)));
      }
    }
  }

  /** Issues what the run at {@code from} of an outdated trace did, and traces it unchanged. */
  void replay(TickTrace outdated, int from) {
    LongList source = outdated.runs;
    runs.addRange(source, from, (int) source.get(from + TracedRun.LENGTH));
    shift = outbox.nextReference() - source.get(from + TracedRun.FIRST_SPAWN);
    int at = from + TracedRun.HEADER + (int) source.get(from + TracedRun.READS);
    long payloadShift = outbox.payloads.size() - source.get(at++);
    for (int i = 0; i < buffers.length; i++) {
      int length = (int) source.get(at++);
      starts[i] = buffers[i].size();
      buffers[i].addRange(source, at, length);
      at += length;
    }
    int object = (int) source.get(from + TracedRun.FIRST_OBJECT);
    LongList operations = buffers[OPERATIONS];
    for (at = starts[OPERATIONS]; at < operations.size(); at += Operation.STRIDE) {
      Operation kind = Operation.at(operations, at);
      if (kind.argumentIsObject()) {
        objects.add(outdated.objects.get(object++));
        kind.write(operations, at, outbox.keep(objects.getLast()));
      }
      adapt(operations, at, payloadShift);
    }
    for (int i = FIRST_MESSAGES; i < buffers.length; i++) {
      Mailbox.mapProvisional(buffers[i], starts[i], outbox.sends[i - FIRST_MESSAGES], renamer);
    }
    outbox.endUsedRun();
  }

  /** Makes an operation of an outdated tick refer to the spawns and payloads of this attempt. */
  private void adapt(LongList operations, int at, long payloadShift) {
    int argument = Operation.argument(operations, at);
    int bits = at + Operation.BITS;
    int payload = (int) (operations.get(bits) + payloadShift);
    Provisional.map(operations, at + Operation.ENTITY, renamer);
    switch (Operation.at(operations, at)) {
      case SPAWN -> outbox.spawned.accept(Entity.NONE);
      case SET, SET_SINGLETON -> {
        if (tick.storage.schema.field(argument).field instanceof EntityField) {
          Provisional.map(operations, bits, renamer);
        }
      }
      case ADD_ITEM, REMOVE_ITEM -> {
        ListField list = (ListField) tick.storage.schema.field(argument).field;
        operations.set(bits, payload);
        Provisional.map(outbox.payloads, payload, list.itemFields(), renamer);
      }
      case EMIT -> {
        operations.set(bits, payload);
        EventLayout.mapProvisional(
            outbox.payloads, payload, (EventType<?>) outbox.objects.get(argument), renamer);
      }
      default -> {}
    }
  }

  private long rename(long reference) {
    return reference + shift;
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
