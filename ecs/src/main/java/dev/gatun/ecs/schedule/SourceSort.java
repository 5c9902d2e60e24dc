package dev.gatun.ecs.schedule;

import dev.gatun.ecs.storage.ListMemory;
import dev.gatun.memory.buffer.LongList;

/**
 * One thread's means to sort records of equal length by their first value, the row that issued
 * them.
 */
final class SourceSort {
  private final LongList order;
  private final LongList sorted;

  SourceSort(ListMemory buffers) {
    order = buffers.newList();
    sorted = buffers.newList();
  }

  /** Sorts the records from {@code from} on. Those of one row keep their order. */
  void sort(LongList values, int from, int stride) {
    try {
      for (int at = from; at < values.size(); at += stride) {
        order.accept(values.get(at) << 32 | at);
      }
      order.sort();
      for (int i = 0; i < order.size(); i++) {
        sorted.addRange(values, (int) order.get(i), stride);
      }
      values.truncate(from);
      values.addRange(sorted, 0, sorted.size());
    } finally {
      order.clear();
      sorted.clear();
    }
  }
}
