package dev.gatun.quic;

import dev.gatun.quic.route.Path;
import dev.gatun.quic.route.Route;
import dev.gatun.quic.route.Router;
import dev.gatun.quic.route.Seal;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslEngine;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.util.AttributeKey;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A bound UDP port with its routes and QUIC codecs, and the network thread that serves it. */
record QuicSocket(EventLoop thread, Channel channel, Router router) {
  static final String PROTOCOL = "gatun";

  private static final int CONNECT_MILLIS = 10_000;
  private static final int IDLE_SECONDS = 20;
  private static final int WINDOW_BYTES = 1 << 20;
  private static final int DATAGRAMS_IN = 256;

  /** Few, since a datagram that has waited is worth less than the next. */
  private static final int DATAGRAMS_OUT = 32;

  private static final AttributeKey<Server> DIALLED = AttributeKey.valueOf(Server.class, "dialled");

  /** Whom a connection dials, and how it knows them. */
  record Server(Route.Kind kind, InetSocketAddress address, QuicSslContext tls) {
    static Server of(Route.Kind kind, InetSocketAddress address, Trust trust) {
      if (address.isUnresolved()) {
        throw new IllegalArgumentException(
            "Cannot find the host " + address.getHostString() + ". Check its name.");
      }
      requireQuic();
      return new Server(kind, address, trust.clientContext());
    }

    /** An end that dials loopback is bound to it, and so can send nowhere else. */
    InetSocketAddress localAddress() {
      return address.getAddress().isLoopbackAddress()
          ? new InetSocketAddress(address.getAddress(), 0)
          : new InetSocketAddress(0);
    }

    private QuicSslEngine newEngine(ByteBufAllocator memory) {
      return tls.newEngine(memory, address.getHostString(), address.getPort());
    }
  }

  static void requireQuic() {
    if (!Quic.isAvailable()) {
      throw new IllegalStateException(
          "QUIC's native library did not load. Add netty-codec-native-quic for this platform.",
          Quic.unavailabilityCause());
    }
  }

  static <B extends QuicCodecBuilder<B>> B limited(B codec) {
    return codec
        // Unlike the default, it does not take a radio's random losses for a full link.
        .congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR)
        .localConnectionIdLength(Router.ID_BYTES)
        .maxSendUdpPayloadSize(Route.MAX_PACKET_BYTES)
        .maxIdleTimeout(IDLE_SECONDS, TimeUnit.SECONDS)
        .initialMaxData(WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalLocal(WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalRemote(WINDOW_BYTES)
        .datagram(DATAGRAMS_IN, DATAGRAMS_OUT);
  }

  /** Binds a port that can dial, and with a server's codec also accept. */
  static QuicSocket bind(InetSocketAddress address, @Nullable ChannelHandler serverCodec) {
    EventLoop thread =
        new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("gatun-quic", true), NioIoHandler.newFactory())
            .next();
    ChannelFuture bound =
        new Bootstrap()
            .group(thread)
            .channel(NioDatagramChannel.class)
            .option(ChannelOption.SO_RCVBUF, WINDOW_BYTES)
            .option(ChannelOption.AUTO_READ, false)
            .handler(new ChannelInboundHandlerAdapter())
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      stop(thread);
      throw new IllegalArgumentException(
          "Cannot bind to "
              + format(address)
              + ": "
              + bound.cause().getMessage()
              + ". Choose another port or address.",
          bound.cause());
    }
    Channel channel = bound.channel();
    ChannelHandler clientCodec =
        limited(new QuicClientCodecBuilder())
            .sslEngineProvider(quic -> quic.attr(DIALLED).get().newEngine(quic.alloc()))
            .build();
    Future<Router> router =
        thread.submit(() -> new Router(channel.pipeline(), serverCodec, clientCodec));
    return new QuicSocket(thread, channel, router.syncUninterruptibly().getNow());
  }

  /** Begins to take packets, once whatever handles them is ready. */
  void startReading() {
    channel.config().setAutoRead(true);
  }

  /**
   * On the network thread: connects over a first path, and sends the stream's opening record. A
   * failure ends the attempt.
   */
  Route dial(QuicConnection attempt, Server server, Path first, Supplier<ByteBuf> opening) {
    Router.Carrier carrier = router.dial(server.kind, first);
    Future<QuicChannel> dialled =
        QuicChannel.newBootstrap(channel)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
            .attr(DIALLED, server)
            .handler(new CloseOnError())
            .remoteAddress(carrier.alias())
            .connect();
    var _ =
        dialled.addListener(
            _ -> {
              if (dialled.isSuccess()) {
                openStream(attempt, dialled.getNow(), carrier.route(), opening);
              } else {
                carrier.route().close();
                attempt.end(explain(server, first, dialled.cause()));
              }
            });
    return carrier.route();
  }

  private static String explain(Server server, Path path, Throwable failure) {
    if (failure instanceof SSLException refused) {
      String detail = String.valueOf(refused.getMessage());
      return "the "
          + (server.kind == Route.Kind.RELAY ? "relay" : "server")
          + "'s certificate is not trusted: check the pin, which changes when it restarts"
          + " without a key store"
          + (detail.endsWith("CERTIFICATE_VERIFY_FAILED") ? "" : " (" + detail + ")");
    }
    return path instanceof Path.Forwarded
        ? "the room's host did not answer through the relay"
        : "no QUIC server answered at " + format(server.address) + ", or it is full";
  }

  private static void openStream(
      QuicConnection attempt, QuicChannel quic, Route route, Supplier<ByteBuf> opening) {
    attempt.attach(quic, route);
    Future<QuicStreamChannel> opened = quic.createStream(QuicStreamType.BIDIRECTIONAL, null);
    var _ =
        opened.addListener(
            _ -> {
              if (opened.isSuccess()) {
                byte[] secret = Seal.newSecret();
                attempt.open(opened.getNow(), StreamRecords.secret(secret), opening.get());
                route.secure(new Seal(secret, /* isFirstSide= */ true));
              } else {
                attempt.end("the server allowed no stream");
              }
            });
  }

  /** A failed handshake is reported as an arrival, so it needs no line in a log. */
  private static final class CloseOnError extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      var _ = context.close();
    }
  }

  InetSocketAddress address() {
    return (InetSocketAddress) channel.localAddress();
  }

  /** An address as a user would type it. */
  static String format(InetSocketAddress address) {
    return NetUtil.toSocketAddressString(address.getHostString(), address.getPort());
  }

  void close() {
    channel.close().awaitUninterruptibly();
    stop(thread);
  }

  private static void stop(EventLoop thread) {
    thread.parent().shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
