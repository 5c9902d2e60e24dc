package dev.gatun.ecs.storage;

import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.SplitMix;

/**
 * Numbers pairs of an entity and a field or component, from 0 in the order in which they are added.
 * Each has a few values, which start as zeros.
 */
public final class EntityKeys {
  public static final int NONE = -1;

  private static final int FIRST_ENTRIES = 64;

  /** Each key's entity, its id, and then its values. */
  private final LongList keys;

  private final int stride;
  private int size;

  /** Open addressing: each entry is a number plus one, or 0. */
  private final LongList table;

  public EntityKeys(ListMemory buffers, int valuesPerKey) {
    stride = 2 + valuesPerKey;
    keys = buffers.newList();
    table = buffers.newList();
    table.addZeros(FIRST_ENTRIES);
  }

  public int size() {
    return size;
  }

  public long entity(int number) {
    return keys.get(stride * number);
  }

  public int id(int number) {
    return (int) keys.get(stride * number + 1);
  }

  public int get(int number, int value) {
    return (int) keys.get(stride * number + 2 + value);
  }

  public void set(int number, int value, int to) {
    keys.set(stride * number + 2 + value, to);
  }

  /** The number of a key, or {@link #NONE}. */
  public int find(long entity, int id) {
    return (int) table.get(entry(entity, id)) - 1;
  }

  /** Adds a key that is not here yet, and returns its number. If it throws, nothing has changed. */
  public int add(long entity, int id) {
    int number = size();
    if (2 * number >= table.size()) {
      int entries = table.size();
      table.addZeros(3 * entries); // May be refused, so the entries are kept until here.
      table.clear();
      table.addZeros(4 * entries);
      for (int each = 0; each < number; each++) {
        table.set(entry(entity(each), id(each)), each + 1L);
      }
    }
    int at = keys.addZeros(stride);
    keys.set(at, entity);
    keys.set(at + 1, id);
    table.set(entry(entity, id), number + 1L);
    return size++;
  }

  public void clear() {
    if (size > 0) {
      size = 0;
      keys.clear();
      table.clear();
      table.addZeros(FIRST_ENTRIES);
    }
  }

  private int entry(long entity, int id) {
    for (int at = (int) SplitMix.mix(entity + SplitMix.GAMMA * id); ; at++) {
      int number = (int) table.get(at & (table.size() - 1)) - 1;
      if (number == NONE || (entity(number) == entity && id(number) == id)) {
        return at & (table.size() - 1);
      }
    }
  }
}
