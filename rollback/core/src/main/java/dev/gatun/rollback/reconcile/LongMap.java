package dev.gatun.rollback.reconcile;

import org.jspecify.annotations.Nullable;

/** A map with open addressing, which neither boxes its keys nor allocates once it has its size. */
public final class LongMap<V> {
  private long[] keys = new long[256];
  private @Nullable Object[] values = new Object[256];
  private int size;

  public static long mix(long bits) {
    long mixed = (bits ^ bits >>> 32) * 0x9e3779b97f4a7c15L;
    return mixed ^ mixed >>> 29;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  @SuppressWarnings("unchecked")
  public @Nullable V get(long key) {
    return (V) values[slot(key)];
  }

  /** Sets a key's value or, with null, removes the key. */
  public void put(long key, @Nullable V value) {
    int slot = slot(key);
    if (values[slot] == null) {
      size += value == null ? 0 : 1;
    } else if (value == null) {
      size--;
      slot = closeGap(slot);
    }
    keys[slot] = key;
    values[slot] = value;
    if (size > keys.length / 2) {
      grow();
    }
  }

  /** Moves back the entries that a hole would cut off, and returns the slot that is left over. */
  private int closeGap(int first) {
    int mask = keys.length - 1;
    int hole = first;
    for (int at = (hole + 1) & mask; values[at] != null; at = (at + 1) & mask) {
      if (((at - home(keys[at])) & mask) >= ((at - hole) & mask)) {
        keys[hole] = keys[at];
        values[hole] = values[at];
        hole = at;
      }
    }
    return hole;
  }

  private void grow() {
    long[] oldKeys = keys;
    @Nullable Object[] oldValues = values;
    keys = new long[4 * oldKeys.length];
    values = new Object[keys.length];
    for (int i = 0; i < oldKeys.length; i++) {
      if (oldValues[i] != null) {
        int slot = slot(oldKeys[i]);
        keys[slot] = oldKeys[i];
        values[slot] = oldValues[i];
      }
    }
  }

  private int slot(long key) {
    int slot = home(key);
    while (values[slot] != null && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  private int home(long key) {
    return (int) mix(key) & (keys.length - 1);
  }
}
