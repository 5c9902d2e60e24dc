package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickLog;
import dev.gatun.replication.Audience;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/** Encodes each replicated event once, and leaves it in the cells whose clients may hear it. */
final class Herald implements AutoCloseable {
  private final Plan plan;
  private final EncodedRows rows;
  private final News news;
  private final Traces traces;
  private final NativeBytes record = new NativeBytes(1 << 10);

  Herald(Plan plan, EncodedRows rows, News news, Traces traces) {
    this.plan = plan;
    this.rows = rows;
    this.news = news;
    this.traces = traces;
  }

  /**
   * The entities that the tick spawned have their rows by now, and those that it destroyed still
   * do.
   */
  void announce(TickLog.Emitted events, long tick) {
    for (int event = 0; event < events.size(); event++) {
      Plan.EventLayout layout = plan.event(events.type(event));
      if (layout != null) {
        encode(events, event, layout, tick);
        long first = layout.declared.atTarget() ? events.target(event) : events.source(event);
        long second = layout.declared.atTarget() ? events.source(event) : events.target(event);
        post(first != Entity.NONE ? first : second, layout.declared.audience());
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

  private void post(long entity, Audience audience) {
    int row = rows.of(entity);
    if (row == EncodedRows.NONE) {
      if (entity == Entity.NONE && audience == Audience.EVERYONE) {
        leave(Cells.EVERYWHERE, -1, -1);
      }
      return;
    }
    int owner = -1;
    int ownRow = rows.get(row, EncodedRows.OWN_ROW);
    if (ownRow != EncodedRows.NONE) {
      owner = rows.get(ownRow, EncodedRows.CELL) - Cells.own(0);
      leave(Cells.own(owner), -1, -1);
    }
    long seers = Cells.seers(rows.get(row, EncodedRows.HIDDEN_FROM));
    if (audience == Audience.TEAM) {
      seers &= Cells.teamBit(rows.team(row)) & ~Cells.NO_TEAM;
    }
    if (audience != Audience.OWNER && rows.get(row, EncodedRows.CELL) != Cells.NONE) {
      leave(rows.get(row, EncodedRows.CELL), seers, owner);
    }
  }

  private void leave(int cell, long seers, int exceptPlayer) {
    traces.addEvent(cell, seers, exceptPlayer, record);
    news.flag(cell);
  }

  @Override
  public void close() {
    record.close();
  }
}
