package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickLog;
import dev.gatun.replication.Audience;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Notes the latest tick's events in the cells whose clients may get them, and encodes them. */
final class EventEncoder {
  private final Plan plan;
  private final EncodedRows rows;
  private final CellUpdates updates;
  private TickLog.@Nullable Emitted events;

  EventEncoder(Plan plan, EncodedRows rows, CellUpdates updates) {
    this.plan = plan;
    this.rows = rows;
    this.updates = updates;
  }

  /** The entities that the tick spawned have rows by now, and those that it destroyed still do. */
  void route(TickLog.Emitted events) {
    this.events = events;
    for (int event = 0; !plan.events.isEmpty() && event < events.size(); event++) {
      Plan.EventLayout layout = plan.event(events.type(event));
      if (layout != null) {
        int row = subject(events, event, layout);
        note(row, event);
        note(rows.ownCopy(row), event);
      }
    }
  }

  private void note(int row, int event) {
    if (rows.get(row, EncodedRows.CELL) != InterestCells.NONE) {
      updates.notes.add(rows.get(row, EncodedRows.CELL), CellUpdates.EVENT | event);
    }
  }

  /** The row whose audience an event has. With no entity, that is the singletons'. */
  private int subject(TickLog.Emitted events, int event, Plan.EventLayout layout) {
    long first = layout.declared.atTarget() ? events.target(event) : events.source(event);
    long second = layout.declared.atTarget() ? events.source(event) : events.target(event);
    long entity = first != Entity.NONE ? first : second;
    return entity == Entity.NONE ? rows.withId(0) : rows.of(entity);
  }

  /** Queues an event of that tick for a viewer, if that is in its audience. */
  void queue(Viewer viewer, int event, long tick) {
    TickLog.Emitted events = Objects.requireNonNull(this.events);
    Plan.EventLayout layout = Objects.requireNonNull(plan.event(events.type(event)));
    int row = subject(events, event, layout);
    Audience audience = layout.declared.audience();
    boolean isMeant =
        audience == Audience.EVERYONE || (audience == Audience.TEAM && viewer.isInTeamOf(row));
    if (!viewer.owns(row) && !(isMeant && viewer.sees(row))) {
      return;
    }
    NativeBytes out = viewer.events;
    out.put((long) layout.number << Protocol.OPERATION_BITS | Protocol.EVENT).put(tick).put(event);
    out.put(Entity.index(events.source(event))).put(Entity.generation(events.source(event)));
    out.put(Entity.index(events.target(event))).put(Entity.generation(events.target(event)));
    for (FieldCodec codec : layout.fields) {
      out.putBits(codec.exactCode(events.bits(event, codec.field)), codec.width);
    }
    out.endBits();
  }
}
