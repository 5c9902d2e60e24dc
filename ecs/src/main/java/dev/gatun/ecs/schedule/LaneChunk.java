package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.access.ChunkCursor;
import dev.gatun.ecs.access.GatheredRows;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.RowMask;
import dev.gatun.ecs.storage.Table;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The chunk that a lane gives its system. */
public final class LaneChunk extends ChunkCursor implements SystemChunk {
  private final TickState tick;
  private final ScheduledSystem system;
  private final LaneOutbox outbox;
  private final ChunkInbox[] inboxes;
  private @Nullable GatheredRows buffer;

  LaneChunk(TickState tick, Permit permit, ScheduledSystem system, LaneOutbox outbox) {
    super(tick.storage, permit);
    this.tick = tick;
    this.system = system;
    this.outbox = outbox;
    inboxes =
        system.deliveries.stream()
            .map(delivery -> new ChunkInbox(delivery, this, tick.storage.buffers))
            .toArray(ChunkInbox[]::new);
    aim(tick.storage.store.live(), permit, true);
    if (system.members != null) {
      shareColumns(Objects.requireNonNull(system.match));
    } else if (system.match != null) {
      // Visits no rows, but works out the rights now, since a lane's first share may come late.
      visit(system.match, 0, 0, _ -> {});
    }
  }

  @Override
  public Outbox outbox(int row) {
    int location = location(row);
    if (tick.predicted.notesIssuers) {
      outbox.issuer = Entity.index(entity(row)) + 1;
    }
    if (system.members != null) {
      return outbox.from(system.members.source(location));
    }
    return outbox.from(gathered() == null ? Directory.row(location) : row);
  }

  /** Where to list the rows of the next run that is gathered. */
  GatheredRows rowsToGather() {
    if (buffer == null) {
      buffer = new GatheredRows(tick.storage);
    }
    return buffer;
  }

  @Override
  public Inbox.OfChunk inbox(MessageType<?> type) {
    ChunkInbox inbox = inboxes[system.deliveryIndex(type)];
    GatheredRows rows = gathered();
    return rows == null ? inbox.bind(location(0), size()) : inbox.bind(rows);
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
