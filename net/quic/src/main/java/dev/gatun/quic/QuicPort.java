package dev.gatun.quic;

import static dev.gatun.rollback.Transport.MAX_PEERS;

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
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * One UDP port that the hosts of many matches share. A {@link QuicClient} names its match by
 * number, and reaches no other. Any thread may call this, and each match may have its own.
 */
public final class QuicPort implements AutoCloseable {
  /** The most connections at once, with those that are still shaking hands. */
  public static final int MAX_CONNECTIONS = 1024;

  private static final int MAX_CONNECTIONS_PER_ADDRESS = 128;
  private static final int MAX_MATCH = 0xffff;
  private static final int HANDSHAKE_SECONDS = 10;
  private static final int UNSEEN_SECONDS = 30;

  private final QuicSocket socket;
  private final InetSocketAddress address;
  private final Map<Integer, QuicServer> hosts = new ConcurrentHashMap<>();
  private final AtomicLong refused = new AtomicLong();
  private volatile boolean closed;

  // The network thread's own.
  private final Map<QuicChannel, QuicConnection> connections = new HashMap<>();
  private final Map<InetAddress, Integer> perAddress = new HashMap<>();
  private final BitSet numbers = new BitSet();
  private int latestNumber;

  private QuicPort(Identity identity, InetSocketAddress wanted) {
    QuicSocket.requireQuic();
    socket =
        QuicSocket.bind(
            wanted,
            QuicSocket.limited(new QuicServerCodecBuilder())
                .initialMaxStreamsBidirectional(1)
                .sslContext(
                    QuicSslContextBuilder.forServer(identity.key, null, identity.chain)
                        .applicationProtocols(QuicSocket.PROTOCOL)
                        .build())
                .tokenHandler(new RetryTokens(System::nanoTime))
                .handler(new ConnectionAcceptor())
                .streamHandler(
                    new ChannelInitializer<QuicStreamChannel>() {
                      @Override
                      protected void initChannel(QuicStreamChannel stream) {
                        QuicConnection connection = connections.get(stream.parent());
                        if (connection == null) {
                          var _ = stream.parent().close();
                        } else {
                          connection.attach(stream);
                        }
                      }
                    })
                .build());
    address = (InetSocketAddress) socket.channel().localAddress();
  }

  /** Listens on an address. Port 0 takes any free one. */
  public static QuicPort listen(Identity identity, InetSocketAddress address) {
    return new QuicPort(identity, address);
  }

  /** Where this listens. */
  public InetSocketAddress address() {
    return address;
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
    return refused.get();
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
    if (match < 0 || match > MAX_MATCH) {
      throw new IllegalArgumentException(
          "A match's number must be 0 to " + MAX_MATCH + ", not " + match + ".");
    }
    return match;
  }

  void release(int match) {
    hosts.remove(match);
  }

  private void route(QuicConnection connection, int match) {
    QuicServer host = hosts.get(match);
    if (host == null || !host.offer(connection)) {
      refused.incrementAndGet();
      connection.refuse(
          "match "
              + match
              + (host == null ? " is not open on this server" : " takes no guests now"));
    }
  }

  @ChannelHandler.Sharable
  private final class ConnectionAcceptor extends ChannelInboundHandlerAdapter {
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
        context
            .executor()
            .execute(
                () -> {
                  var _ = channel.close();
                });
        return;
      }
      do {
        latestNumber = latestNumber % (MAX_PEERS - 1) + 1;
      } while (numbers.get(latestNumber));
      QuicConnection connection = new QuicConnection(latestNumber, QuicPort.this::route);
      numbers.set(connection.peer);
      connections.put(channel, connection);
      perAddress.merge(from, 1, Integer::sum);
      connection.attach(channel);
      Future<?> handshake = endUnless(connection::isRouted, HANDSHAKE_SECONDS, connection, context);
      Future<?> pickUp = endUnless(connection::isSeen, UNSEEN_SECONDS, connection, context);
      var _ =
          channel
              .closeFuture()
              .addListener(
                  _ -> {
                    handshake.cancel(false);
                    pickUp.cancel(false);
                    numbers.clear(connection.peer);
                    connections.remove(channel);
                    perAddress.computeIfPresent(from, (_, count) -> count == 1 ? null : count - 1);
                  });
    }

    private static Future<?> endUnless(
        BooleanSupplier done,
        int seconds,
        QuicConnection connection,
        ChannelHandlerContext context) {
      Runnable check =
          () -> {
            if (!done.getAsBoolean()) {
              connection.end("");
            }
          };
      return context.executor().schedule(check, seconds, TimeUnit.SECONDS);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      var _ = context.close();
    }
  }

  /** Cuts every connection at once. To say goodbye first, close each match's end. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      socket.close();
    }
  }
}
