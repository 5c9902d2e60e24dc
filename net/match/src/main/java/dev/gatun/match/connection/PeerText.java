package dev.gatun.match.connection;

import dev.gatun.rollback.wire.Packet;
import java.util.regex.Pattern;

/** The limits on text that goes between peers. */
public final class PeerText {
  public static final int NAME_BYTES = 64;
  public static final int TOKEN_BYTES = 256;
  public static final int REASON_BYTES = 3072;

  /**
   * Controls, separators of lines, invisible marks such as those of direction, and what was no
   * Unicode. The two joiners stay, because Persian, Indic scripts and emoji need them.
   */
  private static final Pattern NOT_PLAIN =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFD}&&[^\\x{200C}\\x{200D}]]");

  private PeerText() {}

  /** Replaces what could steer a terminal, begin a line of a log, or turn its text around. */
  public static String printable(String text) {
    return NOT_PLAIN.matcher(text).replaceAll("?");
  }

  /** Cuts a reason to what a peer accepts. A char takes three bytes at most. */
  public static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), REASON_BYTES / 3));
  }

  public static String readReason(Packet packet) {
    return printable(packet.text(REASON_BYTES));
  }
}
