package dev.gatun.replication.server;

import dev.gatun.ecs.engine.StateReader;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** A set of the world's rows: a mask for each 64, and the list of the chunks that have any. */
final class RowSet {
  static final int MASKS_PER_CHUNK = StateReader.CHUNK_ROWS / Long.SIZE;

  private final int[] locations = new int[EntityBatch.CAPACITY];
  private long[] masks = new long[0];
  private boolean[] listed = new boolean[0];
  private int[] chunks = new int[0];
  private int chunkCount;

  /** Makes room for a chunk. Only such chunks' rows can be added. */
  void reserve(int chunk) {
    if (chunk >= listed.length) {
      int capacity = chunk + chunk / 4 + 16;
      masks = Arrays.copyOf(masks, capacity * MASKS_PER_CHUNK);
      listed = Arrays.copyOf(listed, capacity);
      chunks = Arrays.copyOf(chunks, capacity);
    }
  }

  void add(int location) {
    masks[location >>> 6] |= 1L << location;
    list(StateReader.chunk(location));
  }

  /** Moves all rows to another set. */
  void moveTo(RowSet other) {
    for (int i = 0; i < chunkCount; i++) {
      listed[chunks[i]] = false;
      other.list(chunks[i]);
      for (int index = chunks[i] * MASKS_PER_CHUNK, end = index + MASKS_PER_CHUNK;
          index < end;
          index++) {
        other.masks[index] |= masks[index];
        masks[index] = 0;
      }
    }
    chunkCount = 0;
  }

  void remove(int location) {
    masks[location >>> 6] &= ~(1L << location);
  }

  /** Adds a chunk's first rows. */
  void addFirst(int chunk, int rows) {
    for (int row = 0; row < rows; row += Long.SIZE) {
      masks[chunk * MASKS_PER_CHUNK + row / Long.SIZE] |=
          -1L >>> Math.max(0, Long.SIZE - (rows - row));
    }
    list(chunk);
  }

  private void list(int chunk) {
    if (!listed[chunk]) {
      listed[chunk] = true;
      chunks[chunkCount++] = chunk;
    }
  }

  /** Gives the rows to {@code action}, a batch of one chunk's at a time, and empties the set. */
  void drain(ObjIntConsumer<int[]> action) {
    for (int i = 0; i < chunkCount; i++) {
      listed[chunks[i]] = false;
      int count = 0;
      for (int index = chunks[i] * MASKS_PER_CHUNK, end = index + MASKS_PER_CHUNK;
          index < end;
          index++) {
        for (long mask = masks[index]; mask != 0; mask &= mask - 1) {
          locations[count++] = index * Long.SIZE + Long.numberOfTrailingZeros(mask);
        }
        masks[index] = 0;
        if (count > locations.length - Long.SIZE || (count > 0 && index == end - 1)) {
          action.accept(locations, count);
          count = 0;
        }
      }
    }
    chunkCount = 0;
  }
}
