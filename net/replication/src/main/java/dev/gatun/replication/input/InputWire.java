package dev.gatun.replication.input;

import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.Arrays;

/**
 * Inputs in packets, and the server's receipt for them. A datagram repeats every input that has no
 * receipt yet, newest first, so a lost one costs nothing but the wait for the next.
 *
 * <pre>
 * packet  | is a datagram | the tick after the newest input | entry | entry of the tick before ...
 * entry   | 0 |                                       it is large, and has a message of its own
 *         | 1 | length | the input |
 *         | 2 | length | a bit for each byte that differs from the last entry's | those bytes |
 * receipt   0, or 1 + 1,024 * zigzag(end - state) + the number of inputs that were new
 * </pre>
 */
public final class InputWire {
  static final int ELSEWHERE = 0;
  static final int WHOLE = 1;
  static final int CHANGES = 2;

  /** A larger input travels reliably, and once. */
  static final int MAX_REPEATED_BYTES = 256;

  static final int MAX_ENTRIES = 64;

  private static final int MAX_DATAGRAM_BYTES = 900;
  private static final int COUNTS = 1024;
  private static final int FURTHEST_TICKS = 1 << 24;

  private final byte[] changes = new byte[2 * MAX_REPEATED_BYTES];

  /** A writer, for one client. */
  public InputWire() {}

  public static boolean needsMessage(InputRing ring, long tick) {
    return ring.length(tick) > MAX_REPEATED_BYTES;
  }

  public static void writeMessage(InputRing ring, long tick, Packet out) {
    out.put(false).put(tick + 1).put(WHOLE).put(ring.bytes(tick), 0, ring.length(tick));
  }

  /** Writes the inputs from {@code first} up to {@code end}. With none, it only asks the time. */
  public void writeDatagram(InputRing ring, long first, long end, Packet out) {
    int limit = out.size() + MAX_DATAGRAM_BYTES;
    out.put(true).put(end);
    for (long tick = end - 1;
        tick >= Math.max(first, end - MAX_ENTRIES) && ring.has(tick);
        tick--) {
      int before = out.size();
      if (needsMessage(ring, tick)) {
        out.put(ELSEWHERE);
      } else if (tick + 1 < end && ring.length(tick + 1) == ring.length(tick)) {
        out.put(CHANGES).put(changes, 0, differ(ring, tick));
      } else {
        out.put(WHOLE).put(ring.bytes(tick), 0, ring.length(tick));
      }
      if (out.size() > limit) {
        out.truncate(before);
        return;
      }
    }
  }

  private int differ(InputRing ring, long tick) {
    byte[] input = ring.bytes(tick);
    byte[] next = ring.bytes(tick + 1);
    int size = Math.ceilDiv(ring.length(tick), Byte.SIZE);
    Arrays.fill(changes, 0, size, (byte) 0);
    for (int i = 0; i < ring.length(tick); i++) {
      if (input[i] != next[i]) {
        changes[i / Byte.SIZE] |= (byte) (1 << (i % Byte.SIZE));
        changes[size++] = input[i];
      }
    }
    return size;
  }

  /** Turns the first {@code length} bytes of {@code input} into those of the tick before. */
  static void applyChanges(byte[] packet, int offset, int size, byte[] input, int length) {
    int next = Math.ceilDiv(length, Byte.SIZE);
    if (length == 0 || size < next) {
      throw new Malformed("an input changes none");
    }
    for (int i = 0; i < length; i++) {
      if ((packet[offset + i / Byte.SIZE] >> (i % Byte.SIZE) & 1) != 0) {
        if (next == size) {
          throw new Malformed("an input's changes are cut short");
        }
        input[i] = packet[offset + next++];
      }
    }
  }

  static long receipt(long state, long end, long newInputs) {
    long lead = Math.clamp(end - state, -FURTHEST_TICKS, FURTHEST_TICKS);
    return 1 + COUNTS * (lead << 1 ^ lead >> 63) + Math.min(newInputs, COUNTS - 1);
  }

  /** The tick after the newest input that the server had at that state. */
  public static long receivedEnd(long receipt, long state) {
    long zigzag = (receipt - 1) / COUNTS;
    return state + (zigzag >>> 1 ^ -(zigzag & 1));
  }

  /** How many of the newest inputs came just before the tick that led to the state. */
  public static int newInputs(long receipt) {
    return receipt == 0 ? 0 : (int) ((receipt - 1) % COUNTS);
  }
}
