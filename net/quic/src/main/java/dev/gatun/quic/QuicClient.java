package dev.gatun.quic;

import dev.gatun.quic.route.Path;
import dev.gatun.quic.route.Route;
import dev.gatun.rollback.Transport;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A guest's end of a transport over QUIC. It reaches its host directly or through a relay, and
 * moves between the two as the network allows. Two guests that both send datagrams to each other
 * get a path of their own, and so learn each other's address. One thread at a time may call it.
 */
public final class QuicClient implements Transport {
  private final QuicSocket.Server server;
  private final int match;
  private final String token;
  private final QuicSocket socket;
  private final @Nullable RelayLink relay;
  private volatile @Nullable Attempt attempt;
  private @Nullable QuicConnection finishing;
  private int sender;
  private boolean closed;

  /** One connection to the host, from its dial on. */
  private final class Attempt {
    final QuicConnection connection = new QuicConnection(HOST);
    final GuestRoutes guests = new GuestRoutes(socket, connection);

    /** The network thread's own. */
    private @Nullable Route route;

    void start() {
      if (relay == null) {
        dial(socket.router().direct(server.address()));
      } else {
        var _ = relay.enter().thenAccept(this::dialThrough);
      }
    }

    private void dialThrough(RelayLink.Outcome outcome) {
      switch (outcome) {
        case RelayLink.Outcome.Entered(Route toRelay) -> {
          guests.useRelay(toRelay);
          dial(new Path.Forwarded(toRelay, HOST));
        }
        case RelayLink.Outcome.Failed(String reason) -> connection.end(reason);
      }
    }

    private void dial(Path first) {
      if (!connection.hasEnded()) {
        route = socket.dial(connection, server, first, () -> StreamRecords.opening(match));
        connection.onClose(guests::forgetAll);
      }
    }

    void useRelay(Route toRelay) {
      guests.useRelay(toRelay);
      if (route != null) {
        route.keep(new Path.Forwarded(toRelay, HOST));
      }
    }
  }

  private QuicClient(InetSocketAddress address, Trust trust, int match, String token, String room) {
    this.match = QuicPort.requireMatch(match);
    this.token = token;
    server = QuicSocket.Server.of(Route.Kind.HOST, address, trust);
    socket = QuicSocket.bind(server.localAddress(), null);
    // A false relay can only drop packets, as any router can, so an invite needs no pin for it.
    relay =
        room.isEmpty()
            ? null
            : RelayLink.toRoom(
                socket,
                QuicSocket.Server.of(Route.Kind.RELAY, address, Trust.anybody()),
                room,
                this::useRelay);
    socket.startReading();
  }

  /**
   * An end that will dial the invite's host at each {@link #connect}. It shows the invite's token,
   * unless the session's builder sets another.
   */
  public static QuicClient to(Invite invite) {
    return to(invite, invite.trust());
  }

  /** The same, but this decides which host is believed, and not the invite's pin. */
  public static QuicClient to(Invite invite, Trust trust) {
    return new QuicClient(invite.address(), trust, invite.match(), invite.token(), invite.room());
  }

  /** An end that will dial {@code server} at each {@link #connect}. */
  public static QuicClient to(InetSocketAddress server, Trust trust) {
    return to(server, trust, 0);
  }

  /** The same for one of the matches on a {@link QuicPort}. The default is match 0. */
  public static QuicClient to(InetSocketAddress server, Trust trust, int match) {
    return new QuicClient(server, trust, match, "", "");
  }

  private void useRelay(Route toRelay) {
    Attempt current = attempt;
    if (current != null) {
      current.useRelay(toRelay);
    }
  }

  /** Whether packets for the host or another guest go straight there just now. */
  public boolean isDirect(int peer) {
    Attempt current = attempt;
    return current != null
        && (peer == HOST ? current.connection.isDirect() : current.guests.isDirect(peer));
  }

  @Override
  public String settleToken(String chosen) {
    return chosen.isEmpty() ? token : chosen;
  }

  @Override
  public void connect() {
    if (closed) {
      throw new IllegalStateException("This client is closed. Make a new one.");
    }
    disconnect(HOST);
    Attempt next = new Attempt();
    attempt = next;
    socket.thread().execute(next::start);
  }

  @Override
  public void disconnect(int peer) {
    Attempt current = attempt;
    if (peer == HOST && current != null) {
      current.connection.finish();
      finishing = current.connection;
      attempt = null;
    }
  }

  @Override
  public void sendDatagram(int peer, ByteBuffer datagram) {
    Transport.requireSize(datagram, MAX_DATAGRAM_BYTES);
    Attempt current = attempt;
    if (current != null && peer == HOST) {
      current.connection.sendDatagram(datagram);
    } else if (current != null) {
      current.guests.send(peer, datagram);
    }
  }

  @Override
  public boolean sendMessage(int peer, ByteBuffer message) {
    Transport.requireSize(message, MAX_MESSAGE_BYTES);
    Attempt current = attempt;
    return peer == HOST && current != null && current.connection.sendMessage(message);
  }

  @Override
  public Arrival receive(ByteBuffer into) {
    Attempt current = attempt;
    if (current == null) {
      return Arrival.NOTHING;
    }
    QuicConnection.Item item = current.connection.take();
    if (item != null) {
      if (item.kind() == Arrival.DISCONNECTED) {
        attempt = null;
      }
      sender = HOST;
      into.put(item.bytes());
      return item.kind();
    }
    GuestRoutes.Datagram datagram = current.guests.take();
    if (datagram == null) {
      return Arrival.NOTHING;
    }
    sender = datagram.sender();
    into.put(datagram.bytes());
    return Arrival.DATAGRAM;
  }

  @Override
  public int sender() {
    return sender;
  }

  /** Waits a second at most for the server to read what was sent. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      disconnect(HOST);
      if (finishing != null) {
        finishing.awaitClosed();
      }
      if (relay != null) {
        relay.close();
      }
      socket.close();
    }
  }
}
