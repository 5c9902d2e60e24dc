package dev.gatun.quic;

import dev.gatun.match.connection.RateLimit;
import dev.gatun.quic.route.Route;
import dev.gatun.rollback.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A meeting place for peers behind home routers. A host opens a room with {@link QuicServer#via},
 * and its guests dial the host's invite. The relay tells each peer its public address, so that they
 * can connect directly, and forwards their packets wherever they cannot. Those are encrypted from
 * end to end, so it can neither read nor forge them.
 *
 * <p>It runs on a thread of its own, and any thread may call it.
 */
public final class Relay implements AutoCloseable {
  /** The most peers in one room, with its host. */
  static final int MAX_ROOM_PEERS = 64;

  static final int GUEST_PACKETS_PER_SECOND = 2000;
  static final int GUEST_BYTES_PER_SECOND = 512 << 10;

  /** A host may send as much as this many guests. */
  private static final int HOST_SHARES = 32;

  /** For each room's code, its peers by number. Only the network thread looks into a room. */
  private final Map<String, Map<Integer, QuicConnection>> rooms = new ConcurrentHashMap<>();

  private final AtomicLong forwarded = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final Consumer<ByteBuf> tap;
  private final Acceptor acceptor;
  private final Invite invite;
  private boolean closed;

  /** The tap sees each packet before it is forwarded, as whoever runs a relay could. */
  Relay(Identity identity, InetSocketAddress address, String token, Consumer<ByteBuf> tap) {
    this.tap = tap;
    acceptor = new Acceptor(identity, address, this::admit);
    invite = Invite.to(acceptor.socket.address(), identity).withToken(token);
    acceptor.listen();
  }

  /** Listens on an address, with a random token that a host needs to open a room. */
  public static Relay listen(Identity identity, InetSocketAddress address) {
    return listen(identity, address, Invite.newToken());
  }

  /** The same with a token of your choice. With "", anybody may open a room. */
  public static Relay listen(Identity identity, InetSocketAddress address, String token) {
    return new Relay(identity, address, Invite.requireToken(token), _ -> {});
  }

  /** What a host gives to {@link QuicServer#via}. Guests do not need it. */
  public Invite invite() {
    return invite;
  }

  private void admit(QuicConnection client, byte kind, ByteBuf record) {
    switch (kind) {
      case StreamRecords.OPEN_ROOM -> open(client, StreamRecords.readSecret(record), record);
      case StreamRecords.ENTER_ROOM -> enter(client, record.toString(StandardCharsets.UTF_8));
      default ->
          acceptor.refuse(
              client,
              "this is a relay: join with the invite that a room's host prints, and use one version of Gatun");
    }
  }

  /** The code follows from the key, so only a room's own host can ever open it again. */
  private void open(QuicConnection host, byte[] key, ByteBuf token) {
    byte[] expected = invite.token().getBytes(StandardCharsets.UTF_8);
    if (!MessageDigest.isEqual(ByteBufUtil.getBytes(token), expected) && expected.length > 0) {
      acceptor.refuse(host, "the relay's token is wrong");
      return;
    }
    String code = Codes.room(key);
    Map<Integer, QuicConnection> room = rooms.computeIfAbsent(code, _ -> new HashMap<>());
    QuicConnection earlier = room.get(Transport.HOST);
    seat(host, room, Transport.HOST, HOST_SHARES);
    if (earlier != null) {
      earlier.refuse("the room's host has connected again");
    }
    host.onClose(
        () -> {
          if (!room.containsKey(Transport.HOST) && rooms.remove(code, room)) {
            List.copyOf(room.values()).forEach(guest -> guest.refuse("the room's host has gone"));
          }
        });
  }

  private void enter(QuicConnection guest, String code) {
    Map<Integer, QuicConnection> room = rooms.get(code);
    if (room == null) {
      acceptor.refuse(guest, "the relay has no such room: its host has gone, or the code is wrong");
    } else if (room.size() >= MAX_ROOM_PEERS) {
      acceptor.refuse(guest, "the room is full");
    } else {
      seat(guest, room, guest.peer, 1);
    }
  }

  private void seat(
      QuicConnection client, Map<Integer, QuicConnection> room, int number, int shares) {
    Route route = client.route();
    RateLimit packets = new RateLimit(shares * GUEST_PACKETS_PER_SECOND, route.now());
    RateLimit bytes = new RateLimit(shares * GUEST_BYTES_PER_SECOND, route.now());
    Route.Listener forwarder =
        new Route.Listener() {
          @Override
          public void forward(int toPeer, ByteBuf packet) {
            QuicConnection target = room.get(toPeer);
            long now = route.now();
            if (target == null || !client.equals(room.get(number))) {
              return;
            }
            if (packets.take(now) && bytes.take(packet.readableBytes(), now)) {
              forwarded.incrementAndGet();
              tap.accept(packet);
              target.route().forwardFrom(number, packet);
            } else {
              dropped.incrementAndGet();
            }
          }
        };
    route.listen(forwarder);
    room.put(number, client);
    client.onClose(() -> room.remove(number, client));
    client.sendRecord(StreamRecords.inRoom());
  }

  /** The rooms that are open. */
  public int rooms() {
    return rooms.size();
  }

  /** The packets passed on so far. */
  public long forwarded() {
    return forwarded.get();
  }

  /** The packets and connections refused so far. */
  public long refused() {
    return dropped.get() + acceptor.refused();
  }

  /** Closes every room. Peers that have a direct path play on. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      acceptor.dismissAll("the relay has closed");
      acceptor.socket.close();
    }
  }
}
