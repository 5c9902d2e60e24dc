package dev.gatun.frame;

import com.carrotsearch.hppc.IntArrayList;
import dev.gatun.frame.extract.InstanceSlots;
import java.util.Objects;

/**
 * Runs of instances in the buffer, each within one block, and so of one mesh and contiguous in
 * every column. It belongs to the thread that composes frames.
 */
public final class Batches {
  /** For each batch its mesh, its first instance and its count. */
  private final IntArrayList values = new IntArrayList(3 * 64);

  private int instances;

  Batches() {}

  void clear() {
    values.clear();
    instances = 0;
  }

  void add(int mesh, int slot, int count) {
    values.add(mesh, slot * InstanceSlots.ROWS);
    values.add(count);
    instances += count;
  }

  /** The number of batches. */
  public int size() {
    return values.size() / 3;
  }

  /** The instances in all of them, hidden ones included. */
  public int instanceCount() {
    return instances;
  }

  /** A batch's mesh number, or -1 for billboards. */
  public int mesh(int batch) {
    return values.get(3 * Objects.checkIndex(batch, size()));
  }

  /** The number of a batch's first instance in the buffer. */
  public int first(int batch) {
    return values.get(3 * Objects.checkIndex(batch, size()) + 1);
  }

  /** The number of its instances. */
  public int count(int batch) {
    return values.get(3 * Objects.checkIndex(batch, size()) + 2);
  }
}
