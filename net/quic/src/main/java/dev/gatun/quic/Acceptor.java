package dev.gatun.quic;

import static dev.gatun.rollback.Transport.MAX_PEERS;

import dev.gatun.quic.route.Seal;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The listening side of a host's port or of a relay. It accepts connections within its limits,
 * numbers them, and hands each over when it has said what it wants.
 */
final class Acceptor {
  static final int MAX_CONNECTIONS = 1024;

  private static final int MAX_CONNECTIONS_PER_ADDRESS = 128;
  private static final int HANDSHAKE_SECONDS = 10;

  /** Called on the network thread, with the record in which a client says what it wants. */
  interface Listener {
    void opened(QuicConnection connection, byte kind, ByteBuf record);
  }

  final QuicSocket socket;

  private final Listener listener;
  private final AtomicLong refused = new AtomicLong();

  // The network thread's own.
  private final Map<QuicChannel, QuicConnection> connections = new HashMap<>();
  private final Map<InetAddress, Integer> perAddress = new HashMap<>();
  private final BitSet numbers = new BitSet();
  private int latestNumber;

  /** Binds the port. Nothing is read until {@link #listen} or {@link QuicSocket#startReading}. */
  Acceptor(Identity identity, InetSocketAddress address, Listener listener) {
    QuicSocket.requireQuic();
    this.listener = listener;
    socket =
        QuicSocket.bind(
            address,
            QuicSocket.limited(new QuicServerCodecBuilder())
                .initialMaxStreamsBidirectional(1)
                .sslContext(
                    QuicSslContextBuilder.forServer(identity.key, null, identity.chain)
                        .applicationProtocols(QuicSocket.PROTOCOL)
                        .build())
                .tokenHandler(new RetryTokens(System::nanoTime))
                .handler(new Connections())
                .streamHandler(new Streams())
                .build());
  }

  /** Begins to serve clients that dial this port's own addresses. */
  void listen() {
    socket.thread().submit(socket.router()::answerFromEachAddress).syncUninterruptibly();
    socket.startReading();
  }

  /** On the network thread: tells a client why it must go. */
  void refuse(QuicConnection connection, String reason) {
    refused.incrementAndGet();
    connection.refuse(reason);
  }

  /** On any other thread: tells every client why it must go, and gives them a moment to hear it. */
  void dismissAll(String reason) {
    Callable<List<QuicConnection>> dismiss =
        () -> {
          List<QuicConnection> all = List.copyOf(connections.values());
          all.stream().filter(QuicConnection::isOpened).forEach(each -> each.refuse(reason));
          all.forEach(QuicConnection::finish);
          return all;
        };
    socket
        .thread()
        .submit(dismiss)
        .syncUninterruptibly()
        .getNow()
        .forEach(QuicConnection::awaitClosed);
  }

  long refused() {
    return refused.get();
  }

  private boolean readOpening(QuicConnection connection, byte kind, ByteBuf record) {
    if (kind == StreamRecords.SECRET) {
      Seal seal = new Seal(StreamRecords.readSecret(record), /* isFirstSide= */ false);
      return connection.route().secure(seal);
    }
    connection.markOpened();
    listener.opened(connection, kind, record);
    return true;
  }

  @ChannelHandler.Sharable
  private final class Connections extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRegistered(ChannelHandlerContext context) {
      QuicChannel channel = (QuicChannel) context.channel();
      InetAddress from =
          channel.remoteSocketAddress() instanceof InetSocketAddress remote
              ? remote.getAddress()
              : InetAddress.getLoopbackAddress();
      if (connections.size() == MAX_CONNECTIONS
          || perAddress.getOrDefault(from, 0) == MAX_CONNECTIONS_PER_ADDRESS) {
        // With no reason: to send one takes the very handshake that the limit is there to save.
        refused.incrementAndGet();
        QuicConnection unwanted = new QuicConnection(MAX_PEERS);
        unwanted.attach(channel, socket.router().accept());
        context.executor().execute(() -> unwanted.end(""));
        return;
      }
      do {
        latestNumber = latestNumber % (MAX_PEERS - 1) + 1;
      } while (numbers.get(latestNumber));
      QuicConnection connection = new QuicConnection(latestNumber);
      numbers.set(connection.peer);
      connections.put(channel, connection);
      perAddress.merge(from, 1, Integer::sum);
      connection.onRecord((kind, record) -> readOpening(connection, kind, record));
      connection.attach(channel, socket.router().accept());
      connection.endUnless(connection::isOpened, HANDSHAKE_SECONDS);
      connection.onClose(
          () -> {
            numbers.clear(connection.peer);
            connections.remove(channel);
            perAddress.computeIfPresent(from, (_, count) -> count == 1 ? null : count - 1);
          });
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      var _ = context.close();
    }
  }

  private final class Streams extends ChannelInitializer<QuicStreamChannel> {
    @Override
    protected void initChannel(QuicStreamChannel stream) {
      QuicConnection connection = connections.get(stream.parent());
      if (connection == null) {
        var _ = stream.parent().close();
      } else {
        connection.attach(stream);
      }
    }
  }
}
