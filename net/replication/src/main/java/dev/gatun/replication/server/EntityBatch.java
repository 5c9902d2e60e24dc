package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.engine.ColumnSlice;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.MemorySegment;

/**
 * Entities of one chunk that are being published, and what is known of each so far. The work goes
 * column by column, in loops short enough for the compiler to lift a segment's checks out of them.
 */
final class EntityBatch {
  /** As many as keep their rows in the first-level cache. */
  static final int CAPACITY = 128;

  int size;
  final long[] entities = new long[CAPACITY];
  final int[] locations = new int[CAPACITY];
  final int[] rows = new int[CAPACITY];

  // From the encoder.

  /** A bit for each group that a client would see changed. */
  final int[] changes = new int[CAPACITY];

  /** The places in the batch of the entities with such a change, or with a group fewer. */
  final int[] changed = new int[CAPACITY];

  int changedCount;

  /** A bit for each group whose component the entity has, and had before. */
  final int[] present = new int[CAPACITY];

  final int[] presentBefore = new int[CAPACITY];
  final boolean[] moving = new boolean[CAPACITY];

  private final StateReader world;
  private final long[] bits = new long[CAPACITY];

  private final ColumnSlice column = new ColumnSlice();

  EntityBatch(StateReader world) {
    this.world = world;
  }

  /** The singletons are {@link Entity#NONE}, at location 0. */
  void add(long entity, int location, int row) {
    entities[size] = entity;
    locations[size] = location;
    rows[size++] = row;
  }

  /** Sets a bit of {@link #present} for each entity that has the component. */
  void markHolders(Component<?> component, int bit) {
    // Rows of one chunk differ only in their cold components.
    boolean isCold = component.tier() == Tier.COLD;
    boolean all = !isCold && world.has(entities[0], locations[0], component);
    for (int i = 0; i < size; i++) {
      present[i] |= all || (isCold && world.has(entities[i], locations[i], component)) ? bit : 0;
    }
  }

  /** One entity's bits of a field that it has. */
  long read(int i, Field field) {
    return world.bits(entities[i], locations[i], field);
  }

  /** Every entity's bits of a field, and 0 for those without it. The array is reused. */
  long[] read(Field field) {
    int firstOfChunk = locations[0] - StateReader.row(locations[0]);
    if (!world.lend(field, firstOfChunk, StateReader.CHUNK_ROWS, column)) {
      for (int i = 0; i < size; i++) {
        bits[i] = world.has(entities[i], locations[i], field) ? read(i, field) : 0;
      }
    } else {
      readColumn(column.memory, column.at, field.bytes());
    }
    return bits;
  }

  private void readColumn(MemorySegment slab, long start, int bytes) {
    int unusedBits = Long.SIZE - Byte.SIZE * bytes;
    for (int i = 0; i < size; i++) {
      int at = bytes * StateReader.row(locations[i]);
      // One access serves every width: the long that holds the value, cut and sign-extended.
      long word = slab.get(LittleEndian.LONG, start + (at & -Long.BYTES));
      bits[i] = word << (unusedBits - Byte.SIZE * (at & (Long.BYTES - 1))) >> unusedBits;
    }
  }
}
