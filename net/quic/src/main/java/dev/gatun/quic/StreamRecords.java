package dev.gatun.quic;

import dev.gatun.quic.route.Seal;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * What a connection's stream carries. A client begins with its route's secret, and then asks a host
 * for a match, or a relay for a room.
 *
 * <pre>
 * keep-alive | length: 4 bytes |
 * message    | length: 4 bytes | 0 | bytes ... |
 * opening    | length: 4 bytes | 1 | match's number: 2 bytes |
 * refusal    | length: 4 bytes | 2 | reason, in UTF-8 ... |
 * secret     | length: 4 bytes | 3 | the route's secret: 24 bytes |
 * open room  | length: 4 bytes | 4 | the room's key: 24 bytes | the relay's token, in UTF-8 ... |
 * enter room | length: 4 bytes | 5 | the room's code, in UTF-8 ... |
 * in room    | length: 4 bytes | 6 |
 * want guest | length: 4 bytes | 7 | peer: 2 bytes |
 * meet guest | length: 4 bytes | 8 | peer: 2 bytes | its number on the relay: 2 | side: 1 | secret: 24 |
 * guest gone | length: 4 bytes | 9 | peer: 2 bytes |
 * </pre>
 */
final class StreamRecords {
  static final byte MESSAGE = 0;
  static final byte OPENING = 1;
  static final byte REFUSAL = 2;
  static final byte SECRET = 3;
  static final byte OPEN_ROOM = 4;
  static final byte ENTER_ROOM = 5;
  static final byte IN_ROOM = 6;
  static final byte WANT_GUEST = 7;
  static final byte MEET_GUEST = 8;
  static final byte GUEST_GONE = 9;

  private StreamRecords() {}

  static ByteBuf message(ByteBuffer message) {
    return begin(MESSAGE, message.remaining()).writeBytes(message.duplicate());
  }

  static ByteBuf opening(int match) {
    return begin(OPENING, Short.BYTES).writeShort(match);
  }

  static ByteBuf refusal(String reason) {
    return withText(REFUSAL, new byte[0], reason);
  }

  static ByteBuf secret(byte[] secret) {
    return begin(SECRET, secret.length).writeBytes(secret);
  }

  static ByteBuf openRoom(byte[] key, String token) {
    return withText(OPEN_ROOM, key, token);
  }

  static ByteBuf enterRoom(String code) {
    return withText(ENTER_ROOM, new byte[0], code);
  }

  static ByteBuf inRoom() {
    return begin(IN_ROOM, 0);
  }

  static ByteBuf wantGuest(int peer) {
    return begin(WANT_GUEST, Short.BYTES).writeShort(peer);
  }

  /** The number on the relay is 0 if there is no relay. */
  static ByteBuf meetGuest(int peer, int numberOnRelay, boolean isFirstSide, byte[] secret) {
    return begin(MEET_GUEST, 2 * Short.BYTES + 1 + secret.length)
        .writeShort(peer)
        .writeShort(numberOnRelay)
        .writeBoolean(isFirstSide)
        .writeBytes(secret);
  }

  static ByteBuf guestGone(int peer) {
    return begin(GUEST_GONE, Short.BYTES).writeShort(peer);
  }

  static ByteBuf keepAlive() {
    return ByteBufAllocator.DEFAULT.directBuffer(Integer.BYTES).writeInt(0);
  }

  /** Reads a route's secret, or a room's key. */
  static byte[] readSecret(ByteBuf record) {
    byte[] secret = new byte[Seal.SECRET_BYTES];
    record.readBytes(secret);
    return secret;
  }

  private static ByteBuf withText(byte kind, byte[] first, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return begin(kind, first.length + bytes.length).writeBytes(first).writeBytes(bytes);
  }

  private static ByteBuf begin(byte kind, int bytes) {
    return ByteBufAllocator.DEFAULT
        .directBuffer(Integer.BYTES + 1 + bytes)
        .writeInt(1 + bytes)
        .writeByte(kind);
  }
}
