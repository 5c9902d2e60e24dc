package dev.gatun.replication.wire;

import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.charset.StandardCharsets;

/**
 * The constants of docs/replication.md.
 *
 * <pre>
 * frame   | length: 4 bytes | tick | receipt for inputs | whole: 0 or 1 | records |
 * update  | id, 0 | groups | their bodies |
 * enter   | id, 1 | generation | kind | player + 1 | spawn tick | sequence | groups | their bodies |
 * leave   | id, 2 |
 * event   | type, 3 | tick | number in that tick | source | target | body |
 * </pre>
 *
 * An id is twice one more than the entity's index, and odd for its owner's copy. Id 0 is the
 * singletons'.
 */
public final class Protocol {
  /** Numbered apart from a match's, so that either kind of host turns the other's guests away. */
  public static final int VERSION = 1001;

  public static final int UPDATE = 0;
  public static final int ENTER = 1;
  public static final int LEAVE = 2;
  public static final int EVENT = 3;
  public static final int OPERATION_BITS = 2;

  public static final int MAX_FRAME_BYTES = 1 << 24;

  /** The most of the stream that one message carries. */
  public static final int PIECE_BYTES = 1 << 15;

  /** The most of the stream, or of a client's input, that one datagram carries. */
  public static final int PULSE_BYTES = 1000;

  /** The most that the server's input queue tells a client in a tick. */
  public static final int REPORT_BYTES = 64;

  public static final int ANY_PLAYER = -1;
  public static final int SPECTATOR = -2;

  public static final int NAME_BYTES = 64;
  public static final int TOKEN_BYTES = 256;
  public static final int REASON_BYTES = 3072;
  public static final int FINGERPRINT_BYTES = 60_000;

  /** A quiet end still sends a datagram this often. */
  public static final long PULSE_NANOS = 100_000_000;

  /** One lost datagram lifts a link's loss above this for the next 350. */
  public static final double LOSSY = 0.001;

  private Protocol() {}

  /** Adds bits to a digest, in a way that depends on their order. */
  public static long mix(long digest, long bits) {
    long product = (digest + bits + 1) * 0x9E3779B97F4A7C15L;
    return product ^ product >>> 32;
  }

  public static String requireText(String what, String text, int mostBytes) {
    int bytes = text.getBytes(StandardCharsets.UTF_8).length;
    if (bytes > mostBytes) {
      throw new IllegalArgumentException(
          what + " has at most " + mostBytes + " bytes, not " + bytes + ". Shorten it.");
    }
    return text;
  }

  /** Replaces what could steer a terminal. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\x{FFFD}]", "?");
  }

  /** Writes the last message of a connection. */
  public static Packet dismissal(Packet out, String reason) {
    return out.begin(PacketKind.DISMISS)
        .put(false)
        .put(reason.substring(0, Math.min(reason.length(), REASON_BYTES / 3)));
  }

  public static String readDismissal(Packet in) {
    in.flag();
    return printable(in.text(REASON_BYTES));
  }
}
