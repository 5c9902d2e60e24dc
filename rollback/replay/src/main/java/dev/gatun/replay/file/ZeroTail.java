package dev.gatun.replay.file;

import dev.gatun.replay.BadFileException;
import java.io.IOException;

/** A power cut can leave a file with its full length, but with zeros from any byte to its end. */
public final class ZeroTail {
  private static final int BYTES_AT_ONCE = 1 << 16;

  private final ByteSource source;

  /** Where the zeros at the end begin. */
  public final long start;

  public ZeroTail(ByteSource source) throws IOException {
    this.source = source;
    long end = source.size();
    for (int left = 0; left == 0 && end > 0; ) {
      byte[] bytes =
          source.read(Math.max(0, end - BYTES_AT_ONCE), (int) Math.min(end, BYTES_AT_ONCE));
      for (left = bytes.length; left > 0 && bytes[left - 1] == 0; left--) {
        end--;
      }
    }
    start = end;
  }

  /**
   * Whether the block at {@code position} has lost its end to the zeros. A whole block may end in
   * zeros too, so its checksums decide.
   */
  public boolean cuts(long position) throws IOException {
    long checkedTo = position + FileBlock.HEADER_BYTES;
    try {
      FileBlock block = FileBlock.find(source, position);
      if (block != null && block.next() > start) {
        checkedTo = block.next();
        block.payload(source);
      }
      return false;
    } catch (BadFileException damaged) {
      return checkedTo > start;
    }
  }
}
