package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.access.ChunkCursor;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.RowMask;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import java.util.Objects;
import java.util.function.Consumer;

/** The chunk that a lane gives its system. */
public final class LaneChunk extends ChunkCursor implements SystemChunk {
  private final ScheduledSystem system;
  private final LaneOutbox outbox;
  private final ChunkInbox[] inboxes;

  LaneChunk(Storage storage, Permit permit, ScheduledSystem system, LaneOutbox outbox) {
    super(storage, permit);
    this.system = system;
    this.outbox = outbox;
    inboxes =
        system.deliveries.stream()
            .map(delivery -> new ChunkInbox(delivery, this))
            .toArray(ChunkInbox[]::new);
    aim(storage.store.live(), permit, true);
    if (system.members != null) {
      shareColumns(Objects.requireNonNull(system.match));
    }
  }

  @Override
  public Outbox outbox(int row) {
    int location = location(row);
    return outbox.from(
        system.members == null ? Directory.row(location) : system.members.source(location));
  }

  @Override
  public Inbox.OfChunk inbox(MessageType<?> type) {
    return inboxes[system.deliveryIndex(type)].bind(location(0), size());
  }

  @Override
  protected void visitRun(
      QueryMatch match, Table table, int from, int to, Consumer<? super Chunk> action) {
    RunJournal journal = outbox.journal;
    if (journal == null) {
      super.visitRun(match, table, from, to, action);
    } else if (!system.skip(table.location(from), journal)) {
      journal.begin(table.location(from));
      super.visitRun(match, table, from, to, action);
      journal.end();
    }
  }

  @Override
  protected RowMask acceptedRows(QueryMatch match, Table table, int from, int rows) {
    return system.accepted != null
        ? system.accepted.of(table, from, rows)
        : super.acceptedRows(match, table, from, rows);
  }

  void endRun() {
    for (ChunkInbox inbox : inboxes) {
      inbox.unbind();
    }
  }
}
