package dev.gatun.quic;

import dev.gatun.ecs.engine.Ranges;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One UDP port, or one room on a relay, that the hosts of many matches share. A {@link QuicClient}
 * names its match by number, and reaches no other. Any thread may call this, and each match may
 * have its own.
 */
public final class QuicPort implements AutoCloseable {
  /** The most connections at once, with those that are still shaking hands. */
  public static final int MAX_CONNECTIONS = Acceptor.MAX_CONNECTIONS;

  private static final int MAX_MATCH = 0xffff;

  private final Map<Integer, QuicServer> hosts = new ConcurrentHashMap<>();
  private final Acceptor acceptor;
  private final InetSocketAddress address;
  private final @Nullable RelayLink relay;

  /** With no match and no token. */
  private final Invite invite;

  private volatile boolean closed;

  private QuicPort(Identity identity, InetSocketAddress wanted) {
    acceptor = new Acceptor(identity, wanted, this::route);
    address = acceptor.socket.address();
    relay = null;
    invite = Invite.to(address, identity);
    acceptor.listen();
  }

  private QuicPort(Identity identity, Invite toRelay, Trust trust) {
    QuicSocket.Server server = RelayLink.server(toRelay, trust);
    acceptor = new Acceptor(identity, server.localAddress(), this::route);
    address = acceptor.socket.address();
    relay = RelayLink.toOwnRoom(acceptor.socket, server, toRelay.token());
    invite = new Invite(toRelay.host(), toRelay.port(), 0, identity.pin(), "", relay.room);
    acceptor.socket.startReading();
  }

  /** Listens on an address. Port 0 takes any free one. */
  public static QuicPort listen(Identity identity, InetSocketAddress address) {
    return new QuicPort(identity, address);
  }

  /**
   * Opens a room on the {@link Relay} that gave this invite, for a host that others cannot dial. It
   * waits for the relay's answer, for ten seconds at most.
   *
   * @throws IllegalArgumentException if the relay does not answer, or refuses
   */
  public static QuicPort via(Identity identity, Invite relay) {
    return via(identity, relay, relay.trust());
  }

  /** The same, but this decides which relay is believed, and not the invite's pin. */
  public static QuicPort via(Identity identity, Invite relay, Trust trust) {
    if (!relay.room().isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot open a room with a guest's invite. Give the one that the relay itself prints.");
    }
    QuicPort port = new QuicPort(identity, relay, trust);
    Optional<String> failure = Optional.ofNullable(port.relay).flatMap(RelayLink::enterAndWait);
    if (failure.isPresent()) {
      port.close();
      throw new IllegalArgumentException(
          "Cannot open a room: " + failure.get() + ". Check the relay's invite.");
    }
    return port;
  }

  /** Where this listens. */
  public InetSocketAddress address() {
    return address;
  }

  /** The invite that leads to a match here, whose host demands this token, or "" for none. */
  public Invite invite(int match, String token) {
    return new Invite(invite.host(), invite.port(), match, invite.pin(), token, invite.room());
  }

  /**
   * Why this port's room is not open just now. Meanwhile it dials the relay every two seconds, and
   * guests with a direct path play on. It is always empty for a port that uses no relay.
   */
  public Optional<String> relayFailure() {
    return Optional.ofNullable(relay).flatMap(RelayLink::failure);
  }

  /**
   * Returns the host's end of a match, from 0 to 65,535. Closing that end frees the number, and
   * leaves the port open. While a number is free, its guests are turned away.
   */
  public QuicServer open(int match) {
    return open(match, false);
  }

  /** The connections turned away so far: past a limit, or for a match that takes none. */
  public long refused() {
    return acceptor.refused();
  }

  QuicServer open(int match, boolean ownsPort) {
    if (closed) {
      throw new IllegalStateException("This port is closed. Listen again.");
    }
    QuicServer host = new QuicServer(this, requireMatch(match), ownsPort);
    if (hosts.putIfAbsent(match, host) != null) {
      throw new IllegalStateException(
          "Match " + match + " is open already. Close its end, or choose another number.");
    }
    return host;
  }

  static int requireMatch(int match) {
    return Ranges.require("A match's number", match, 0, MAX_MATCH);
  }

  void release(int match) {
    hosts.remove(match);
  }

  private void route(QuicConnection connection, byte kind, ByteBuf record) {
    if (kind != StreamRecords.OPENING || record.readableBytes() != Short.BYTES) {
      acceptor.refuse(connection, "this is a game's server, and no relay");
      return;
    }
    int match = record.readUnsignedShort();
    QuicServer host = hosts.get(match);
    if (host != null && host.offer(connection)) {
      host.adopt(connection);
    } else {
      String why = host == null ? " is not open on this server" : " takes no guests now";
      acceptor.refuse(connection, "match " + match + why);
    }
  }

  /** Cuts every connection at once. To say goodbye first, close each match's end. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      if (relay != null) {
        relay.close();
      }
      acceptor.socket.close();
    }
  }
}
