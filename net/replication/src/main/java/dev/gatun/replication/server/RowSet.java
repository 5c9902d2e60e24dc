package dev.gatun.replication.server;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.memory.buffer.LongList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * A set of the world's rows: a mask for each 64, and a flag for each part of a chunk that has any.
 * Threads may work on different parts at once.
 */
final class RowSet {
  private static final int PART_ROWS = 512;
  private static final int LEAST_ROWS_OF_SHARE = 128;
  private static final int MASKS_PER_PART = PART_ROWS / Long.SIZE;

  /** Each part that has rows, below the number of rows in those before it. */
  private final LongList parts = new LongList(1 << 12);

  /** Where each thread's share of the parts ends, and the next that nobody has claimed. */
  private final int[] shareEnds;

  private final AtomicIntegerArray nextParts;
  private int shares;

  private long[] masks = new long[0];
  private boolean[] occupied = new boolean[0];

  RowSet(int threads) {
    shareEnds = new int[threads];
    nextParts = new AtomicIntegerArray(threads);
  }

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

  /** Precedes {@link #drain}: cuts the rows into about equal shares, and returns how many. */
  int beginDrain() {
    parts.clear();
    long rows = 0;
    for (int part = 0; part < occupied.length; part++) {
      if (occupied[part]) {
        occupied[part] = false;
        parts.accept(rows << Integer.SIZE | part);
        for (int index = part * MASKS_PER_PART; index < (part + 1) * MASKS_PER_PART; index++) {
          rows += Long.bitCount(masks[index]);
        }
      }
    }
    shares = Math.clamp(rows / LEAST_ROWS_OF_SHARE, 1, shareEnds.length);
    for (int share = 0; share < shares; share++) {
      nextParts.set(share, share == 0 ? 0 : shareEnds[share - 1]);
      shareEnds[share] =
          share == shares - 1
              ? parts.size()
              : parts.lowerBound((rows * (share + 1) / shares) << Integer.SIZE);
    }
    return shares;
  }

  /**
   * Takes rows out in batches of one chunk each: those of one share, and then any that other
   * threads have not come to. A thread thus mostly has the rows that its cache saw on the tick
   * before. The action may put a batch's rows back.
   */
  void drain(int firstShare, EntityBatch batch, Runnable action) {
    for (int turn = 0; turn < shares; turn++) {
      int share = (firstShare + turn) % shares;
      for (int next; (next = nextParts.getAndIncrement(share)) < shareEnds[share]; ) {
        drainPart((int) parts.get(next), batch, action);
      }
    }
  }

  private void drainPart(int part, EntityBatch batch, Runnable action) {
    for (int index = part * MASKS_PER_PART, end = index + MASKS_PER_PART; index < end; ) {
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
