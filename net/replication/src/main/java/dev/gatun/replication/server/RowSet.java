package dev.gatun.replication.server;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.memory.buffer.LongList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A set of the world's rows: a mask for each 64, and a flag for each part of a chunk that has any.
 * Threads may work on different parts at once.
 */
final class RowSet {
  private static final int PART_ROWS = 512;
  private static final int MASKS_PER_PART = PART_ROWS / Long.SIZE;

  private final LongList parts = new LongList(1 << 12);
  private final AtomicInteger claimed = new AtomicInteger();
  private long[] masks = new long[0];
  private boolean[] occupied = new boolean[0];

  /** Makes room for a chunk. Only such chunks' rows can be added. */
  void reserve(int chunk) {
    int needed = (chunk + 1) * (StateReader.CHUNK_ROWS / PART_ROWS);
    if (needed > occupied.length) {
      occupied = Arrays.copyOf(occupied, needed + needed / 4 + 128);
      masks = Arrays.copyOf(masks, occupied.length * MASKS_PER_PART);
    }
  }

  boolean contains(int location) {
    return (masks[location >>> 6] & 1L << location) != 0;
  }

  void add(int location) {
    masks[location >>> 6] |= 1L << location;
    if (!occupied[location / PART_ROWS]) {
      occupied[location / PART_ROWS] = true;
    }
  }

  void remove(int location) {
    masks[location >>> 6] &= ~(1L << location);
  }

  /** Precedes {@link #drain}, and returns how many parts have rows. */
  int beginDrain() {
    parts.clear();
    claimed.set(0);
    for (int part = 0; part < occupied.length; part++) {
      if (occupied[part]) {
        occupied[part] = false;
        parts.accept(part);
      }
    }
    return parts.size();
  }

  /**
   * Takes the rows out in batches of one chunk each, sharing them with the other threads that call
   * it. The action may put a batch's rows back.
   */
  void drain(EntityBatch batch, Runnable action) {
    for (int i = claimed.getAndIncrement(); i < parts.size(); i = claimed.getAndIncrement()) {
      int index = (int) parts.get(i) * MASKS_PER_PART;
      for (int end = index + MASKS_PER_PART; index < end; ) {
        for (batch.size = 0; index < end && batch.size <= EntityBatch.CAPACITY - Long.SIZE; ) {
          for (long mask = masks[index]; mask != 0; mask &= mask - 1) {
            batch.locations[batch.size++] = index * Long.SIZE + Long.numberOfTrailingZeros(mask);
          }
          masks[index++] = 0;
        }
        if (batch.size > 0) {
          action.run();
        }
      }
    }
  }
}
