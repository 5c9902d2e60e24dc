package dev.gatun.replay.file;

import dev.gatun.ecs.NetworkId;
import dev.gatun.replay.BadFileException;
import java.io.IOException;
import java.util.zip.CRC32C;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One block of a file. Its header has a checksum of its own, so a length is trusted only when that
 * holds and the file is long enough.
 *
 * <pre>
 * | kind: 4 bytes | length: 4 | tick: 8 | ticks: 4 | CRC-32C of the payload: 4 | of these 24: 4 | payload |
 * </pre>
 *
 * @param start where the payload begins in the file
 */
public record FileBlock(
    int kind, int length, long tick, int ticks, int payloadChecksum, long start) {
  public static final int FINGERPRINT = 1;

  /** A state that the commands before it lead to. */
  public static final int STATE = 2;

  /**
   * A state that was amended or loaded, and so supersedes all that was recorded from its tick on.
   */
  public static final int REPLACEMENT = 3;

  public static final int TICKS = 4;
  public static final int END = 5;

  public static final int HEADER_BYTES = 28;
  public static final int MAX_BYTES = 2_000_000_000;

  /** Appends a header, to be completed by {@link #end}, and returns where it is. */
  public static int begin(Bytes<byte[]> out, int kind, long tick) {
    int at = (int) out.writePosition();
    out.writeInt(kind).writeInt(0).writeLong(tick).writeInt(0).writeLong(0);
    return at;
  }

  public static void end(Bytes<byte[]> out, int at, int ticks) {
    int start = at + HEADER_BYTES;
    end(out, at, ticks, checksum(HeapBytes.array(out), start, (int) out.writePosition() - start));
  }

  public static void end(Bytes<byte[]> out, int at, int ticks, int payloadChecksum) {
    int length = (int) out.writePosition() - at - HEADER_BYTES;
    out.writeInt(at + 4L, length).writeInt(at + 16L, ticks);
    out.writeInt(at + 20L, payloadChecksum);
    out.writeInt(at + 24L, checksum(HeapBytes.array(out), at, 24));
  }

  static int checksum(byte[] bytes, int from, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }

  /** The block at {@code position}, or null if the file ends before it does. */
  public static @Nullable FileBlock find(ByteSource source, long position) throws IOException {
    long room = source.size() - position - HEADER_BYTES;
    if (room < 0) {
      return null;
    }
    byte[] header = source.read(position, HEADER_BYTES);
    Bytes<byte[]> in = HeapBytes.wrap(header);
    FileBlock block =
        new FileBlock(
            in.readInt(),
            in.readInt(),
            in.readLong(),
            in.readInt(),
            in.readInt(),
            position + HEADER_BYTES);
    if (in.readInt() != checksum(header, 0, 24)
        || block.length < 0
        || block.length > MAX_BYTES
        || block.ticks < 0
        || block.tick < 0
        || block.tick > NetworkId.MAX_TICK - block.ticks) {
      throw source.corrupt("the block header at byte " + position + " is damaged");
    }
    return block.length > room ? null : block;
  }

  /** The block at {@code position}, which must be whole and of this kind. */
  public static FileBlock require(ByteSource source, long position, int kind) throws IOException {
    FileBlock block = find(source, position);
    if (block == null) {
      throw source.truncated("it ends at byte " + source.size() + ", before its first whole state");
    }
    if (block.kind != kind) {
      throw block.outOfPlace(source);
    }
    return block;
  }

  public BadFileException outOfPlace(ByteSource source) {
    return source.corrupt("the block at byte " + (start - HEADER_BYTES) + " does not belong there");
  }

  /** Where the next block begins. */
  public long next() {
    return start + length;
  }

  public Payload payload(ByteSource source) throws IOException {
    byte[] bytes = source.read(start, length);
    if (checksum(bytes, 0, length) != payloadChecksum) {
      throw source.corrupt("bytes " + start + " to " + next() + " fail their checksum");
    }
    return new Payload(source.name(), bytes, 0, length);
  }
}
