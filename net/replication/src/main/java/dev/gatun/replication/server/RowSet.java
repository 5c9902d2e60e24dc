package dev.gatun.replication.server;

import dev.gatun.ecs.engine.StateReader;
import java.util.Arrays;

/** A set of the world's rows: a mask for each 64, and a flag for each chunk that has any. */
final class RowSet {
  private static final int MASKS_PER_CHUNK = StateReader.CHUNK_ROWS / Long.SIZE;

  private long[] masks = new long[0];
  private boolean[] occupied = new boolean[0];

  /** Makes room for a chunk. Only such chunks' rows can be added. */
  void reserve(int chunk) {
    if (chunk >= occupied.length) {
      occupied = Arrays.copyOf(occupied, chunk + chunk / 4 + 16);
      masks = Arrays.copyOf(masks, occupied.length * MASKS_PER_CHUNK);
    }
  }

  boolean contains(int location) {
    return (masks[location >>> 6] & 1L << location) != 0;
  }

  void add(int location) {
    masks[location >>> 6] |= 1L << location;
    occupied[StateReader.chunk(location)] = true;
  }

  void remove(int location) {
    masks[location >>> 6] &= ~(1L << location);
  }

  /** Takes the rows out in batches of one chunk each. The action may put a batch's rows back. */
  void drain(EntityBatch batch, Runnable action) {
    for (int chunk = 0; chunk < occupied.length; chunk++) {
      if (!occupied[chunk]) {
        continue;
      }
      occupied[chunk] = false;
      int end = (chunk + 1) * MASKS_PER_CHUNK;
      for (int index = chunk * MASKS_PER_CHUNK; index < end; ) {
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
