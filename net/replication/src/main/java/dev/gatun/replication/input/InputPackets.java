package dev.gatun.replication.input;

import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Packet;

/**
 * A client's inputs in packets, and the server's receipt for them. A pulse repeats every input that
 * has no receipt yet, so a lost one costs nothing but the wait for the next.
 *
 * <pre>
 * in a pulse    | the tick after the newest input | span ... |
 * in a message  | span |
 * receipt         0, or 1 + 1,024 * zigzag(end - state) + the number of inputs that were new
 * </pre>
 */
public final class InputPackets {
  /** A larger input travels reliably, and once. */
  static final int MAX_REPEATED_BYTES = 256;

  /** The most inputs in one packet. */
  static final int MAX_INPUTS = 64;

  private static final int MAX_DATAGRAM_BYTES = 900;
  private static final int COUNTS = 1024;
  private static final int FURTHEST_TICKS = 1 << 24;

  private InputPackets() {}

  public static boolean needsMessage(InputRing ring, long tick) {
    return ring.length(tick) > MAX_REPEATED_BYTES;
  }

  /**
   * Writes the inputs from {@code first} up to {@code end}, or as many of the newest as fit. With
   * none, it only asks the time.
   */
  public static void writePulse(Packet out, int player, InputRing ring, long first, long end) {
    int start = out.put(end).size();
    for (int count = Math.clamp(end - first, 0, MAX_INPUTS);
        !writeSpans(out, player, ring, end - count, end);
        count = count * 3 / 4) {
      out.truncate(start);
    }
  }

  private static boolean writeSpans(Packet out, int player, InputRing ring, long first, long end) {
    int limit = out.size() + MAX_DATAGRAM_BYTES;
    for (long tick = first; tick <= end; tick++) {
      if (tick == end || !ring.holds(tick) || needsMessage(ring, tick)) {
        if (InputSpans.write(out, limit, player, ring, first, tick) < tick) {
          return false;
        }
        first = tick + 1;
      }
    }
    return true;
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
