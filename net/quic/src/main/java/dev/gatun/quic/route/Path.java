package dev.gatun.quic.route;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** One way for packets to reach a peer. */
public sealed interface Path {
  /** Sends a packet or drops it, and releases it either way. */
  void send(ByteBuf packet);

  /** The machine that this path's packets go to first. */
  InetAddress nextHop();

  /** Whether this path will never carry a packet again. */
  boolean isClosed();

  /** From one of this end's sockets straight to an address. */
  record Direct(ChannelHandlerContext socket, InetSocketAddress remote) implements Path {
    @Override
    public void send(ByteBuf packet) {
      if (socket.channel().isWritable()) {
        var _ = socket.writeAndFlush(new DatagramPacket(packet, remote));
      } else {
        packet.release();
      }
    }

    @Override
    public InetAddress nextHop() {
      return remote.getAddress();
    }

    @Override
    public boolean isClosed() {
      return !socket.channel().isOpen();
    }
  }

  /** Through a relay or a host, which knows the peer by this number. */
  record Forwarded(Route through, int peer) implements Path {
    @Override
    public void send(ByteBuf packet) {
      through.askToForward(peer, packet);
      packet.release();
    }

    @Override
    public InetAddress nextHop() {
      return through.path().nextHop();
    }

    @Override
    public boolean isClosed() {
      return through.isClosed();
    }
  }
}
