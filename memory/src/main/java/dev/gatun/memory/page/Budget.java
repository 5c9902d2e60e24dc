package dev.gatun.memory.page;

import dev.gatun.memory.MemoryBudgetException;
import java.util.Arrays;

/** Counts a world's native memory and its arrays on the heap against one limit. Thread-safe. */
public final class Budget {
  private final long limitBytes;
  private long nativeBytes;
  private long heapBytes;

  Budget(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  /** Refuses to take this many more bytes, unless the limit allows it. */
  public synchronized void require(long bytes) {
    if (bytes > leftBytes()) {
      throw new MemoryBudgetException(bytes, usedBytes(), limitBytes);
    }
  }

  /** Counts heap memory that was taken, or with a negative number given up. It never refuses. */
  public synchronized void addHeap(long bytes) {
    heapBytes += bytes;
  }

  /** A copy of another length that takes the array's place, if the limit allows it. */
  public int[] resize(int[] array, int length) {
    long bytes = (long) Integer.BYTES * (length - array.length);
    if (bytes > 0) {
      require(bytes);
    }
    int[] copy = Arrays.copyOf(array, length);
    addHeap(bytes);
    return copy;
  }

  synchronized void addNative(long bytes) {
    nativeBytes += bytes;
  }

  public synchronized long heapBytes() {
    return heapBytes;
  }

  synchronized long usedBytes() {
    return nativeBytes + heapBytes;
  }

  public synchronized long leftBytes() {
    return Math.max(0, limitBytes - usedBytes());
  }
}
