package dev.gatun.quic;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** A bound UDP socket with a QUIC codec, and the thread that serves it. */
record QuicSocket(EventLoopGroup thread, Channel channel) {
  static final String PROTOCOL = "gatun";

  private static final int IDLE_SECONDS = 20;
  private static final int WINDOW_BYTES = 1 << 20;
  private static final int DATAGRAMS_IN = 256;

  /** Few, since a datagram that has waited is worth less than the next. */
  private static final int DATAGRAMS_OUT = 32;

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
        .maxIdleTimeout(IDLE_SECONDS, TimeUnit.SECONDS)
        .initialMaxData(WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalLocal(WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalRemote(WINDOW_BYTES)
        .datagram(DATAGRAMS_IN, DATAGRAMS_OUT);
  }

  static QuicSocket bind(InetSocketAddress address, ChannelHandler codec) {
    EventLoopGroup thread =
        new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("gatun-quic", true), NioIoHandler.newFactory());
    ChannelFuture bound =
        new Bootstrap()
            .group(thread)
            .channel(NioDatagramChannel.class)
            .option(ChannelOption.SO_RCVBUF, WINDOW_BYTES)
            .handler(codec)
            .bind(address)
            .awaitUninterruptibly();
    QuicSocket socket = new QuicSocket(thread, bound.channel());
    if (!bound.isSuccess()) {
      socket.close();
      throw new IllegalArgumentException(
          "Cannot bind to "
              + format(address)
              + ": "
              + bound.cause().getMessage()
              + ". Choose another port or address.",
          bound.cause());
    }
    return socket;
  }

  /** An address as a user would type it. */
  static String format(InetSocketAddress address) {
    return NetUtil.toSocketAddressString(address.getHostString(), address.getPort());
  }

  void close() {
    channel.close().awaitUninterruptibly();
    thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
