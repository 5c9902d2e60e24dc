package dev.gatun.match;

import dev.gatun.rollback.wire.Packet;
import java.nio.charset.StandardCharsets;

/** The limits on text that goes between peers. */
final class Texts {
  static final int NAME_BYTES = 64;
  static final int TOKEN_BYTES = 256;
  static final int REASON_BYTES = 3072;

  private Texts() {}

  static String require(String what, String text, int mostBytes) {
    int bytes = text.getBytes(StandardCharsets.UTF_8).length;
    if (bytes > mostBytes) {
      throw new IllegalArgumentException(
          what + " has at most " + mostBytes + " bytes, not " + bytes + ". Shorten it.");
    }
    return text;
  }

  /** Replaces what could steer a terminal, or grew from bytes that were no UTF-8. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\x{FFFD}]", "?");
  }

  /** Cuts a reason to what a peer accepts. A char takes three bytes at most. */
  static String reason(String text) {
    return text.substring(0, Math.min(text.length(), REASON_BYTES / 3));
  }

  static String readReason(Packet packet) {
    return printable(packet.text(REASON_BYTES));
  }
}
