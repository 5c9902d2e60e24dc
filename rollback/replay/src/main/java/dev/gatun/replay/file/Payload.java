package dev.gatun.replay.file;

import dev.gatun.memory.buffer.LittleEndian;
import dev.gatun.replay.BadFileException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import net.openhft.chronicle.bytes.Bytes;

/** Reads a block's payload. Every length is checked against what is left before it is used. */
public final class Payload {
  /** All the bytes, at the positions that {@link #skip} returns. */
  public final MemorySegment memory;

  private final String source;
  private final byte[] array;
  private final Bytes<byte[]> in;

  public Payload(String source, byte[] array, int from, int to) {
    this.source = source;
    this.array = array;
    memory = MemorySegment.ofArray(array);
    in = HeapBytes.wrap(array).readPositionRemaining(from, (long) to - from);
  }

  public int readInt() {
    return in.readInt(skip(Integer.BYTES));
  }

  public long readLong() {
    return in.readLong(skip(Long.BYTES));
  }

  /** Reads the number of things that follow, each of which takes at least {@code leastBytes}. */
  public int readCount(int leastBytes) {
    int count = readInt();
    require(
        count >= 0 && (long) count * leastBytes <= in.readRemaining(),
        "a count is larger than what follows it");
    return count;
  }

  /** Reads a count, and that many longs. */
  public long[] readLongs() {
    long[] values = new long[readCount(Long.BYTES)];
    MemorySegment.copy(
        memory,
        LittleEndian.LONG,
        skip((long) Long.BYTES * values.length),
        values,
        0,
        values.length);
    return values;
  }

  /** Reads a count, and gives that many bytes. */
  public ByteBuffer readBytes() {
    int length = readCount(1);
    return bytesAt(skip(length), length);
  }

  public String readText() {
    return decode(readBytes());
  }

  public ByteBuffer bytesAt(int position, int length) {
    return ByteBuffer.wrap(array, position, length)
        .slice()
        .asReadOnlyBuffer()
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  public String decode(ByteBuffer utf8) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(utf8).toString();
    } catch (CharacterCodingException malformed) {
      throw corrupt("a text is not UTF-8");
    }
  }

  /** Passes over bytes, and returns where they begin. */
  public int skip(long bytes) {
    require(bytes >= 0 && bytes <= in.readRemaining(), "a length is larger than what follows it");
    int position = (int) in.readPosition();
    in.readSkip(bytes);
    return position;
  }

  public boolean hasMore() {
    return in.readRemaining() > 0;
  }

  public void requireEnd() {
    require(!hasMore(), "a block is longer than its contents");
  }

  public void require(boolean holds, String otherwise) {
    if (!holds) {
      throw corrupt(otherwise);
    }
  }

  public BadFileException corrupt(String detail) {
    return new BadFileException(BadFileException.Reason.CORRUPT, source, detail);
  }
}
