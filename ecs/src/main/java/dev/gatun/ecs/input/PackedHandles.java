package dev.gatun.ecs.input;

import dev.gatun.ecs.Entity;
import java.nio.ByteBuffer;

/**
 * A handle of a list, written as its difference from the one before. Numbers take seven bits a
 * byte, low bits first, with the top bit set on all but the last.
 *
 * <pre>
 * handle  | 4 × the step in index, + 2 if downward, + 1 if a generation follows | generation |
 * </pre>
 */
final class PackedHandles {
  private static final int MAX_NUMBER_BYTES = 5;
  private static final long LOW_HALF = 0xFFFFFFFFL;

  private PackedHandles() {}

  static int bytes(long previous, long handle) {
    long head = head(previous, handle);
    return numberBytes(head) + ((head & 1) == 0 ? 0 : numberBytes(handle >>> 32));
  }

  static void write(long previous, long handle, ByteBuffer out) {
    long head = head(previous, handle);
    putNumber(head, out);
    if ((head & 1) != 0) {
      putNumber(handle >>> 32, out);
    }
  }

  static long read(long previous, ByteBuffer in) {
    long head = takeNumber(in);
    long generation = (head & 1) == 0 ? previous >>> 32 : takeNumber(in);
    long step = (head & 2) == 0 ? head >>> 2 : -(head >>> 2);
    return generation << 32 | ((previous + step) & LOW_HALF);
  }

  private static long head(long previous, long handle) {
    long step = (handle & LOW_HALF) - (previous & LOW_HALF);
    boolean newGeneration = Entity.generation(handle) != Entity.generation(previous);
    return Math.abs(step) << 2 | (step < 0 ? 2 : 0) | (newGeneration ? 1 : 0);
  }

  private static int numberBytes(long number) {
    return Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(number | 1), 7);
  }

  private static void putNumber(long number, ByteBuffer out) {
    for (; number >= 0x80; number >>>= 7) {
      out.put((byte) (number | 0x80));
    }
    out.put((byte) number);
  }

  private static long takeNumber(ByteBuffer in) {
    long number = 0;
    for (int i = 0; i < MAX_NUMBER_BYTES && in.hasRemaining(); i++) {
      byte next = in.get();
      number |= (next & 0x7FL) << (7 * i);
      if (next >= 0) {
        return number;
      }
    }
    throw new IllegalArgumentException("A packed handle has no end.");
  }
}
