package dev.gatun.replication.client;

import dev.gatun.rollback.wire.Malformed;
import net.openhft.chronicle.bytes.Bytes;

/**
 * Reads a frame's numbers and packed codes. Every read is checked, and throws only {@link
 * Malformed}.
 */
final class FrameReader {
  private byte[] array = new byte[1];
  private Bytes<byte[]> bytes = Bytes.wrapForRead(array);
  private int pendingBits;
  private int pendingWidth;

  @SuppressWarnings("ReferenceEquality") // Wrapping allocates, and the array seldom changes.
  void open(byte[] source, int offset, int length) {
    if (source != array) {
      array = source;
      bytes = Bytes.wrapForRead(source);
      bytes.singleThreadedCheckDisabled(true);
    }
    bytes.readPositionRemaining(offset, length);
    pendingWidth = 0;
  }

  boolean hasMore() {
    return bytes.readRemaining() > 0;
  }

  /** Reads a number from 0 to {@code most}, which begins on a whole byte. */
  long upTo(long most) {
    long number;
    try {
      number = hasMore() ? bytes.readStopBit() : -1;
    } catch (RuntimeException overlong) {
      number = -1;
    }
    // A number that the frame cuts short ends on a byte that promises more.
    if (number < 0 || number > most || array[(int) bytes.readPosition() - 1] < 0) {
      throw new Malformed("a number in a frame is missing or out of range");
    }
    return number;
  }

  /** Reads an unsigned code of up to 64 bits. */
  long code(int width) {
    long code = 0;
    for (int done = 0; done < width; ) {
      if (pendingWidth == 0) {
        if (!hasMore()) {
          throw new Malformed("a frame is too short");
        }
        pendingBits = bytes.readUnsignedByte();
        pendingWidth = Byte.SIZE;
      }
      int taken = Math.min(pendingWidth, width - done);
      code |= (long) (pendingBits & ((1 << taken) - 1)) << done;
      pendingBits >>>= taken;
      pendingWidth -= taken;
      done += taken;
    }
    return code;
  }

  /** Passes over a body's padding. */
  void endCodes() {
    pendingWidth = 0;
  }
}
