package dev.gatun.quic.route;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.concurrent.Ticker;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts one port's packets by route, and stands between its sockets and its QUIC codecs.
 *
 * <p>QUIC knows each peer by an <i>alias</i>: the address that it first had, with a port number
 * that is unique here. Incoming packets find their route by QUIC's connection id, and outgoing ones
 * by that number. So QUIC never sees a peer move, and its own limit on paths does not matter.
 */
public final class Router extends ChannelOutboundHandlerAdapter {
  /** The length of the connection ids that this end chooses. */
  public static final int ID_BYTES = 20;

  private static final int TICK_MILLIS = 25;
  private static final int MAX_ALIAS = 0xffff;
  private static final int LONG_HEADER = 0x80;
  private static final int LONG_HEADER_ID_OFFSET = 6;

  /** A route that carries a QUIC connection. */
  public record Carrier(Route route, InetSocketAddress alias) {}

  private final Ticker clock;
  private final long startNanos;
  private final Sockets sockets;
  private final boolean accepts;
  private final ChannelHandlerContext toServer;
  private final ChannelHandlerContext toClient;
  private final Map<ByteBuffer, Carrier> byConnectionId = new HashMap<>();
  private final Map<Integer, Carrier> byAlias = new HashMap<>();
  private final Map<Long, Route> bySeal = new HashMap<>();
  private final Set<Route> dialled = new LinkedHashSet<>();

  /** Dialled routes whose first packet, which shows their connection id, is still to come. */
  private final Set<Route> unnamed = new HashSet<>();

  private int latestAlias;

  /** While the server's codec reads a stranger's packet: where its answer goes. */
  private @Nullable Carrier stranger;

  /** Fills a bound socket's pipeline. An end that only dials has no server's codec. */
  public Router(ChannelPipeline pipeline, @Nullable ChannelHandler server, ChannelHandler client) {
    clock = pipeline.channel().eventLoop().ticker();
    startNanos = clock.nanoTime();
    sockets = new Sockets(pipeline, this);
    accepts = server != null;
    toServer = pipeline.addLast(this).lastContext();
    // A codec passes no packet on, so the client's get theirs from behind the server's.
    toClient = server == null ? toServer : pipeline.addLast(server).lastContext();
    pipeline.addLast(client);
    var _ =
        toServer
            .executor()
            .scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Makes a port on all addresses answer each packet from the address that it came to. */
  public void answerFromEachAddress() {
    sockets.bindEachAddress();
  }

  /** The path straight to an address. Any thread may call this. */
  public Path direct(InetSocketAddress remote) {
    return new Path.Direct(sockets.main, remote);
  }

  /** Opens the route for a connection that this end is about to dial. */
  public Carrier dial(Route.Kind kind, Path first) {
    Carrier carrier = carrier(kind, first);
    dialled.add(carrier.route);
    unnamed.add(carrier.route);
    byAlias.put(carrier.alias.getPort(), carrier);
    return carrier;
  }

  /** Keeps the route of the stranger whose packet has just begun a connection. */
  public Route accept() {
    Carrier carrier = Objects.requireNonNull(stranger);
    byAlias.put(carrier.alias.getPort(), carrier);
    return carrier.route;
  }

  /** Opens a route to another guest. */
  public Route toGuest(Path first) {
    return new Route(this, Route.Kind.GUEST, first);
  }

  private Carrier carrier(Route.Kind kind, Path first) {
    do {
      latestAlias = latestAlias % MAX_ALIAS + 1;
    } while (byAlias.containsKey(latestAlias));
    InetSocketAddress alias = new InetSocketAddress(first.nextHop(), latestAlias);
    return new Carrier(new Route(this, kind, first), alias);
  }

  boolean register(Seal seal, Route route) {
    return bySeal.putIfAbsent(seal.id, route) == null;
  }

  void remove(Route route) {
    byConnectionId.values().removeIf(carrier -> carrier.route == route);
    byAlias.values().removeIf(carrier -> carrier.route == route);
    dialled.remove(route);
    unnamed.remove(route);
    if (route.seal != null) {
      bySeal.remove(route.seal.id, route);
    }
  }

  /** Takes a packet from a socket, or one that a relay has forwarded. The caller releases it. */
  void receive(Path from, ByteBuf packet) {
    if (Seal.isSealed(packet)) {
      Route route = bySeal.get(Seal.idOf(packet));
      if (route != null && route.accepts(from)) {
        ByteBuf content = Objects.requireNonNull(route.seal).open(packet);
        if (content != null) {
          route.read(from, content);
        }
      }
    } else if (packet.isReadable(LONG_HEADER_ID_OFFSET + ID_BYTES)) {
      receiveQuic(from, packet);
    }
  }

  private void receiveQuic(Path from, ByteBuf packet) {
    boolean isLong = (packet.getByte(packet.readerIndex()) & LONG_HEADER) != 0;
    int offset = packet.readerIndex() + (isLong ? LONG_HEADER_ID_OFFSET : 1);
    ByteBuffer id = idAt(packet, offset);
    Carrier known = byConnectionId.get(id);
    if (known != null && known.route.accepts(from)) {
      known.route.heardOn(from);
      deliver(known, packet);
    } else if (known == null && isLong && accepts) {
      Carrier carrier = carrier(Route.Kind.CLIENT, from);
      stranger = carrier;
      deliver(carrier, packet);
      stranger = null;
      if (byAlias.containsKey(carrier.alias.getPort())) {
        byConnectionId.put(id, carrier);
      }
    }
  }

  private void deliver(Carrier carrier, ByteBuf packet) {
    (carrier.route.kind == Route.Kind.CLIENT ? toServer : toClient)
        .fireChannelRead(new DatagramPacket(packet.retain(), sockets.address, carrier.alias));
  }

  void receiveComplete() {
    toServer.fireChannelReadComplete();
    toClient.fireChannelReadComplete();
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    DatagramPacket packet = (DatagramPacket) message;
    int alias = packet.recipient().getPort();
    Carrier carrier =
        stranger != null && stranger.alias.getPort() == alias ? stranger : byAlias.get(alias);
    // Netty writes an empty packet when a connection closes, only to learn that all has been sent.
    if (carrier == null || !packet.content().isReadable()) {
      packet.release();
    } else {
      if (unnamed.remove(carrier.route)) {
        byConnectionId.put(sourceId(packet.content()), carrier);
      }
      carrier.route.send(packet.content());
    }
    promise.trySuccess();
  }

  /** The id that the sender of a long header has chosen. It follows the receiver's. */
  private static ByteBuffer sourceId(ByteBuf packet) {
    int receivers = packet.readerIndex() + LONG_HEADER_ID_OFFSET;
    return idAt(packet, receivers + packet.getUnsignedByte(receivers - 1) + 1);
  }

  private static ByteBuffer idAt(ByteBuf packet, int index) {
    return ByteBuffer.wrap(ByteBufUtil.getBytes(packet, index, ID_BYTES));
  }

  private void tick() {
    long now = now();
    bySeal.values().forEach(route -> route.tick(now));
  }

  /** Where a peer might reach this end: as others see it, and then on its own networks. */
  List<InetSocketAddress> ownAddresses() {
    return Stream.concat(
            dialled.stream().flatMap(route -> Stream.ofNullable(route.seenAs)),
            sockets.addresses().stream())
        .filter(this::mayTry)
        .distinct()
        .limit(Route.MAX_ADDRESSES)
        .toList();
  }

  /**
   * Whether to ping an address that a peer names. An end on loopback never sends beyond it, and no
   * peer can make any other end send to a group, or to what listens on its loopback.
   */
  boolean mayTry(InetSocketAddress address) {
    InetAddress host = address.getAddress();
    return host.isLoopbackAddress() == sockets.address.getAddress().isLoopbackAddress()
        && !(host.isAnyLocalAddress() || host.isMulticastAddress() || host.isLinkLocalAddress())
        && address.getPort() != 0;
  }

  /** Nanoseconds since this port opened, by the clock of the network thread's timers. */
  long now() {
    return clock.nanoTime() - startNanos;
  }
}
