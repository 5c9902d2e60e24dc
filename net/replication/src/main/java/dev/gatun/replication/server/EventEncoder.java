package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.Audience;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import java.util.function.LongPredicate;

/**
 * Notes the latest tick's events in the cells whose clients may get them, and then encodes them for
 * each such client, on any thread.
 */
final class EventEncoder {
  // An event's longs. The codes of its fields follow.
  private static final int TYPE = 0;
  private static final int SUBJECT = 1;
  private static final int SOURCE = 2;
  private static final int TARGET = 3;
  private static final int CODES = 4;

  private final Plan plan;
  private final EncodedRows rows;
  private final CellUpdates updates;
  private final LongPredicate isOfNoKind;
  private final Warnings warnings;
  private final LongList events = new LongList(1 << 12);
  private long tick;

  /** {@code isOfNoKind} holds for an entity that is known to match no kind. */
  EventEncoder(
      Plan plan,
      EncodedRows rows,
      CellUpdates updates,
      LongPredicate isOfNoKind,
      Warnings warnings) {
    this.plan = plan;
    this.rows = rows;
    this.updates = updates;
    this.isOfNoKind = isOfNoKind;
    this.warnings = warnings;
  }

  /** The entities that the tick spawned have rows by now, and those that it destroyed still do. */
  void route(TickLog.Emitted emitted, long tick) {
    this.tick = tick;
    events.clear();
    for (int event = 0; !plan.events.isEmpty() && event < emitted.size(); event++) {
      Plan.EventLayout layout = plan.event(emitted.type(event));
      if (layout != null) {
        route(emitted, event, layout);
      }
    }
  }

  private void route(TickLog.Emitted emitted, int event, Plan.EventLayout layout) {
    long source = emitted.source(event);
    long target = emitted.target(event);
    Audience audience = layout.declared.audience();
    int row =
        layout.declared.atTarget()
            ? subject(target, source, audience)
            : subject(source, target, audience);
    if (row == EncodedRows.NONE) {
      warnings.unaddressed(layout.declared.type(), tick);
      return;
    }
    note(row);
    note(rows.ownCopy(row));
    events.accept(layout.number);
    events.accept(row);
    events.accept(source);
    events.accept(target);
    for (FieldCodec codec : layout.fields) {
      events.accept(codec.exactCode(emitted.bits(event, codec.field)));
    }
  }

  /**
   * The row whose audience an event has: the first entity's or else the second's, or for every
   * client the singletons'. An entity that has no row but may be of a kind, such as one that died
   * earlier, may have had few to see it, so its events are never sent to all or to another's owner.
   */
  private int subject(long first, long second, Audience audience) {
    boolean isPublic = audience == Audience.EVERYONE;
    if (rows.of(first) != EncodedRows.NONE || !(isPublic || isNoSecret(first))) {
      return rows.of(first);
    }
    if (rows.of(second) != EncodedRows.NONE || !isPublic) {
      return rows.of(second);
    }
    boolean mayGoToAll = plan.declared.showsAllToAll() || (isNoSecret(first) && isNoSecret(second));
    return mayGoToAll ? rows.withId(0) : EncodedRows.NONE;
  }

  private boolean isNoSecret(long entity) {
    return entity == Entity.NONE || isOfNoKind.test(entity);
  }

  private void note(int row) {
    if (rows.get(row, EncodedRows.CELL) != InterestCells.NONE) {
      updates.notes.add(rows.get(row, EncodedRows.CELL), CellUpdates.EVENT | events.size());
    }
  }

  /** Queues a noted event for a viewer, if that is in its audience. */
  void queue(Viewer viewer, int event) {
    Plan.EventLayout layout = plan.events.get((int) events.get(event + TYPE));
    int row = (int) events.get(event + SUBJECT);
    Audience audience = layout.declared.audience();
    boolean isMeant =
        audience == Audience.EVERYONE || (audience == Audience.TEAM && viewer.isInTeamOf(row));
    if (!viewer.owns(row) && !(isMeant && viewer.sees(row))) {
      return;
    }
    NativeBytes out = viewer.events;
    out.put(Protocol.head(layout.number, Protocol.EVENT)).put(tick);
    for (int end = SOURCE; end <= TARGET; end++) {
      long entity = name(viewer, events.get(event + end));
      out.put(Entity.index(entity)).put(Entity.generation(entity));
    }
    for (int i = 0; i < layout.fields.length; i++) {
      long code = events.get(event + CODES + i);
      FieldCodec codec = layout.fields[i];
      out.putBits(codec.field instanceof EntityField ? name(viewer, code) : code, codec.width);
    }
    out.endBits();
  }

  /** A handle as the viewer may read it. Its entity must then arrive no later than the event. */
  private long name(Viewer viewer, long entity) {
    if (!viewer.knows(entity)) {
      return Entity.NONE;
    }
    viewer.namedByEvents.accept(rows.get(rows.of(entity), EncodedRows.ID));
    return entity;
  }
}
