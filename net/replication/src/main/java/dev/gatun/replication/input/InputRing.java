package dev.gatun.replication.input;

import dev.gatun.rollback.wire.InputSpans;
import java.util.Arrays;

/** The encoded inputs of a range of ticks. A slot takes memory when it is first used. */
public final class InputRing implements InputSpans.Source {
  private static final int USUAL_BYTES = 64;
  private static final byte[] UNUSED = {};

  private final long[] ticks;
  private final int[] lengths;
  private final byte[][] slots;
  private long heldBytes;

  public InputRing(int capacity) {
    ticks = new long[capacity];
    lengths = new int[capacity];
    slots = new byte[capacity][];
    Arrays.fill(ticks, -1);
    Arrays.fill(slots, UNUSED);
  }

  @Override
  public boolean holds(long tick) {
    return tick >= 0 && ticks[slot(tick)] == tick;
  }

  void put(long tick, byte[] source, int offset, int length) {
    int slot = slot(tick);
    if (slots[slot].length < length) {
      resize(slot, Math.ceilDiv(length, USUAL_BYTES) * USUAL_BYTES);
    }
    System.arraycopy(source, offset, slots[slot], 0, length);
    lengths[slot] = length;
    ticks[slot] = tick;
  }

  /** Frees the memory of an input that has been used, if the ring holds more than this. */
  void release(long tick, long keptBytes) {
    if (heldBytes > keptBytes && slots[slot(tick)].length > USUAL_BYTES) {
      resize(slot(tick), USUAL_BYTES);
      lengths[slot(tick)] = 0;
    }
  }

  private void resize(int slot, int bytes) {
    heldBytes += Math.max(0, bytes - USUAL_BYTES) - Math.max(0, slots[slot].length - USUAL_BYTES);
    slots[slot] = new byte[bytes];
  }

  /** The memory that slots hold beyond their usual size. */
  long heldBytes() {
    return heldBytes;
  }

  @Override
  public byte[] array(long tick) {
    return slots[slot(tick)];
  }

  @Override
  public int offset(long tick) {
    return 0;
  }

  @Override
  public int length(long tick) {
    return lengths[slot(tick)];
  }

  private int slot(long tick) {
    return Math.floorMod(tick, ticks.length);
  }
}
