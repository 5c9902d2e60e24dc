package dev.gatun.quic.route;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The UDP sockets of one port. Java cannot tell which of the machine's addresses a packet came to,
 * and a client's router drops an answer from any other. So a server on all addresses also binds
 * each of them, and answers on the socket that it heard on.
 */
final class Sockets {
  private static final int MAX_ADDRESSES = 64;
  private static final int SCAN_SECONDS = 2;

  final ChannelHandlerContext main;
  final InetSocketAddress address;

  private final Router router;
  private final Map<InetAddress, Channel> others = new HashMap<>();
  private List<InetAddress> hosts;
  private boolean bindsEach;

  Sockets(ChannelPipeline pipeline, Router router) {
    this.router = router;
    main = pipeline.addLast(new Reader()).lastContext();
    address = (InetSocketAddress) pipeline.channel().localAddress();
    hosts = List.of(address.getAddress());
    if (address.getAddress().isAnyLocalAddress()) {
      update(Addresses.ofThisMachine());
    }
  }

  /** The machine's addresses at which this port receives. */
  List<InetSocketAddress> addresses() {
    return hosts.stream().map(host -> new InetSocketAddress(host, address.getPort())).toList();
  }

  void bindEachAddress() {
    bindsEach = address.getAddress().isAnyLocalAddress();
    matchSocketsToHosts();
  }

  private void update(List<InetAddress> found) {
    hosts = found.stream().limit(MAX_ADDRESSES).toList();
    matchSocketsToHosts();
    // On another thread, since listing the interfaces can take longer than a tick.
    Runnable scan =
        () -> {
          var _ =
              CompletableFuture.supplyAsync(Addresses::ofThisMachine)
                  .thenAcceptAsync(this::update, main.executor());
        };
    var _ = main.executor().schedule(scan, SCAN_SECONDS, TimeUnit.SECONDS);
  }

  private void matchSocketsToHosts() {
    if (!bindsEach || !main.channel().isOpen()) {
      return;
    }
    others.forEach(
        (host, socket) -> {
          if (!hosts.contains(host)) {
            var _ = socket.close();
          }
        });
    others.values().removeIf(socket -> !socket.isOpen());
    hosts.forEach(host -> others.computeIfAbsent(host, this::bind));
  }

  /** A socket that cannot be bound is closed, and the next scan tries again. */
  private Channel bind(InetAddress host) {
    Channel socket =
        new Bootstrap()
            .group(main.channel().eventLoop())
            .channel(NioDatagramChannel.class)
            .option(
                ChannelOption.SO_RCVBUF, main.channel().config().getOption(ChannelOption.SO_RCVBUF))
            .handler(new Reader())
            .register()
            .channel();
    // The port is shared only for this moment, so that no other process can bind it too.
    setShared(socket, true);
    boolean bound = socket.bind(new InetSocketAddress(host, address.getPort())).isSuccess();
    setShared(socket, false);
    if (!bound) {
      var _ = socket.close();
    }
    return socket;
  }

  private void setShared(Channel socket, boolean shared) {
    main.channel().config().setOption(ChannelOption.SO_REUSEADDR, shared);
    socket.config().setOption(ChannelOption.SO_REUSEADDR, shared);
  }

  private final class Reader extends SimpleChannelInboundHandler<DatagramPacket> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
      router.receive(new Path.Direct(context, packet.sender()), packet.content());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      router.receiveComplete();
    }
  }
}
