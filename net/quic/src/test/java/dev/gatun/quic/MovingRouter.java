package dev.gatun.quic;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;

/** A home router on loopback, between one client and one server. It can change its outer port. */
final class MovingRouter implements AutoCloseable {
  private final InetSocketAddress server;
  private final DatagramChannel inner;
  private final ByteBuffer packet = ByteBuffer.allocate(2048);
  private DatagramChannel outer;
  private SocketAddress client;

  MovingRouter(InetSocketAddress server) throws IOException {
    this(server, server.getAddress());
  }

  MovingRouter(InetSocketAddress server, InetAddress innerAddress) throws IOException {
    this.server = server;
    inner = open(innerAddress);
    outer = open(server.getAddress()).connect(server);
  }

  private static DatagramChannel open(InetAddress address) throws IOException {
    DatagramChannel channel = DatagramChannel.open().bind(new InetSocketAddress(address, 0));
    channel.configureBlocking(false);
    return channel;
  }

  InetSocketAddress address() throws IOException {
    return (InetSocketAddress) inner.getLocalAddress();
  }

  void changePort() throws IOException {
    try (DatagramChannel _ = outer) {
      outer = open(server.getAddress()).connect(server);
    }
  }

  /** Passes on what is waiting. */
  void pump() {
    try {
      for (SocketAddress from; (from = inner.receive(packet.clear())) != null; ) {
        client = from;
        outer.write(packet.flip());
      }
      while (outer.receive(packet.clear()) != null) {
        inner.send(packet.flip(), client);
      }
    } catch (PortUnreachableException serverHasGone) {
      // Its packets are lost.
    } catch (IOException failure) {
      throw new AssertionError(failure);
    }
  }

  @Override
  public void close() throws IOException {
    inner.close();
    outer.close();
  }
}
