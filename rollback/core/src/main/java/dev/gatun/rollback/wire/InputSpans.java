package dev.gatun.rollback.wire;

import java.util.Arrays;

/**
 * The framing of commands on the wire, in every mode. A span holds one player's commands for
 * consecutive ticks. It repeats no bytes that stay the same from tick to tick, and refers to no
 * earlier packet, so it decodes whatever was lost or acknowledged.
 *
 * <pre>
 * span   | player + 1 | first tick | ticks | entry | ticks | entry | ... | 0 |
 * entry  | length | command |
 *        | 0 | a bit for each byte that differs from the previous command's | those bytes |
 * </pre>
 */
public final class InputSpans {
  /** Room for a span's head, one entry's head and the closing 0. */
  public static final int FRAMING_BYTES = 16;

  private static final int MAX_REPEATS = 1 << 16;

  /** A longer command is always sent whole, which bounds what a short entry can stand for. */
  private static final int MAX_PATCHED_BYTES = 256;

  /** One player's encoded commands, none of which is empty. */
  public interface Source {
    /** Whether the tick's command is here. */
    boolean holds(long tick);

    /** The array that a held command lies in. */
    byte[] array(long tick);

    /** Where it begins there. */
    int offset(long tick);

    /** Its size. */
    int length(long tick);
  }

  /** Steps through the entries of the spans with which a packet ends. It is reused. */
  public static final class Reader {
    // The current entry: the player gave one command for some ticks in a row, from the first on.
    public int player;
    public long first;
    public int ticks;

    // Where that command lies in the packet's array, which later entries patch in place.
    public int offset;
    public int length;

    private final Packet packet;

    Reader(Packet packet) {
      this.packet = packet;
    }

    /** Moves to the next entry, and returns false at the end of the packet. */
    public boolean next(int players) {
      first = end();
      ticks = ticks == 0 ? 0 : packet.upTo(MAX_REPEATS);
      while (ticks == 0) {
        if (!packet.hasMore()) {
          return false;
        }
        player = packet.upTo(players) - 1;
        first = packet.tick();
        length = 0;
        ticks = packet.upTo(MAX_REPEATS);
      }
      int wholeLength = packet.upTo(Integer.MAX_VALUE);
      if (wholeLength == 0) {
        readPatch(packet, offset, length);
      } else {
        length = wholeLength;
        offset = packet.skip(length);
      }
      return true;
    }

    /** The tick after the entry's last. */
    public long end() {
      return first + ticks;
    }

    public boolean covers(long tick) {
      return first <= tick && tick < end();
    }

    public byte[] array() {
      return packet.array();
    }
  }

  private InputSpans() {}

  /** Writes a span of one command. */
  public static void writeOne(Packet packet, int player, long tick, byte[] command, int length) {
    packet.put(player + 1L).put(tick).put(1).put(command, 0, length).put(0);
  }

  /**
   * Writes commands from {@code first} up to {@code end} while they fit, and returns the first tick
   * left out.
   */
  public static long write(
      Packet packet, int mostBytes, int player, Source source, long first, long end) {
    long tick = first;
    while (tick < end
        && source.holds(tick)
        && packet.size() + FRAMING_BYTES + source.length(tick) <= mostBytes) {
      if (tick == first) {
        packet.put(player + 1L).put(tick);
      }
      long next = tick + 1;
      while (next < end
          && next - tick < MAX_REPEATS
          && source.holds(next)
          && isSame(source, tick, next)) {
        next++;
      }
      packet.put(next - tick);
      if (tick == first || !writePatch(packet, source, tick)) {
        packet.put(source.array(tick), source.offset(tick), source.length(tick));
      }
      tick = next;
    }
    if (tick > first) {
      packet.put(0);
    }
    return tick;
  }

  private static boolean isSame(Source source, long tick, long other) {
    int from = source.offset(tick);
    int otherFrom = source.offset(other);
    return Arrays.equals(
        source.array(tick),
        from,
        from + source.length(tick),
        source.array(other),
        otherFrom,
        otherFrom + source.length(other));
  }

  /** Writes how a command differs from the tick before's, if that is shorter than the command. */
  private static boolean writePatch(Packet packet, Source source, long tick) {
    int length = source.length(tick);
    if (length != source.length(tick - 1) || length > MAX_PATCHED_BYTES) {
      return false;
    }
    byte[] out = packet.array();
    int start = packet.size();
    int mask = packet.put(0).extend(Math.ceilDiv(length, Byte.SIZE));
    Arrays.fill(out, mask, packet.size(), (byte) 0);
    for (int i = 0; i < length; i++) {
      byte value = source.array(tick)[source.offset(tick) + i];
      if (value != source.array(tick - 1)[source.offset(tick - 1) + i]) {
        if (packet.size() - mask >= length) {
          packet.truncate(start);
          return false;
        }
        out[mask + i / Byte.SIZE] |= (byte) (1 << (i % Byte.SIZE));
        out[packet.extend(1)] = value;
      }
    }
    return true;
  }

  private static void readPatch(Packet packet, int offset, int length) {
    if (length == 0 || length > MAX_PATCHED_BYTES) {
      throw new Malformed("a command patches none, or one that is too long");
    }
    byte[] bytes = packet.array();
    int mask = packet.skip(Math.ceilDiv(length, Byte.SIZE));
    for (int i = 0; i < length; i++) {
      if ((bytes[mask + i / Byte.SIZE] >> (i % Byte.SIZE) & 1) != 0) {
        bytes[offset + i] = bytes[packet.skip(1)];
      }
    }
  }
}
