package dev.gatun.host.botmatch;

import dev.gatun.host.network.LossyProxy;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.quic.Identity;
import dev.gatun.quic.QuicClient;
import dev.gatun.quic.QuicServer;
import dev.gatun.quic.Trust;
import dev.gatun.rollback.Transport;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The network of a match that is played in one process. */
public sealed interface LocalNetwork extends AutoCloseable {
  /** The host's end. */
  Transport host();

  /** A new guest's end. Guests are numbered from 1. */
  Transport addGuest();

  /** Begins or ends a peer's outage. */
  void setOutage(int peer, boolean out);

  /** Lets a frame's time pass. */
  void advanceNanos(long frameNanos);

  @Override
  void close();

  /** A network on simulated time. */
  record Simulated(SimulatedNetwork network) implements LocalNetwork {
    @Override
    public Transport host() {
      return network.host();
    }

    @Override
    public Transport addGuest() {
      return network.addGuest();
    }

    @Override
    public void setOutage(int peer, boolean out) {
      network.setOutage(peer, out);
    }

    @Override
    public void advanceNanos(long frameNanos) {
      network.advanceNanos(frameNanos);
    }

    @Override
    public void close() {}
  }

  /** QUIC on loopback, each guest behind a {@link LossyProxy}. It runs no faster than real time. */
  final class Quic implements LocalNetwork {
    private final Identity identity = Identity.generate();
    private final QuicServer server = QuicServer.listen(identity, 0);
    private final List<LossyProxy> proxies = new ArrayList<>();
    private final BitSet out = new BitSet();
    private final Conditions conditions;
    private final long seed;
    private long frameStartNanos = System.nanoTime();

    /** Listens on a free port. */
    public Quic(long seed, Conditions conditions) {
      this.seed = seed;
      this.conditions = conditions;
    }

    @Override
    public Transport host() {
      return server;
    }

    @Override
    public Transport addGuest() {
      proxies.add(new LossyProxy(server.address(), conditions, seed + proxies.size()));
      return QuicClient.to(proxies.getLast().address(), Trust.pinned(identity.pin()));
    }

    @Override
    public void setOutage(int peer, boolean isOut) {
      out.set(peer, isOut);
      for (int guest = 1; guest <= proxies.size(); guest++) {
        proxies.get(guest - 1).setBlocked(out.get(guest) || out.get(Transport.HOST));
      }
    }

    @Override
    public void advanceNanos(long frameNanos) {
      LockSupport.parkNanos(frameStartNanos + frameNanos - System.nanoTime());
      frameStartNanos = System.nanoTime();
    }

    @Override
    public void close() {
      server.close();
      proxies.forEach(LossyProxy::close);
    }
  }
}
