package dev.gatun.ecs.spatial;

import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Tables;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.kernel.SphereScan;

/** Puts the members that a search found in an order that depends only on the state. */
final class Ordering {
  enum Order {
    INDEX,
    DISTANCE,
    CELL
  }

  /** Up to here, comparing all pairs with no branch beats a real sort. */
  private static final int MAX_RANKED = 64;

  private final GridLayout layout;
  private final Candidates candidates;
  private final SphereScan list;
  private final Tables tables;
  private final Kernels kernels;
  private final int[] indices = new int[MAX_RANKED + SphereScan.PADDING];
  private final int[] unranked = new int[MAX_RANKED];

  /** Beside each member in the heap, what it is ordered by. */
  private final LongList keys;

  private Order order = Order.INDEX;

  Ordering(GridLayout layout, Candidates candidates, Storage storage) {
    this.layout = layout;
    this.candidates = candidates;
    list = candidates.scan;
    tables = storage.tables;
    kernels = storage.kernels;
    keys = storage.buffers.newList();
  }

  /** Sorts the list, and cuts it to {@code limit}. */
  void sort(Order order, Point from, int limit) {
    if (list.count > 1 && limit > 0 && !(order == Order.CELL && candidates.isInCellOrder)) {
      if (limit == 1 && order == Order.DISTANCE) {
        list.picked[0] = nearest(from);
      } else if (limit == 1 && order == Order.INDEX) {
        list.picked[0] = lowestIndex();
      } else if (order == Order.INDEX && list.count <= MAX_RANKED) {
        rankByIndex();
      } else {
        this.order = order;
        try {
          heapSort(from, Math.min(limit, list.count));
        } finally {
          keys.clear();
        }
      }
    }
    list.count = Math.min(limit, list.count);
  }

  /**
   * The nearest member of a list that is not empty, and of equals the one with the lowest index.
   */
  int nearest(Point from) {
    int likely = layout.isFloat && layout.dimensions == 2 ? clearlyNearest(from) : -1;
    if (likely >= 0) {
      return likely;
    }
    int best = list.picked[0];
    double least = candidates.members.squaredDistance(best, from);
    for (int i = 1; i < list.count; i++) {
      int member = list.picked[i];
      double squared = candidates.members.squaredDistance(member, from);
      if (squared < least || (squared == least && index(member) < index(best))) {
        best = member;
        least = squared;
      }
    }
    return best;
  }

  /**
   * The nearest by the high halves of the squared distances, or -1 if two are equal in those. Which
   * of two is nearer is a coin toss, so this has no branch for it.
   */
  private int clearlyNearest(Point from) {
    int[] xs = candidates.members.columns[GridLayout.FIRST_AXIS];
    int[] ys = candidates.members.columns[GridLayout.FIRST_AXIS + 1];
    long least = Long.MAX_VALUE;
    long ties = 0;
    for (long i = 0, size = list.count; i != size; i++) {
      int member = list.picked[(int) i];
      double dx = Float.intBitsToFloat(xs[member]) - from.x;
      double dy = Float.intBitsToFloat(ys[member]) - from.y;
      long key = (Double.doubleToRawLongBits(dx * dx + dy * dy) & (-1L << 32)) | member;
      ties |= ((key ^ least) >>> 32) - 1;
      least += (key - least) & ((key - least) >> 63);
    }
    return ties < 0 ? -1 : (int) least;
  }

  private int lowestIndex() {
    long lowest = Long.MAX_VALUE;
    for (int i = 0; i < list.count; i++) {
      lowest = Math.min(lowest, (long) index(list.picked[i]) << 32 | list.picked[i]);
    }
    return (int) lowest;
  }

  private int index(int member) {
    return candidates.index(member);
  }

  private void rankByIndex() {
    int size = list.count;
    int[] picked = list.picked;
    for (int i = 0; i != size; i++) {
      unranked[i] = picked[i];
      indices[i] = index(picked[i]);
    }
    kernels.sortSmall(indices, unranked, size, picked);
  }

  /** Keeps the first {@code size} in a heap with the last on top, so a small limit costs little. */
  private void heapSort(Point from, int size) {
    int[] picked = list.picked;
    for (int i = 0; i < size; i++) {
      keys.accept(key(picked[i], from));
    }
    for (int i = size / 2 - 1; i >= 0; i--) {
      sink(i, keys.get(i), picked[i], size);
    }
    for (int i = size; i < list.count; i++) {
      long key = key(picked[i], from);
      if (precedes(key, picked[i], keys.get(0), picked[0])) {
        sink(0, key, picked[i], size);
      }
    }
    for (int end = size - 1; end > 0; end--) {
      int last = picked[0];
      sink(0, keys.get(end), picked[end], end);
      picked[end] = last;
    }
  }

  /** Puts a member into the heap at {@code at}, or as far below as it belongs. */
  private void sink(int at, long key, int member, int size) {
    int[] picked = list.picked;
    for (int child = 2 * at + 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size
          && precedes(keys.get(child), picked[child], keys.get(child + 1), picked[child + 1])) {
        child++;
      }
      if (!precedes(key, member, keys.get(child), picked[child])) {
        break;
      }
      keys.set(at, keys.get(child));
      picked[at] = picked[child];
    }
    keys.set(at, key);
    picked[at] = member;
  }

  private long key(int member, Point from) {
    return switch (order) {
      case INDEX -> index(member);
      // The bits of doubles that are not negative have the order of their values.
      case DISTANCE -> Double.doubleToLongBits(candidates.members.squaredDistance(member, from));
      case CELL -> 0;
    };
  }

  private boolean precedes(long key, int member, long otherKey, int other) {
    if (key != otherKey) {
      return key < otherKey;
    }
    if (order != Order.CELL) {
      return index(member) < index(other);
    }
    for (int axis = layout.dimensions - 1; axis >= 0; axis--) {
      double cell = layout.cell(candidates.members.coordinate(axis, member));
      double otherCell = layout.cell(candidates.members.coordinate(axis, other));
      if (cell != otherCell) {
        return cell < otherCell;
      }
    }
    return tables.compareRows(
            candidates.members.location(member), candidates.members.location(other))
        < 0;
  }
}
