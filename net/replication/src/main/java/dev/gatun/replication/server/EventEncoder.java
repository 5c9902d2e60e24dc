package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickLog;
import dev.gatun.replication.Audience;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/** Encodes each replicated event once, and adds it to the cells whose clients may get it. */
final class EventEncoder implements AutoCloseable {
  private final Plan plan;
  private final EncodedRows rows;
  private final CellUpdates updates;
  private final CellHistory cellHistory;
  private final NativeBytes record = new NativeBytes(1 << 10);

  EventEncoder(Plan plan, EncodedRows rows, CellUpdates updates, CellHistory cellHistory) {
    this.plan = plan;
    this.rows = rows;
    this.updates = updates;
    this.cellHistory = cellHistory;
  }

  /**
   * The entities that the tick spawned have their rows by now, and those that it destroyed still
   * do.
   */
  void encode(TickLog.Emitted events, long tick) {
    for (int event = 0; event < events.size(); event++) {
      Plan.EventLayout layout = plan.event(events.type(event));
      if (layout != null) {
        encode(events, event, layout, tick);
        long first = layout.declared.atTarget() ? events.target(event) : events.source(event);
        long second = layout.declared.atTarget() ? events.source(event) : events.target(event);
        route(first != Entity.NONE ? first : second, layout.declared.audience());
      }
    }
  }

  private void encode(TickLog.Emitted events, int event, Plan.EventLayout layout, long tick) {
    record.truncate(0);
    record
        .put((long) layout.number << Protocol.OPERATION_BITS | Protocol.EVENT)
        .put(tick)
        .put(event);
    record.put(Entity.index(events.source(event))).put(Entity.generation(events.source(event)));
    record.put(Entity.index(events.target(event))).put(Entity.generation(events.target(event)));
    for (FieldCodec codec : layout.fields) {
      record.putBits(codec.exactCode(events.bits(event, codec.field)), codec.width);
    }
    record.endBits();
  }

  private void route(long entity, Audience audience) {
    int row = rows.of(entity);
    if (row == EncodedRows.NONE) {
      if (entity == Entity.NONE && audience == Audience.EVERYONE) {
        addToCell(InterestCells.EVERYWHERE, -1, -1);
      }
      return;
    }
    int owner = -1;
    int ownRow = rows.get(row, EncodedRows.OWN_ROW);
    if (ownRow != EncodedRows.NONE) {
      owner = rows.get(ownRow, EncodedRows.CELL) - InterestCells.own(0);
      addToCell(InterestCells.own(owner), -1, -1);
    }
    long visibleTo = InterestCells.visibleTo(rows.get(row, EncodedRows.HIDDEN_FROM));
    if (audience == Audience.TEAM) {
      visibleTo &= InterestCells.teamBit(rows.team(row)) & ~InterestCells.NO_TEAM;
    }
    if (audience != Audience.OWNER && rows.get(row, EncodedRows.CELL) != InterestCells.NONE) {
      addToCell(rows.get(row, EncodedRows.CELL), visibleTo, owner);
    }
  }

  private void addToCell(int cell, long visibleTo, int exceptPlayer) {
    cellHistory.addEvent(cell, visibleTo, exceptPlayer, record);
    updates.flag(cell);
  }

  @Override
  public void close() {
    record.close();
  }
}
