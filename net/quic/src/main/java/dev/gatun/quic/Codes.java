package dev.gatun.quic;

import dev.gatun.ecs.engine.Sha256;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * The short codes in an invite. They have only digits and small letters, so that no shell or chat
 * program changes them.
 */
final class Codes {
  /** 128 bits of the certificate's hash. Forging those takes as long as breaking its key. */
  static final int PIN_LENGTH = 25;

  /** 62 bits. A token or a room can be guessed only by dialling, one handshake for each guess. */
  static final int LENGTH = 12;

  private static final int PIN_BYTES = 16;

  private Codes() {}

  /** The invite's form of an {@link Identity#pin}. */
  static String shortPin(String pin) {
    return write(HexFormat.of().parseHex(pin, 0, 2 * PIN_BYTES), PIN_LENGTH);
  }

  static String room(byte[] key) {
    return write(Sha256.of(key), LENGTH);
  }

  static String random() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return write(bytes, LENGTH);
  }

  /** The last digits of a number in base 36. */
  private static String write(byte[] number, int length) {
    String digits = "0".repeat(length) + new BigInteger(1, number).toString(36);
    return digits.substring(digits.length() - length);
  }
}
