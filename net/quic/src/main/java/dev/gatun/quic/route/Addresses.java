package dev.gatun.quic.route;

import io.netty.buffer.ByteBuf;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Addresses in packets, and those of this machine. Any thread may use it. */
public final class Addresses {
  private Addresses() {}

  /**
   * The addresses of this machine's working interfaces. Those that others most likely reach come
   * first: IPv4 before IPv6, public before private, and loopback last.
   */
  public static List<InetAddress> ofThisMachine() {
    List<InetAddress> found = new ArrayList<>();
    try {
      List<NetworkInterface> cards = Collections.list(NetworkInterface.getNetworkInterfaces());
      // The machine's own cards are older than those of containers and tunnels.
      cards.sort(Comparator.comparingInt(NetworkInterface::getIndex));
      for (NetworkInterface card : cards) {
        if (card.isUp()) {
          card.inetAddresses().forEach(found::add);
        }
      }
    } catch (SocketException none) {
      // The machine has no interface, or one went away just now. What was found still holds.
    }
    found.sort(
        Comparator.comparing(InetAddress::isLinkLocalAddress)
            .thenComparing(InetAddress::isLoopbackAddress)
            .thenComparing(address -> !(address instanceof Inet4Address))
            .thenComparing(InetAddress::isSiteLocalAddress));
    return found;
  }

  static void write(ByteBuf packet, InetSocketAddress address) {
    byte[] host = address.getAddress().getAddress();
    packet.writeByte(host.length).writeBytes(host).writeShort(address.getPort());
  }

  /** Reads to the packet's end, or to the first bytes that are no address. */
  static List<InetSocketAddress> read(ByteBuf packet, int most) {
    List<InetSocketAddress> found = new ArrayList<>();
    try {
      while (packet.isReadable() && found.size() < most) {
        byte[] host = new byte[packet.readUnsignedByte()];
        packet.readBytes(host);
        found.add(
            new InetSocketAddress(InetAddress.getByAddress(host), packet.readUnsignedShort()));
      }
    } catch (UnknownHostException | IndexOutOfBoundsException malformed) {
      // Those before it are still worth a try.
    }
    return found;
  }
}
