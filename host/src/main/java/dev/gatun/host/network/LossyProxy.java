package dev.gatun.host.network;

import dev.gatun.match.simulated.Conditions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes real packets between one client and a server on loopback, with delay, jitter and loss. */
public final class LossyProxy implements AutoCloseable {
  private static final int MAX_PACKET_BYTES = 2048;
  private static final int MAX_UNDER_WAY = 8192;

  private final ScheduledExecutorService delays =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());
  private final AtomicInteger underWay = new AtomicInteger();
  private final DatagramSocket socket;
  private final InetSocketAddress server;
  private final Conditions conditions;
  private final SplittableRandom random;
  private volatile boolean blocked;

  /** Listens on a free port. */
  public LossyProxy(InetSocketAddress server, Conditions conditions, long seed) {
    this.server = server;
    this.conditions = conditions;
    random = new SplittableRandom(seed);
    try {
      socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    Thread.ofPlatform().daemon().name("gatun-proxy").start(this::forward);
  }

  /** Where the client should dial. */
  public InetSocketAddress address() {
    return (InetSocketAddress) socket.getLocalSocketAddress();
  }

  /** Begins or ends an outage. */
  public void setBlocked(boolean blocked) {
    this.blocked = blocked;
  }

  private void forward() {
    SocketAddress client = server;
    long jitter = conditions.jitter().toNanos();
    try {
      while (true) {
        DatagramPacket packet = new DatagramPacket(new byte[MAX_PACKET_BYTES], MAX_PACKET_BYTES);
        socket.receive(packet);
        boolean fromServer = packet.getSocketAddress().equals(server);
        client = fromServer ? client : packet.getSocketAddress();
        packet.setSocketAddress(fromServer ? client : server);
        if (!blocked
            && random.nextDouble() >= conditions.loss()
            && underWay.get() < MAX_UNDER_WAY) {
          underWay.incrementAndGet();
          long delay = conditions.roundTrip().toNanos() / 2 + random.nextLong(-jitter, jitter + 1);
          var _ = delays.schedule(() -> deliver(packet), delay, TimeUnit.NANOSECONDS);
        }
      }
    } catch (IOException | RejectedExecutionException closed) {
      close();
    }
  }

  private void deliver(DatagramPacket packet) {
    underWay.decrementAndGet();
    try {
      socket.send(packet);
    } catch (IOException lost) {
      // It is one more lost packet.
    }
  }

  @Override
  public void close() {
    socket.close();
    delays.shutdownNow();
  }
}
