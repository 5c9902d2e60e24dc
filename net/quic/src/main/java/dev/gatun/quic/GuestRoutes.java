package dev.gatun.quic;

import dev.gatun.quic.route.Path;
import dev.gatun.quic.route.Route;
import dev.gatun.quic.route.Seal;
import dev.gatun.rollback.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A guest's routes to the other guests, for as long as one connection to the host lasts. The first
 * datagram for a guest asks the host for an {@linkplain Introductions introduction}.
 */
final class GuestRoutes {
  private static final int MAX_QUEUED_OUT = 256;
  private static final int MAX_QUEUED_FROM_EACH = 128;

  /** What the network thread hands over. The count is of those that wait from the same guest. */
  record Datagram(int sender, ByteBuffer bytes, AtomicInteger queued) {}

  private final QuicSocket socket;
  private final QuicConnection host;
  private final Map<Integer, Route> routes = new ConcurrentHashMap<>();
  private final Queue<Datagram> arrived = new ConcurrentLinkedQueue<>();
  private final AtomicInteger queuedOut = new AtomicInteger();

  // The network thread's own.
  private final Set<Integer> wanted = new HashSet<>();
  private final Map<Route, Integer> numbersOnRelay = new HashMap<>();
  private @Nullable Route relay;

  GuestRoutes(QuicSocket socket, QuicConnection host) {
    this.socket = socket;
    this.host = host;
    host.onRecord(this::read);
  }

  /** On the network thread: there is a new route to the relay. */
  void useRelay(Route toRelay) {
    relay = toRelay;
    numbersOnRelay.forEach((route, number) -> route.keep(new Path.Forwarded(toRelay, number)));
  }

  private boolean read(byte kind, ByteBuf record) {
    if (kind != StreamRecords.MEET_GUEST && kind != StreamRecords.GUEST_GONE) {
      return false;
    }
    int peer = record.readUnsignedShort();
    forget(peer);
    if (kind == StreamRecords.GUEST_GONE) {
      wanted.remove(peer);
      return true;
    }
    return wanted.contains(peer) && meet(peer, record.readUnsignedShort(), record);
  }

  private boolean meet(int peer, int numberOnRelay, ByteBuf record) {
    boolean isFirstSide = record.readBoolean();
    Seal seal = new Seal(StreamRecords.readSecret(record), isFirstSide);
    Route route = socket.router().toGuest(new Path.Forwarded(host.route(), peer));
    routes.put(peer, route);
    if (relay != null && numberOnRelay != 0) {
      numbersOnRelay.put(route, numberOnRelay);
      route.keep(new Path.Forwarded(relay, numberOnRelay));
    }
    AtomicInteger queued = new AtomicInteger();
    route.listen(
        new Route.Listener() {
          @Override
          public void datagram(ByteBuf bytes) {
            if (bytes.readableBytes() <= Transport.MAX_DATAGRAM_BYTES
                && queued.get() < MAX_QUEUED_FROM_EACH) {
              queued.incrementAndGet();
              arrived.add(new Datagram(peer, ByteBuffer.wrap(ByteBufUtil.getBytes(bytes)), queued));
            }
          }
        });
    return route.secure(seal);
  }

  private void forget(int peer) {
    Route route = routes.remove(peer);
    if (route != null) {
      numbersOnRelay.remove(route);
      route.close();
    }
  }

  /** On the network thread: the connection to the host has ended. */
  void forgetAll() {
    routes.keySet().forEach(this::forget);
  }

  void send(int peer, ByteBuffer datagram) {
    if (peer > 0 && peer < Transport.MAX_PEERS && queuedOut.get() < MAX_QUEUED_OUT) {
      queuedOut.incrementAndGet();
      byte[] bytes = new byte[datagram.remaining()];
      datagram.get(datagram.position(), bytes);
      socket.thread().execute(() -> sendOrAsk(peer, bytes));
    }
  }

  private void sendOrAsk(int peer, byte[] datagram) {
    queuedOut.decrementAndGet();
    Route route = routes.get(peer);
    if (route != null) {
      route.sendDatagram(datagram);
    } else if (host.isOpened() && wanted.size() < Introductions.MAX_WANTED && wanted.add(peer)) {
      host.sendRecord(StreamRecords.wantGuest(peer));
    }
  }

  @Nullable Datagram take() {
    Datagram datagram = arrived.poll();
    if (datagram != null) {
      datagram.queued.decrementAndGet();
    }
    return datagram;
  }

  boolean isDirect(int peer) {
    Route route = routes.get(peer);
    return route != null && route.path() instanceof Path.Direct;
  }
}
