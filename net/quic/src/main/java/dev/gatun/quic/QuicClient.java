package dev.gatun.quic;

import dev.gatun.rollback.Transport;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A guest's end of a transport over QUIC. It only ever dials out, and only to its one server. One
 * thread at a time may call it.
 */
public final class QuicClient implements Transport {
  private static final int CONNECT_MILLIS = 10_000;

  private final InetSocketAddress server;
  private final int match;
  private final QuicSocket socket;
  private @Nullable QuicConnection connection;
  private @Nullable QuicConnection finishing;
  private boolean closed;

  private QuicClient(InetSocketAddress server, Trust trust, int match) {
    this.match = QuicPort.requireMatch(match);
    if (server.isUnresolved()) {
      throw new IllegalArgumentException(
          "Cannot find the host " + server.getHostString() + ". Check its name.");
    }
    QuicSocket.requireQuic();
    this.server = server;
    QuicSslContext tls =
        trust
            .apply(QuicSslContextBuilder.forClient())
            .applicationProtocols(QuicSocket.PROTOCOL)
            .build();
    socket =
        QuicSocket.bind(
            server.getAddress().isLoopbackAddress()
                ? new InetSocketAddress(server.getAddress(), 0)
                : new InetSocketAddress(0),
            QuicSocket.limited(new QuicClientCodecBuilder())
                .sslEngineProvider(
                    quic -> tls.newEngine(quic.alloc(), server.getHostString(), server.getPort()))
                .build());
  }

  /** An end that will dial {@code server} at each {@link #connect}. */
  public static QuicClient to(InetSocketAddress server, Trust trust) {
    return to(server, trust, 0);
  }

  /** The same for one of the matches on a {@link QuicPort}. The default is match 0. */
  public static QuicClient to(InetSocketAddress server, Trust trust, int match) {
    return new QuicClient(server, trust, match);
  }

  @Override
  public void connect() {
    if (closed) {
      throw new IllegalStateException("This client is closed. Make a new one.");
    }
    disconnect(HOST);
    QuicConnection attempt = new QuicConnection(HOST, null);
    connection = attempt;
    Future<QuicChannel> dialed =
        QuicChannel.newBootstrap(socket.channel())
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
            .handler(new CloseOnError())
            .remoteAddress(server)
            .connect();
    var _ =
        dialed.addListener(
            _ -> {
              if (dialed.isSuccess()) {
                openStream(attempt, dialed.getNow());
              } else if (dialed.cause() instanceof SSLException refused) {
                attempt.end(
                    "the server's certificate is not trusted: check the pin ("
                        + refused.getMessage()
                        + ")");
              } else {
                attempt.end(
                    "no QUIC server answered at " + QuicSocket.format(server) + ", or it is full");
              }
            });
  }

  private void openStream(QuicConnection attempt, QuicChannel channel) {
    attempt.attach(channel);
    Future<QuicStreamChannel> opened = channel.createStream(QuicStreamType.BIDIRECTIONAL, null);
    var _ =
        opened.addListener(
            _ -> {
              if (opened.isSuccess()) {
                attempt.open(opened.getNow(), match);
              } else {
                attempt.end("the server allowed no stream");
              }
            });
  }

  /** A failed handshake is reported as an arrival, so it needs no line in a log. */
  private static final class CloseOnError extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(io.netty.channel.ChannelHandlerContext context, Throwable cause) {
      var _ = context.close();
    }
  }

  @Override
  public void disconnect(int peer) {
    if (peer == HOST && connection != null) {
      connection.finish();
      finishing = connection;
      connection = null;
    }
  }

  @Override
  public void sendDatagram(int peer, ByteBuffer datagram) {
    Transport.requireSize(datagram, MAX_DATAGRAM_BYTES);
    if (peer == HOST && connection != null) {
      connection.sendDatagram(datagram);
    }
  }

  @Override
  public boolean sendMessage(int peer, ByteBuffer message) {
    Transport.requireSize(message, MAX_MESSAGE_BYTES);
    return peer == HOST && connection != null && connection.sendMessage(message);
  }

  @Override
  public Arrival receive(ByteBuffer into) {
    QuicConnection.Item item = connection == null ? null : connection.take();
    if (item == null) {
      return Arrival.NOTHING;
    }
    if (item.kind() == Arrival.DISCONNECTED) {
      connection = null;
    }
    into.put(item.bytes());
    return item.kind();
  }

  @Override
  public int sender() {
    return HOST;
  }

  /** Waits a second at most for the server to read what was sent. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      disconnect(HOST);
      if (finishing != null) {
        finishing.awaitClosed();
      }
      socket.close();
    }
  }
}
