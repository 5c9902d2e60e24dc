package dev.gatun.replay.file;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;

/** Chronicle's bytes on the heap, which need no JVM flag and no release. */
public final class HeapBytes {
  private HeapBytes() {}

  public static Bytes<byte[]> growing(long expectedBytes) {
    requireLittleEndian();
    return Bytes.allocateElasticOnHeap((int) Math.min(expectedBytes, FileBlock.MAX_BYTES));
  }

  public static Bytes<byte[]> wrap(byte[] bytes) {
    requireLittleEndian();
    return Bytes.wrapForRead(bytes);
  }

  /** The array behind the bytes, until they next grow. */
  public static byte[] array(Bytes<byte[]> bytes) {
    return Objects.requireNonNull(bytes.underlyingObject());
  }

  public static void writeText(Bytes<byte[]> out, String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(utf8.length).write(utf8);
  }

  /** Chronicle uses the processor's byte order. */
  private static void requireLittleEndian() {
    if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
      throw new UnsupportedOperationException("Saves and replays need a little-endian processor.");
    }
  }
}
