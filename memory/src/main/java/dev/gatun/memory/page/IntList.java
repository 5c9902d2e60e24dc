package dev.gatun.memory.page;

import java.util.Arrays;

/** A growing array of ints, open so that loops over thousands of pages stay a few cycles a page. */
final class IntList {
  /** Room for the pages of 8 MiB. A list that is no longer than this never shrinks. */
  private static final int KEPT_VALUES = 2048;

  /**
   * The least room of a list that is used. This much is passed on even where it is not in use now.
   */
  private static final int SHARED_VALUES = 128;

  private final Budget budget;
  int[] values = new int[0];
  int size;

  IntList(Budget budget) {
    this.budget = budget;
  }

  void add(int value) {
    if (size == values.length) {
      setCapacity(Math.max(SHARED_VALUES, size * 2));
    }
    values[size++] = value;
  }

  /** Adds {@code first + n} for each set bit n. */
  void addBits(int first, long bits) {
    int at = size;
    resize(size + Long.bitCount(bits));
    int[] target = values;
    for (; bits != 0; bits &= bits - 1) {
      target[at++] = first + Long.numberOfTrailingZeros(bits);
    }
  }

  /** Makes room for a little more than {@code other} holds. An empty list gives up far more. */
  void reserveLike(IntList other) {
    int wanted = Math.min(other.values.length, Math.max(SHARED_VALUES, other.size / 4 * 5));
    if (values.length < wanted
        || (size == 0 && values.length > Math.max(KEPT_VALUES, 8L * wanted))) {
      setCapacity(Math.min(other.values.length, 2 * wanted));
    }
  }

  // Counted but never refused, since an abort needs these lists too. They are small beside the
  // pages that they name.
  private void setCapacity(int capacity) {
    budget.addHeap((long) Integer.BYTES * (capacity - values.length));
    values = Arrays.copyOf(values, capacity);
  }

  void resize(int size) {
    if (size > values.length) {
      setCapacity(Math.max(SHARED_VALUES, Integer.highestOneBit(size) * 2));
    }
    this.size = size;
  }

  /** In a sorted list, the index of {@code value}, or a negative number. */
  int find(int value) {
    return Arrays.binarySearch(values, 0, size, value);
  }
}
