package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.ChangedRows;
import java.util.BitSet;

/**
 * Hands out the blocks of an instance buffer. An owner keeps its block, so growth elsewhere moves
 * nothing.
 */
public final class InstanceSlots {
  /** The rows of one block: those whose changes the world reports together. */
  public static final int ROWS = ChangedRows.GROUP_ROWS;

  static final int COLUMN_BYTES = ROWS * Float.BYTES;

  private final BitSet taken = new BitSet();
  private int count;

  public int take() {
    int slot = taken.nextClearBit(0);
    taken.set(slot);
    count = Math.max(count, slot + 1);
    return slot;
  }

  public void release(int slot) {
    taken.clear(slot);
  }

  /** The most blocks that were ever in use at once. */
  public int count() {
    return count;
  }
}
