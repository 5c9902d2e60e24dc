package dev.gatun.ecs.storage;

import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * Makes the growing lists of one world, counts their memory, and shrinks them again after a large
 * tick. Any thread may grow its own lists.
 */
public final class ListMemory implements LongList.Owner {

  private final Budget budget;
  private final IntSupplier entities;

  /** So that a runaway system gets an error while the JVM can still handle one. */
  private final long limitBytes = Runtime.getRuntime().maxMemory() / 2;

  private final List<LongList> large = new ArrayList<>();
  private long bytes;

  public ListMemory(Budget budget, IntSupplier entities) {
    this.budget = budget;
    this.entities = entities;
  }

  @Override
  public int entityCount() {
    return entities.getAsInt();
  }

  public synchronized long bytes() {
    return bytes;
  }

  /** An empty list, which counts until the world closes. */
  public LongList newList() {
    return new LongList(this);
  }

  @Override
  public synchronized void requireRoom(int length, int newLength) {
    // Both arrays exist while the values are copied.
    if (bytes + (long) Long.BYTES * newLength > limitBytes) {
      throw new IllegalStateException(
          "The operations, messages, events and logs of a world's ticks take at most half of the heap, "
              + (limitBytes >> 20)
              + " MiB. Look for a system that issues them without end, or raise -Xmx.");
    }
    budget.require((long) Long.BYTES * (newLength - length));
  }

  @Override
  public synchronized void resized(int length, int newLength) {
    long added = (long) Long.BYTES * (newLength - length);
    budget.addHeap(added);
    bytes += added;
  }

  @Override
  public synchronized void grewLarge(LongList list) {
    large.add(list);
  }

  /**
   * Shrinks the lists that have used little of their room since the last call. No system may run.
   */
  public void trim() {
    for (int i = 0; i < large.size(); i++) {
      large.get(i).trim();
    }
  }
}
