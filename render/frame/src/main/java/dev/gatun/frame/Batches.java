package dev.gatun.frame;

import dev.gatun.frame.extract.InstanceSlots;
import java.util.Arrays;
import java.util.Objects;

/**
 * Runs of instances in the buffer, each within one block, and so of one mesh and contiguous in
 * every column. It belongs to the thread that composes frames.
 */
public final class Batches {
  private int[] values = new int[3 * 64];
  private int size;
  private int instances;

  Batches() {}

  void clear() {
    size = 0;
    instances = 0;
  }

  void add(int mesh, int slot, int count) {
    if (3 * size == values.length) {
      values = Arrays.copyOf(values, 2 * values.length);
    }
    values[3 * size] = mesh;
    values[3 * size + 1] = slot * InstanceSlots.ROWS;
    values[3 * size + 2] = count;
    size++;
    instances += count;
  }

  /** The number of batches. */
  public int size() {
    return size;
  }

  /** The instances in all of them, hidden ones included. */
  public int instanceCount() {
    return instances;
  }

  /** A batch's mesh number, or -1 for billboards. */
  public int mesh(int batch) {
    return values[3 * Objects.checkIndex(batch, size)];
  }

  /** The number of a batch's first instance in the buffer. */
  public int first(int batch) {
    return values[3 * Objects.checkIndex(batch, size) + 1];
  }

  /** The number of its instances. */
  public int count(int batch) {
    return values[3 * Objects.checkIndex(batch, size) + 2];
  }
}
