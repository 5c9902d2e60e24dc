package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.access.GatheredRows;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.ListMemory;
import dev.gatun.memory.buffer.LongList;
import org.jspecify.annotations.Nullable;

/** The part of a delivery that is addressed to the current chunk. */
public final class ChunkInbox implements Inbox.OfChunk, ViewSource {
  private final Delivery delivery;
  private final LaneChunk chunk;
  private final ListMemory buffers;

  /** The delivery's list, or for gathered rows {@link #byRow}. */
  private LongList entries;

  private @Nullable LongList byRow;
  private int firstLocation;
  private int first;
  private int count = -1;

  ChunkInbox(Delivery delivery, LaneChunk chunk, ListMemory buffers) {
    this.buffers = buffers;
    entries = delivery.byLocation;
    this.delivery = delivery;
    this.chunk = chunk;
  }

  ChunkInbox bind(int firstLocation, int rows) {
    entries = delivery.byLocation;
    this.firstLocation = firstLocation;
    first = delivery.byLocation.lowerBound((long) firstLocation << 32);
    count = delivery.byLocation.lowerBound((((long) firstLocation + rows) << 32) - 1) - first;
    return this;
  }

  ChunkInbox bind(GatheredRows rows) {
    bind(rows.location(0), rows.location(rows.size() - 1) - rows.location(0) + 1);
    byRow = byRow == null ? buffers.newList() : byRow;
    byRow.clear();
    for (int i = first; i < first + count; i++) {
      long row = rows.row((int) (entries.get(i) >>> 32));
      if (row >= 0) {
        byRow.accept(row << 32 | (int) entries.get(i));
      }
    }
    entries = byRow;
    firstLocation = 0;
    first = 0;
    count = byRow.size();
    return this;
  }

  void unbind() {
    count = -1;
  }

  @Override
  public HeldViews views() {
    return chunk.views();
  }

  @Override
  public int size() {
    if (count < 0) {
      chunk.size();
      throw new IllegalStateException(
          "An inbox was kept past its chunk. Ask each chunk for its own.");
    }
    return count;
  }

  @Override
  public int row(int message) {
    return (int) (entry(message) >>> 32) - firstLocation;
  }

  @Override
  public long target(int message) {
    return delivery.mailbox.target((int) entry(message));
  }

  @Override
  public long bits(int message, Field field) {
    return delivery.mailbox.bits((int) entry(message), field);
  }

  private long entry(int message) {
    return entries.get(first + Mailbox.checkIndex(message, size()));
  }
}
