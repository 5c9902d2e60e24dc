package dev.gatun.rollback;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * Carries messages of any size to and from one peer: the first to connect, or where the transport
 * has a token, the first to send that. A message travels as full pieces and then one shorter piece,
 * which may be empty.
 */
final class MessagePipe {
  private static final int PIECE_BYTES = Transport.MAX_MESSAGE_BYTES - Transport.HEADROOM_BYTES;
  private static final int NOBODY = -1;

  private final Transport transport;
  private final ByteBuffer piece = ByteBuffer.allocate(Transport.MAX_MESSAGE_BYTES);
  private final byte[] token;
  private int peer;
  private boolean owesToken;
  private boolean hasHeard;
  private boolean partial;
  private boolean overflowed;

  MessagePipe(Transport transport, boolean dials) {
    this.transport = transport;
    token = transport.settleToken("").getBytes(StandardCharsets.UTF_8);
    owesToken = dials && token.length > 0;
    peer = dials ? Transport.HOST : NOBODY;
    if (dials) {
      transport.connect();
    }
  }

  /** Sends what the link takes from the buffer, and returns whether the message is complete. */
  boolean send(ByteBuffer message) {
    owesToken = owesToken && !transport.sendMessage(peer, ByteBuffer.wrap(token));
    if (owesToken) {
      return false;
    }
    int end = message.limit();
    int length = PIECE_BYTES;
    while (length == PIECE_BYTES) {
      length = Math.min(PIECE_BYTES, message.remaining());
      boolean sent =
          peer != NOBODY && transport.sendMessage(peer, message.limit(message.position() + length));
      message.limit(end);
      if (!sent) {
        return false;
      }
      message.position(message.position() + length);
    }
    return true;
  }

  /**
   * Gathers the next message in the buffer, which is the same on every call, and returns whether it
   * is complete. One that does not fit comes out empty.
   */
  boolean receive(ByteBuffer into) {
    while (nextPiece()) {
      if (!partial) {
        into.clear();
        overflowed = false;
      }
      partial = piece.remaining() == PIECE_BYTES;
      overflowed |= piece.remaining() > into.remaining();
      if (!overflowed) {
        into.put(piece);
      }
      if (!partial) {
        into.limit(overflowed ? 0 : into.position()).position(0);
        return true;
      }
    }
    return false;
  }

  private boolean nextPiece() {
    while (true) {
      Transport.Arrival arrival = transport.receive(piece.clear());
      piece.flip();
      if (arrival == Transport.Arrival.NOTHING) {
        return false;
      } else if (peer == NOBODY) {
        admit(arrival);
      } else if (transport.sender() != peer) {
        transport.disconnect(transport.sender());
      } else if (arrival == Transport.Arrival.MESSAGE) {
        hasHeard = true;
        return true;
      } else if (arrival == Transport.Arrival.DISCONNECTED && peer == Transport.HOST && !hasHeard) {
        throw new IllegalStateException(
            "The server did not take this client ("
                + StandardCharsets.UTF_8.decode(piece)
                + "). Dial its invite, which holds its token, and check that it has no other client.");
      }
    }
  }

  private void admit(Transport.Arrival arrival) {
    boolean isMessage = arrival == Transport.Arrival.MESSAGE;
    if (token.length == 0
        ? arrival == Transport.Arrival.CONNECTED
        : isMessage && MessageDigest.isEqual(Arrays.copyOf(piece.array(), piece.limit()), token)) {
      peer = transport.sender();
    } else if (isMessage) {
      transport.disconnect(transport.sender());
    }
  }

  void close() {
    transport.close();
  }
}
