package dev.gatun.bench.replicate;

import static dev.gatun.bench.core.Measured.check;

import dev.gatun.examples.crowd.CrowdReplication;
import java.nio.ByteBuffer;

/**
 * What one client of the baseline was last sent of each entity: an open-addressed table, in which
 * an entry is one half of a cache line.
 */
final class LastSeen {
  static final byte ENTER = 1;
  static final byte MOVE = 2;
  static final byte CHANGE = 3;
  static final byte LEAVE = 4;

  private static final int TICK = Census.STRIDE;
  private static final int STRIDE = 4;
  private static final int SLOT_BITS = 12;
  private static final int MASK = (STRIDE << SLOT_BITS) - 1;

  private final long[] entries = new long[MASK + 1];
  private int held;

  /** Encodes how what lies within the radius differs from the last time. */
  void encode(Census census, long centre, long tick, ByteBuffer out) {
    int x = (int) (centre >> 32);
    int y = (int) centre;
    int radius = CrowdReplication.VIEW_RADIUS * Census.STEPS_PER_METRE;
    long[] all = census.sorted;
    int seen = 0;
    for (int row = Census.line(y - radius); row <= Census.line(y + radius); row++) {
      int end = census.starts[row * Census.ACROSS + Census.line(x + radius) + 1];
      for (int at = census.starts[row * Census.ACROSS + Census.line(x - radius)];
          at < end;
          at += Census.STRIDE) {
        long place = all[at + Census.PLACE];
        if (isWithin(place, centre)) {
          compare(all[at + Census.HANDLE], place, all[at + Census.REST], tick, out);
          seen++;
        }
      }
    }
    for (int at = 0; held > seen; ) {
      if (entries[at] != 0 && entries[at + TICK] != tick) {
        out.put(LEAVE).putLong(entries[at]);
        remove(at);
      } else {
        at = (at + STRIDE) & MASK;
      }
    }
  }

  static boolean isWithin(long place, long centre) {
    long dx = (place >> 32) - (centre >> 32);
    long dy = (long) (int) place - (int) centre;
    long radius = (long) CrowdReplication.VIEW_RADIUS * Census.STEPS_PER_METRE;
    return dx * dx + dy * dy <= radius * radius;
  }

  private void compare(long handle, long place, long rest, long tick, ByteBuffer out) {
    int at = home(handle);
    while (entries[at] != handle && entries[at] != 0) {
      at = (at + STRIDE) & MASK;
    }
    if (entries[at] == 0) {
      check(++held < 1 << SLOT_BITS, "room for all that a client sees");
      entries[at] = handle;
      out.put(ENTER).putLong(handle).putLong(place).putLong(rest);
    } else {
      if (entries[at + Census.PLACE] != place) {
        out.put(MOVE).putLong(handle).putLong(place);
      }
      if (entries[at + Census.REST] != rest) {
        out.put(CHANGE).putLong(handle).putLong(rest);
      }
    }
    entries[at + Census.PLACE] = place;
    entries[at + Census.REST] = rest;
    entries[at + TICK] = tick;
  }

  private void remove(int hole) {
    for (int at = (hole + STRIDE) & MASK; entries[at] != 0; at = (at + STRIDE) & MASK) {
      if (((at - home(entries[at])) & MASK) >= ((at - hole) & MASK)) {
        System.arraycopy(entries, at, entries, hole, STRIDE);
        hole = at;
      }
    }
    entries[hole] = 0;
    held--;
  }

  private static int home(long handle) {
    return STRIDE * (((int) handle * 0x9E3779B9) >>> -SLOT_BITS);
  }
}
