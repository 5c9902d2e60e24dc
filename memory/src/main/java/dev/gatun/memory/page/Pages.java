package dev.gatun.memory.page;

import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.MemorySegment;

/** The size of a page, and the byte order of everything in one. */
public final class Pages extends LittleEndian {
  public static final int SHIFT = 12;
  public static final int BYTES = 1 << SHIFT;
  public static final int WORDS = BYTES / Integer.BYTES;

  private Pages() {}

  public static long address(int page) {
    return (long) page << SHIFT;
  }

  public static int page(long address) {
    return (int) (address >>> SHIFT);
  }

  public static int offset(long address) {
    return (int) address & (BYTES - 1);
  }

  /** Reads a value as {@link #read} would, from the one or two aligned words that hold it. */
  public static long fromWords(long address, int bytes, int word, int nextWord) {
    if (bytes == Long.BYTES) {
      return (long) nextWord << 32 | Integer.toUnsignedLong(word);
    }
    int unusedBits = 32 - 8 * bytes;
    int value = word << (unusedBits - 8 * (int) (address & 3)) >> unusedBits;
    return value;
  }

  /**
   * The first of {@code count} packed values of 1, 2 or 4 bytes that equals {@code value}, or -1.
   */
  public static int indexOf(MemorySegment segment, long offset, int count, int bytes, int value) {
    int bits = Byte.SIZE * bytes;
    if (value << -bits >> -bits != value) {
      return -1;
    }
    // Eight bytes at a time: subtracting 1 from each value borrows first at the first that is 0.
    long ones =
        bytes == 1 ? 0x0101010101010101L : bytes == 2 ? 0x0001000100010001L : 0x0000000100000001L;
    long wanted = ones * (value & (-1L >>> -bits));
    long end = offset + (long) bytes * count;
    long at = offset;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      long differences = segment.get(LONG, at) ^ wanted;
      long zeros = (differences - ones) & ~differences & (ones << (bits - 1));
      if (zeros != 0) {
        return ((int) (at - offset) + Long.numberOfTrailingZeros(zeros) / Byte.SIZE)
            >> (bytes >> 1);
      }
    }
    for (; at < end; at += bytes) {
      if (read(segment, at, bytes) == value) {
        return (int) (at - offset) / bytes;
      }
    }
    return -1;
  }
}
