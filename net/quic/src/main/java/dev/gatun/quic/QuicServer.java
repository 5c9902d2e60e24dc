package dev.gatun.quic;

import dev.gatun.rollback.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The host's end of a transport over QUIC. It has a random token, which its {@link #invite}
 * carries, unless the builder of the session or server sets another. One thread at a time may call
 * it.
 */
public final class QuicServer implements Transport {
  /** The most guests that wait for the next {@link #receive}. */
  static final int MAX_UNSEEN = 128;

  private static final int UNSEEN_SECONDS = 30;

  private final QuicPort port;
  private final int match;
  private final boolean ownsPort;
  private final Queue<QuicConnection> accepted = new ConcurrentLinkedQueue<>();

  /** Counts connections until the caller's thread is done with them too. */
  private final AtomicInteger held = new AtomicInteger();

  private final Introductions introductions = new Introductions();
  private volatile boolean closed;

  // The caller's own.
  private final @Nullable QuicConnection[] byPeer = new QuicConnection[MAX_PEERS];
  private final List<QuicConnection> connections = new ArrayList<>();
  private String token = Invite.newToken();
  private boolean tokenIsSettled;
  private boolean hasInvited;
  private int turn;
  private int sender;

  QuicServer(QuicPort port, int match, boolean ownsPort) {
    this.port = port;
    this.match = match;
    this.ownsPort = ownsPort;
  }

  /** Listens on the loopback address, so only to this machine. Port 0 takes any free one. */
  public static QuicServer listen(Identity identity, int port) {
    return listen(identity, new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  /** Listens on an address of your choice, for one match. {@link QuicPort} serves many. */
  public static QuicServer listen(Identity identity, InetSocketAddress address) {
    return QuicPort.listen(identity, address).open(0, true);
  }

  /**
   * Opens a room for one match on the {@link Relay} that gave this invite. See {@link
   * QuicPort#via}.
   */
  public static QuicServer via(Identity identity, Invite relay) {
    return QuicPort.via(identity, relay).open(0, true);
  }

  /**
   * Lets in anybody who reaches this server, unless a builder sets a token. Call it before you
   * host.
   *
   * @return this server
   */
  public QuicServer withoutToken() {
    if (tokenIsSettled) {
      throw new IllegalStateException(
          "This server's token is in use already. Call withoutToken before you host on it.");
    }
    token = "";
    return this;
  }

  /**
   * What guests need to reach this server. If a builder sets the token, ask only after hosting. A
   * server on all addresses names one of this machine's own, which {@link Invite#at} can replace.
   */
  public Invite invite() {
    hasInvited = true;
    return port.invite(match, token);
  }

  /** Whether packets for a guest go straight there just now, and not through a relay. */
  public boolean isDirect(int peer) {
    QuicConnection connection = find(peer);
    return connection != null && connection.isDirect();
  }

  @Override
  public String settleToken(String chosen) {
    if (hasInvited && !chosen.isEmpty() && !chosen.equals(token)) {
      throw new IllegalStateException(
          "This server has given out an invite with another token than the builder's."
              + " Call invite() after you host, or set no token.");
    }
    token = chosen.isEmpty() ? token : chosen;
    tokenIsSettled = true;
    return token;
  }

  /** Where this listens. */
  public InetSocketAddress address() {
    return port.address();
  }

  /** On the network thread: takes a new guest, unless this end is closed or full. */
  synchronized boolean offer(QuicConnection connection) {
    if (closed || accepted.size() >= MAX_UNSEEN || held.get() >= QuicPort.MAX_CONNECTIONS) {
      return false;
    }
    held.incrementAndGet();
    return accepted.add(connection);
  }

  /** On the network thread: looks after a guest whose {@link #offer} was taken. */
  void adopt(QuicConnection connection) {
    introductions.add(connection);
    connection.endUnless(connection::isSeen, UNSEEN_SECONDS);
  }

  @Override
  public void connect() {
    throw new IllegalStateException("The host's end only listens. Connect from a guest's.");
  }

  @Override
  public void disconnect(int peer) {
    QuicConnection connection = find(peer);
    if (connection != null) {
      connection.finish();
      forget(connection);
    }
  }

  private void forget(QuicConnection connection) {
    byPeer[connection.peer] = null;
    connections.remove(connection);
    held.decrementAndGet();
  }

  private @Nullable QuicConnection find(int peer) {
    return peer > 0 && peer < MAX_PEERS ? byPeer[peer] : null;
  }

  @Override
  public void sendDatagram(int peer, ByteBuffer datagram) {
    Transport.requireSize(datagram, MAX_DATAGRAM_BYTES);
    QuicConnection connection = find(peer);
    if (connection != null) {
      connection.sendDatagram(datagram);
    }
  }

  @Override
  public boolean sendMessage(int peer, ByteBuffer message) {
    Transport.requireSize(message, MAX_MESSAGE_BYTES);
    QuicConnection connection = find(peer);
    return connection != null && connection.sendMessage(message);
  }

  @Override
  public Arrival receive(ByteBuffer into) {
    if (!tokenIsSettled && !token.isEmpty()) {
      throw new IllegalStateException(
          "Nothing checks this server's token, so anybody could join. A transport that wraps it must"
              + " pass settleToken on. If it is meant to be open, call withoutToken().");
    }
    takeAccepted();
    for (int tried = 0; tried < connections.size(); tried++) {
      turn = (turn + 1) % connections.size();
      QuicConnection connection = connections.get(turn);
      QuicConnection.Item item = connection.take();
      if (item != null) {
        if (item.kind() == Arrival.DISCONNECTED) {
          forget(connection);
        }
        sender = connection.peer;
        into.put(item.bytes());
        return item.kind();
      }
    }
    return Arrival.NOTHING;
  }

  private void takeAccepted() {
    for (QuicConnection connection; (connection = accepted.poll()) != null; ) {
      disconnect(connection.peer);
      connection.see();
      byPeer[connection.peer] = connection;
      connections.add(connection);
    }
  }

  @Override
  public int sender() {
    return sender;
  }

  /** Waits a second at most for guests to read what was sent. */
  @Override
  public void close() {
    if (!closed) {
      stopAccepting();
      port.release(match);
      takeAccepted();
      connections.forEach(QuicConnection::finish);
      connections.forEach(QuicConnection::awaitClosed);
      List.copyOf(connections).forEach(this::forget);
      if (ownsPort) {
        port.close();
      }
    }
  }

  private synchronized void stopAccepting() {
    closed = true;
  }
}
