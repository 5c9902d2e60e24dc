package dev.gatun.quic;

import dev.gatun.match.connection.RateLimit;
import dev.gatun.quic.route.Route;
import dev.gatun.quic.route.Seal;
import io.netty.buffer.ByteBuf;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The host's part in connecting the guests of one match to each other. Two are introduced only when
 * each has asked for the other, so a stranger or a spectator learns nobody's address. The host
 * gives them a secret, and forwards the pings by which they find a better path. Only the network
 * thread uses it.
 */
final class Introductions {
  /** The most other guests that one may ask for. */
  static final int MAX_WANTED = 32;

  private static final int FORWARDS_PER_SECOND = 300;

  private final Map<Integer, Guest> guests = new HashMap<>();

  void add(QuicConnection connection) {
    Guest guest = new Guest(connection);
    guests.put(connection.peer, guest);
    connection.onRecord(guest::read);
    connection.route().listen(guest);
    connection.onClose(() -> remove(connection.peer));
  }

  private void remove(int peer) {
    guests.remove(peer);
    for (Guest other : guests.values().toArray(Guest[]::new)) {
      if (other.wanted.remove(peer)) {
        other.connection.sendRecord(StreamRecords.guestGone(peer));
      }
    }
  }

  private final class Guest implements Route.Listener {
    final QuicConnection connection;
    final Set<Integer> wanted = new HashSet<>();
    final RateLimit forwards;

    Guest(QuicConnection connection) {
      this.connection = connection;
      forwards = new RateLimit(FORWARDS_PER_SECOND, connection.route().now());
    }

    boolean read(byte kind, ByteBuf record) {
      if (kind != StreamRecords.WANT_GUEST || wanted.size() == MAX_WANTED) {
        return false;
      }
      int peer = record.readUnsignedShort();
      Guest other = guests.get(peer);
      if (other == null) {
        connection.sendRecord(StreamRecords.guestGone(peer));
      } else if (wanted.add(peer) && other != this && isIntroducedTo(other)) {
        byte[] secret = Seal.newSecret();
        introduce(other, /* isFirstSide= */ true, secret);
        other.introduce(this, /* isFirstSide= */ false, secret);
      }
      return true;
    }

    private boolean isIntroducedTo(Guest other) {
      return wanted.contains(other.connection.peer) && other.wanted.contains(connection.peer);
    }

    private void introduce(Guest other, boolean isFirstSide, byte[] secret) {
      int numberOnRelay = other.connection.route().numberOnRelay().orElse(0);
      connection.sendRecord(
          StreamRecords.meetGuest(other.connection.peer, numberOnRelay, isFirstSide, secret));
    }

    @Override
    public void forward(int toPeer, ByteBuf packet) {
      Guest other = guests.get(toPeer);
      if (other != null && isIntroducedTo(other) && forwards.take(connection.route().now())) {
        other.connection.route().forwardFrom(connection.peer, packet);
      }
    }
  }
}
