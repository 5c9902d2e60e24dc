package dev.gatun.memory.buffer;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * Reads and writes values in the byte order of all state, files and packets. It is the same on
 * every machine, so that hashes agree.
 */
public class LittleEndian {
  // The unaligned layouts save an alignment check on each access.
  public static final ValueLayout.OfByte BYTE = ValueLayout.JAVA_BYTE;
  public static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfFloat FLOAT =
      ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfDouble DOUBLE =
      ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  protected LittleEndian() {}

  /** Reads a value of 1, 2, 4 or 8 bytes, sign-extended. */
  public static long read(MemorySegment segment, long offset, int bytes) {
    if (bytes == 4) {
      return segment.get(INT, offset);
    }
    if (bytes == 8) {
      return segment.get(LONG, offset);
    }
    return bytes == 1 ? segment.get(BYTE, offset) : segment.get(SHORT, offset);
  }

  /** Writes the low 1, 2, 4 or 8 bytes of {@code bits}. */
  public static void write(MemorySegment segment, long offset, int bytes, long bits) {
    if (bytes == 4) {
      segment.set(INT, offset, (int) bits);
    } else if (bytes == 8) {
      segment.set(LONG, offset, bits);
    } else if (bytes == 1) {
      segment.set(BYTE, offset, (byte) bits);
    } else {
      segment.set(SHORT, offset, (short) bits);
    }
  }
}
