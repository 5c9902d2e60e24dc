package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.schema.Field;

/** The part of a delivery that is addressed to the current chunk. */
public final class ChunkInbox implements Inbox.OfChunk, ViewSource {
  private final Delivery delivery;
  private final LaneChunk chunk;
  private int firstLocation;
  private int first;
  private int count = -1;

  ChunkInbox(Delivery delivery, LaneChunk chunk) {
    this.delivery = delivery;
    this.chunk = chunk;
  }

  ChunkInbox bind(int firstLocation, int rows) {
    this.firstLocation = firstLocation;
    first = delivery.byLocation.lowerBound((long) firstLocation << 32);
    count = delivery.byLocation.lowerBound((((long) firstLocation + rows) << 32) - 1) - first;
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
    return delivery.byLocation.get(first + Mailbox.checkIndex(message, size()));
  }
}
