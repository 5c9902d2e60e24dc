package dev.gatun.replication.client;

import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.wire.Malformed;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Puts the stream of snapshots together. Messages bring all of it in order, and datagrams bring
 * parts of it sooner.
 */
final class SnapshotStream {
  /** The most that waits to be decoded. */
  private static final int MAX_BYTES = 4 * Protocol.MAX_SNAPSHOT_BYTES;

  private static final int MAX_AHEAD_BYTES = 1 << 14;

  private byte[] array = new byte[1 << 15];
  private ByteBuffer buffer = wrap(array);
  private ByteBuffer snapshot = wrap(array);

  // Places in the stream.
  private long bufferStart;
  private long consumed;
  private long complete;
  private long furthest;
  private long nextMessage;

  /** A ring that marks the bytes which came beyond a gap. */
  private final BitSet early = new BitSet(MAX_AHEAD_BYTES);

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  long consumed() {
    return consumed;
  }

  /** Drops all that waits. */
  void discard() {
    consumed = complete;
  }

  void addMessage(byte[] bytes, int offset, int length) {
    add(nextMessage, bytes, offset, length);
    nextMessage += length;
  }

  void add(long first, byte[] bytes, int offset, int length) {
    long end = first + length;
    if (end <= complete || (first > complete && end - complete > MAX_AHEAD_BYTES)) {
      return;
    }
    makeRoom(end);
    long from = Math.max(first, complete);
    buffer.put(
        (int) (from - bufferStart), bytes, offset + (int) (from - first), (int) (end - from));
    if (first > complete) {
      for (long at = first; at < end; at++) {
        early.set(slot(at));
      }
    } else {
      for (; complete < furthest && (complete < end || early.get(slot(complete))); complete++) {
        early.clear(slot(complete));
      }
      complete = Math.max(complete, end);
    }
    furthest = Math.max(furthest, end);
  }

  private static int slot(long place) {
    return (int) (place % MAX_AHEAD_BYTES);
  }

  private void makeRoom(long end) {
    if (end - bufferStart <= buffer.capacity()) {
      return;
    }
    if (end - consumed > MAX_BYTES) {
      throw new Malformed("over " + MAX_BYTES + " bytes of snapshots wait to be read");
    }
    byte[] from = array;
    if (end - consumed > from.length / 2) {
      array = new byte[2 * (int) (Math.max(end, furthest) - consumed)];
      buffer = wrap(array);
      snapshot = wrap(array);
    }
    buffer.put(0, from, (int) (consumed - bufferStart), (int) (furthest - consumed));
    bufferStart = consumed;
  }

  /** Takes the next snapshot if all of it has come. Its bytes last until more arrives. */
  @Nullable ByteBuffer take() {
    if (complete - consumed < Integer.BYTES) {
      return null;
    }
    int start = (int) (consumed - bufferStart) + Integer.BYTES;
    int length = buffer.getInt(start - Integer.BYTES);
    if (length < 0 || length > Protocol.MAX_SNAPSHOT_BYTES) {
      throw new Malformed("a snapshot is over " + Protocol.MAX_SNAPSHOT_BYTES + " bytes");
    }
    if (complete - consumed < Integer.BYTES + length) {
      return null;
    }
    consumed += Integer.BYTES + length;
    return snapshot.clear().position(start).limit(start + length);
  }
}
