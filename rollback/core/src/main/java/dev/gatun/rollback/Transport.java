package dev.gatun.rollback;

import java.nio.ByteBuffer;

/**
 * One peer's end of a network: unreliable datagrams, and a reliable ordered stream of messages.
 * Guests connect to the host. Each guest has a number from 1, which means the same to every peer.
 *
 * <p>No call blocks, and one thread makes them all. Sending takes the bytes from a buffer's
 * position to its limit, and leaves the buffer as it was. Every queue must be bounded.
 */
public interface Transport extends AutoCloseable {
  /** The host's number. */
  int HOST = 0;

  /** Every peer's number is below this. */
  int MAX_PEERS = 4096;

  /** The largest datagram. */
  int MAX_DATAGRAM_BYTES = 1100;

  /** The largest message. */
  int MAX_MESSAGE_BYTES = 1 << 16;

  /** How far senders stay below both sizes, so that one transport can travel inside another. */
  int HEADROOM_BYTES = 16;

  /** What {@link #receive} found. */
  enum Arrival {
    /** Nothing, for now. */
    NOTHING,
    /** A connection began. It replaces any earlier one with that peer. */
    CONNECTED,
    /** The peer or the network ended a connection, or an attempt. The bytes say why, in UTF-8. */
    DISCONNECTED,
    /** A datagram. They may be lost, doubled and reordered, but not damaged. */
    DATAGRAM,
    /** The peer's next message. */
    MESSAGE
  }

  /**
   * Returns the token that the host on this end must demand, or that a guest must show. A session
   * or server calls it once, first, with the token that its builder set, or "". A transport that
   * strangers can reach answers "" with a token of its own, and one that wraps another must pass
   * the call on.
   */
  default String settleToken(String chosen) {
    return chosen;
  }

  /** On a guest, begins to connect to the host, in place of any earlier connection or attempt. */
  void connect();

  /**
   * Ends a connection, if there is one. The peer gets the messages already sent, if the network
   * allows, and then {@code DISCONNECTED}. Nothing more of that connection arrives at this end.
   */
  void disconnect(int peer);

  /**
   * Sends a datagram, or drops it. A guest may address another guest: a transport that has no path
   * between them drops it.
   */
  void sendDatagram(int peer, ByteBuffer datagram);

  /**
   * Sends a message between the host and a guest.
   *
   * @return false, having taken nothing, if the link is full for now or there is no connection
   */
  boolean sendMessage(int peer, ByteBuffer message);

  /**
   * Takes the next arrival, and puts its bytes into the buffer from its position on, which must
   * leave room for {@link #MAX_MESSAGE_BYTES}. No peer's arrivals may starve another's.
   */
  Arrival receive(ByteBuffer into);

  /** The peer that the latest arrival came from. A peer must be unable to pass for another. */
  int sender();

  /** Ends every connection, and frees this end. */
  @Override
  void close();

  /** For implementations: returns the size of what is to be sent, unless it is too large. */
  static int requireSize(ByteBuffer bytes, int mostBytes) {
    if (bytes.remaining() > mostBytes) {
      throw new IllegalArgumentException(
          "Cannot send "
              + bytes.remaining()
              + " bytes: the limit is "
              + mostBytes
              + ". Split them.");
    }
    return bytes.remaining();
  }
}
