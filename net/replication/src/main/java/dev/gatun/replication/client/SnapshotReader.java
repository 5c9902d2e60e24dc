package dev.gatun.replication.client;

import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;

/**
 * Reads a snapshot's numbers and packed codes. Every read is checked, and throws only {@link
 * Malformed}.
 */
final class SnapshotReader {
  private final Packet bytes = new Packet(0);
  private int pendingBits;
  private int pendingWidth;

  void open(byte[] source, int offset, int length) {
    bytes.wrap(source, offset, length);
    pendingWidth = 0;
  }

  boolean hasMore() {
    return bytes.hasMore();
  }

  /** Reads a number from 0 to {@code most}, which begins on a whole byte. */
  long upTo(long most) {
    return bytes.number(0, most);
  }

  /** Reads an unsigned code of up to 64 bits. */
  long code(int width) {
    long code = 0;
    for (int done = 0; done < width; ) {
      if (pendingWidth == 0) {
        pendingBits = Byte.toUnsignedInt(bytes.array()[bytes.skip(1)]);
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
