package dev.gatun.memory.buffer;

import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A growing list of longs that allocates nothing, even to sort, once it has reached its size. */
public final class LongList implements LongConsumer {
  /** Counts the memory of lists against a world's budget. Lengths are in values. */
  public interface Owner {
    /** Throws if an array may not grow so. */
    void requireRoom(int length, int newLength);

    void resized(int length, int newLength);

    /** How many entities the world has. */
    int entityCount();

    /** Is told once of each list that becomes worth a {@link #trim}. */
    void grewLarge(LongList list);
  }

  /** 64 KiB. A list that is no longer than this never shrinks. */
  private static final int KEPT_VALUES = 1 << 13;

  private static final int MAX_SIZE = 1 << 30;
  private static final int MAX_ITEM_VALUES = 1 << 26;

  private static final int FIRST_CAPACITY = 64;

  /** A list that is used in earnest skips the small sizes. */
  private static final int SECOND_CAPACITY = 2048;

  private final @Nullable Owner owner;
  private long[] values = new long[0];
  private long[] spare = new long[0];
  private int size;

  /** The greatest size that was given up since the last {@link #trim}. */
  private int peak;

  private boolean isListedAsLarge;

  /** A list that no world counts. */
  public LongList() {
    this(4 * FIRST_CAPACITY);
  }

  /** The same, with room from the start for values that may first come when the game is warm. */
  public LongList(int capacity) {
    owner = null;
    values = new long[capacity];
  }

  public LongList(Owner owner) {
    this.owner = owner;
    values = resized(values, FIRST_CAPACITY);
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    return values[index];
  }

  public void set(int index, long value) {
    values[index] = value;
  }

  public void clear() {
    truncate(0);
  }

  @Override
  public void accept(long value) {
    ensureRoom(1);
    values[size++] = value;
  }

  /** Appends zeros, and returns the index of the first. */
  public int addZeros(int count) {
    ensureRoom(count);
    Arrays.fill(values, size, size + count, 0);
    size += count;
    return size - count;
  }

  /** Cuts or pads with zeros a buffer of list items, which has a limit of its own. */
  public void resizeWithin(long newSize) {
    if (newSize > MAX_ITEM_VALUES) {
      throw new IllegalStateException(
          "One system writes at most "
              + MAX_ITEM_VALUES
              + " values of lists and text in a tick. Spread the work over several ticks.");
    }
    addZeros(Math.max(0, (int) newSize - size));
    truncate((int) newSize);
  }

  /** Copies values from one place in this list to another. */
  public void move(int from, int to, int count) {
    System.arraycopy(values, from, values, to, count);
  }

  public void addRange(LongList source, int from, int count) {
    ensureRoom(count);
    System.arraycopy(source.values, from, values, size, count);
    size += count;
  }

  /** Grows now to what {@code other} has needed, unless that is so much as to be unusual. */
  public void reserveLike(LongList other) {
    int capacity = Math.min(other.values.length, KEPT_VALUES);
    if (values.length < capacity && !other.isUnusual()) {
      values = resized(values, capacity);
    }
  }

  private boolean isUnusual() {
    return values.length > 2 * KEPT_VALUES;
  }

  public void trim() {
    long needed = Math.max(peak, size);
    if (values.length > Math.max(KEPT_VALUES, 16 * needed)) {
      // Whatever room it keeps, every slot of history would come to reserve.
      int least = isUnusual() ? FIRST_CAPACITY : KEPT_VALUES;
      values = resized(values, (int) Math.max(least, 2 * needed));
      spare = resized(spare, Math.min(spare.length, values.length));
    }
    peak = 0;
  }

  /** Cuts the list down to its first {@code size} values. */
  public void truncate(int size) {
    peak = Math.max(peak, this.size);
    this.size = size;
  }

  /** In a sorted list, the index of the first value that is at least {@code value}. */
  public int lowerBound(long value) {
    int found = Arrays.binarySearch(values, 0, size, value);
    return found >= 0 ? found : -1 - found;
  }

  /** Whether a sorted list has the value. */
  public boolean contains(long value) {
    return Arrays.binarySearch(values, 0, size, value) >= 0;
  }

  /** Sorts, and keeps one of each value. */
  public void sortDistinct() {
    sort();
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (kept == 0 || values[i] != values[kept - 1]) {
        values[kept++] = values[i];
      }
    }
    truncate(kept);
  }

  /**
   * A merge sort with a kept buffer, because {@code Arrays.sort} allocates on nearly sorted input.
   */
  public void sort() {
    if (spare.length < values.length) {
      spare = grown(spare, values.length);
    }
    for (int width = 1; width < size; width *= 2) {
      for (int from = 0; from < size; from += 2 * width) {
        merge(from, Math.min(from + width, size), Math.min(from + 2 * width, size));
      }
      long[] merged = spare;
      spare = values;
      values = merged;
    }
  }

  private void merge(int from, int middle, int end) {
    for (int left = from, right = middle, to = from; to < end; to++) {
      spare[to] =
          right == end || (left < middle && values[left] <= values[right])
              ? values[left++]
              : values[right++];
    }
  }

  private void ensureRoom(int more) {
    if (size + more > values.length) {
      grow(size + more);
    }
  }

  /**
   * A small list grows to two to four times the need, so that a game soon stops setting new
   * records.
   */
  private void grow(int needed) {
    long factor = needed < 1 << 20 ? 4 : 2;
    values =
        grown(
            values, Math.clamp(Integer.highestOneBit(needed) * factor, secondCapacity(), MAX_SIZE));
  }

  /**
   * Ticks of a large world tend to get busier for a long time, so its lists start with more room.
   */
  private int secondCapacity() {
    int entities = owner == null ? 0 : owner.entityCount();
    return Math.clamp(Integer.highestOneBit(entities) / 8, SECOND_CAPACITY, KEPT_VALUES);
  }

  private long[] grown(long[] array, int length) {
    if (owner != null) {
      owner.requireRoom(array.length, length);
    }
    return resized(array, length);
  }

  /**
   * Refuses nothing. A capture that has committed must not fail, so it calls this, for 64 KiB at
   * most.
   */
  private long[] resized(long[] array, int length) {
    long[] copy = Arrays.copyOf(array, length);
    if (owner != null) {
      owner.resized(array.length, length);
      if (length > KEPT_VALUES && !isListedAsLarge) {
        isListedAsLarge = true;
        owner.grewLarge(this);
      }
    }
    return copy;
  }
}
