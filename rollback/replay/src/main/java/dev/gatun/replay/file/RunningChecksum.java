package dev.gatun.replay.file;

import java.util.zip.CRC32C;
import net.openhft.chronicle.bytes.Bytes;

/** Sums a payload as it is written. Bytes that have left the cache take several times as long. */
public final class RunningChecksum {
  private static final int STRIDE_BYTES = 1 << 15;

  private final CRC32C sum = new CRC32C();
  private final Bytes<byte[]> out;
  private int summed;

  /** For the payload that begins at the write position. */
  public RunningChecksum(Bytes<byte[]> out) {
    this.out = out;
    summed = (int) out.writePosition();
  }

  /** Is told that the bytes before {@code position} will not change again. */
  public void settle(long position) {
    if (position - summed >= STRIDE_BYTES) {
      advance((int) position);
    }
  }

  /** The checksum of all that was written. */
  public int finish() {
    advance((int) out.writePosition());
    return (int) sum.getValue();
  }

  private void advance(int position) {
    sum.update(HeapBytes.array(out), summed, position - summed);
    summed = position;
  }
}
