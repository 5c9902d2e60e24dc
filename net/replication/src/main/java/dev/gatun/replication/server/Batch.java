package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;

/**
 * Entities of one chunk that are being published, and what is known of each so far. The work goes
 * column by column, in loops short enough for the compiler to lift a segment's checks out of them.
 */
final class Batch {
  /** As many as keep their rows in the first-level cache. */
  static final int CAPACITY = 128;

  int size;
  final long[] entities = new long[CAPACITY];
  final int[] locations = new int[CAPACITY];
  final int[] rows = new int[CAPACITY];

  // From the encoder.

  /** A bit for each group that a client would see changed. */
  final int[] changes = new int[CAPACITY];

  /** A bit for each group whose component the entity has, and had before. */
  final int[] present = new int[CAPACITY];

  final int[] presentBefore = new int[CAPACITY];
  final boolean[] moving = new boolean[CAPACITY];

  private final Storage storage;
  private final long[] bits = new long[CAPACITY];

  Batch(Storage storage) {
    this.storage = storage;
  }

  /** The singletons are {@link Entity#NONE}, at location 0. */
  void add(long entity, int location, int row) {
    entities[size] = entity;
    locations[size] = location;
    rows[size++] = row;
  }

  boolean has(int i, ComponentSlot component) {
    return storage.has(storage.store.live(), entities[i], locations[i], component);
  }

  /** One entity's bits of a field that it has. */
  long read(int i, FieldSlot field) {
    return entities[i] == Entity.NONE
        ? storage.cells.readSingleton(storage.store.live(), field)
        : storage.cells.read(storage.store.live(), entities[i], locations[i], field, field.bytes);
  }

  /** Every entity's bits of a field, and 0 for those without it. The array is reused. */
  long[] read(FieldSlot field) {
    int chunk = Directory.chunk(locations[0]);
    if (!field.live.has(chunk)) {
      for (int i = 0; i < size; i++) {
        bits[i] = entities[i] == Entity.NONE || has(i, field.component) ? read(i, field) : 0;
      }
    } else if (field.bytes == Integer.BYTES) {
      readInts(field.live.slab(chunk), field.live.offset(chunk));
    } else if (field.bytes == Long.BYTES) {
      readLongs(field.live.slab(chunk), field.live.offset(chunk));
    } else {
      readNarrow(field.live.slab(chunk), field.live.offset(chunk), field.bytes);
    }
    return bits;
  }

  private void readInts(MemorySegment slab, long start) {
    for (int i = 0; i < size; i++) {
      bits[i] = slab.get(Pages.INT, start + (long) Integer.BYTES * Directory.row(locations[i]));
    }
  }

  private void readLongs(MemorySegment slab, long start) {
    for (int i = 0; i < size; i++) {
      bits[i] = slab.get(Pages.LONG, start + (long) Long.BYTES * Directory.row(locations[i]));
    }
  }

  private void readNarrow(MemorySegment slab, long start, int bytes) {
    for (int i = 0; i < size; i++) {
      long row = Directory.row(locations[i]);
      bits[i] =
          bytes == 1 ? slab.get(Pages.BYTE, start + row) : slab.get(Pages.SHORT, start + 2 * row);
    }
  }
}
