package dev.gatun.replication.wire;

import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Growing native memory, written at its end or by offset. Numbers are stop-bit encoded, as in a
 * packet. Rows are read and written in place, a dozen fields for each pushed entity.
 *
 * <p>Single values go through a buffer, as far as one reaches. A method that inlines some twenty
 * accesses to a segment can make JDK 25 give up recompiling it. A branch that is first taken later
 * then drops to the interpreter every time, which took a third of the encoding of crowd.
 */
public final class NativeBytes implements AutoCloseable {
  /** Copies go by whole longs, so they may read and write this far past the end. */
  private static final int SLACK = 2 * Long.BYTES;

  private static final int SHORT_COPY = 64;

  /** The offsets below this lie in the buffer. */
  private static final long BUFFERED = 2_000_000_000;

  private Arena arena = Arena.ofShared();
  private MemorySegment memory;
  private ByteBuffer buffer;
  private long size;
  private long pendingBits;
  private int pendingWidth;

  public NativeBytes(long capacity) {
    memory = arena.allocate(capacity + SLACK, 64);
    buffer = bufferOf(memory);
  }

  private static ByteBuffer bufferOf(MemorySegment memory) {
    long length = Math.min(memory.byteSize(), BUFFERED + SLACK);
    return memory.asSlice(0, length).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  public long size() {
    return size;
  }

  public void truncate(long size) {
    this.size = size;
  }

  /** Makes room for this many more bytes. */
  public void reserve(long bytes) {
    if (size + bytes + SLACK > memory.byteSize()) {
      grow(Math.max(size + bytes, 2 * size) + SLACK);
    }
  }

  @SuppressWarnings("MustBeClosedChecker") // The next growth closes it, or close.
  private void grow(long capacity) {
    Arena next = Arena.ofShared();
    MemorySegment larger = next.allocate(capacity, 64);
    MemorySegment.copy(memory, 0, larger, 0, size);
    arena.close();
    arena = next;
    memory = larger;
    buffer = bufferOf(larger);
  }

  /** Appends bytes of no particular value, and returns where they begin. */
  public long extend(long bytes) {
    reserve(bytes);
    size += bytes;
    return size - bytes;
  }

  public int getInt(long at) {
    return at < BUFFERED ? buffer.getInt((int) at) : memory.get(LittleEndian.INT, at);
  }

  public void setInt(long at, int value) {
    if (at < BUFFERED) {
      buffer.putInt((int) at, value);
    } else {
      memory.set(LittleEndian.INT, at, value);
    }
  }

  public long getLong(long at) {
    return at < BUFFERED ? buffer.getLong((int) at) : memory.get(LittleEndian.LONG, at);
  }

  public void setLong(long at, long value) {
    if (at < BUFFERED) {
      buffer.putLong((int) at, value);
    } else {
      memory.set(LittleEndian.LONG, at, value);
    }
  }

  public double getDouble(long at) {
    return Double.longBitsToDouble(getLong(at));
  }

  public void setDouble(long at, double value) {
    setLong(at, Double.doubleToRawLongBits(value));
  }

  /** Reads a code of 1 to 64 bits. */
  public long getBits(long bitOffset, int width) {
    int shift = (int) bitOffset & 7;
    long at = bitOffset >>> 3;
    long code = getLong(at) >>> shift | getLong(at + Long.BYTES) << 1 << (Long.SIZE - 1 - shift);
    return code & -1L >>> -width;
  }

  /** A digest of the codes that were just ended. */
  public long digest() {
    long digest = size;
    for (long at = 0; at < size; at += Long.BYTES) {
      digest = Protocol.mix(digest, getLong(at));
    }
    return digest;
  }

  /** Appends a number that is not negative, seven bits to a byte. */
  public NativeBytes put(long number) {
    reserve(10);
    long at = size;
    // Each write runs on past its byte, into room that is not in use yet.
    for (; number > 0x7F; number >>>= 7) {
      setInt(at++, (int) number | 0x80);
    }
    setInt(at, (int) number);
    size = at + 1;
    return this;
  }

  /** Appends an unsigned code of 1 to 64 bits. {@link #endBits} follows the last. */
  public void putBits(long code, int width) {
    pendingBits |= code << pendingWidth;
    int total = pendingWidth + width;
    if (total >= Long.SIZE) {
      long at = extend(Long.BYTES);
      setLong(at, pendingBits);
      pendingBits = code >>> 1 >>> (Long.SIZE - 1 - pendingWidth);
    }
    pendingWidth = total & (Long.SIZE - 1);
  }

  /**
   * Pads the codes to a whole byte. The rest of their last long is zeros too, but is not counted.
   */
  public void endBits() {
    long at = extend((pendingWidth + 7) >>> 3);
    setLong(at, pendingBits);
    pendingBits = 0;
    pendingWidth = 0;
  }

  public void append(NativeBytes source, long from, long length) {
    long at = extend(length);
    if (length > SHORT_COPY) {
      MemorySegment.copy(source.memory, from, memory, at, length);
    } else {
      for (int done = 0; done < (int) length; done += Long.BYTES) {
        setLong(at + done, source.getLong(from + done));
      }
    }
  }

  /**
   * Overwrites whole longs with the codes that {@code source} just ended, and returns whether any
   * differed.
   */
  public boolean replaceLongs(long at, NativeBytes source) {
    long difference = 0;
    for (int done = 0; done < source.size; done += Long.BYTES) {
      long bits = source.getLong(done);
      difference |= getLong(at + done) ^ bits;
      setLong(at + done, bits);
    }
    return difference != 0;
  }

  public void copyTo(byte[] target, int offset) {
    MemorySegment.copy(memory, LittleEndian.BYTE, 0, target, offset, (int) size);
  }

  @Override
  public void close() {
    arena.close();
  }
}
