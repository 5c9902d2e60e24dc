package dev.gatun.host.botmatch;

import dev.gatun.host.network.LossyProxy;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.ImpairedTransport;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.quic.Identity;
import dev.gatun.quic.Invite;
import dev.gatun.quic.QuicClient;
import dev.gatun.quic.QuicPort;
import dev.gatun.quic.QuicServer;
import dev.gatun.rollback.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The network of a match that is played in one process. */
public abstract sealed class LocalNetwork implements AutoCloseable {
  int guests;

  /** The host's end. */
  abstract Transport host();

  /** A new guest's end. Guests are numbered from 1, so its number is {@link #guests}. */
  abstract Transport addGuest();

  /** Begins or ends a peer's outage. */
  abstract void setOutage(int peer, boolean out);

  /** Changes a guest's link, and whether other guests can reach it, where the network can. */
  void setConditions(int guest, Conditions conditions, boolean reachable) {
    throw new UnsupportedOperationException("Only a simulated link can be changed.");
  }

  /** Lets a frame's time pass. */
  abstract void advanceNanos(long frameNanos);

  @Override
  public void close() {}

  /** A network on simulated time. */
  static final class Simulated extends LocalNetwork {
    private final SimulatedNetwork network;

    Simulated(long seed, Conditions conditions) {
      network = new SimulatedNetwork(seed, conditions);
    }

    @Override
    Transport host() {
      return network.host();
    }

    @Override
    Transport addGuest() {
      guests++;
      return network.addGuest();
    }

    @Override
    void setConditions(int guest, Conditions conditions, boolean reachable) {
      network.setConditions(guest, conditions);
      network.setReachable(guest, reachable);
    }

    @Override
    void setOutage(int peer, boolean out) {
      network.setOutage(peer, out);
    }

    @Override
    void advanceNanos(long frameNanos) {
      network.advanceNanos(frameNanos);
    }
  }

  /** Listens on a free port of the loopback address. */
  public static QuicPort loopbackPort() {
    return QuicPort.listen(
        Identity.generate(), new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  /** QUIC on loopback, each guest behind a {@link LossyProxy}. It runs no faster than real time. */
  public static final class Quic extends LocalNetwork {
    private final List<LossyProxy> proxies = new ArrayList<>();
    private final List<ImpairedTransport> ends = new ArrayList<>();
    private final BitSet out = new BitSet();
    private final QuicPort server;
    private final int match;
    private final Conditions conditions;
    private final long seed;
    private String token = "";
    private long frameStartNanos = System.nanoTime();

    /** Leads to one match of a port, which it leaves open. */
    public Quic(QuicPort server, int match, long seed, Conditions conditions) {
      this.server = server;
      this.match = match;
      this.seed = seed;
      this.conditions = conditions;
    }

    @Override
    Transport host() {
      QuicServer host = server.open(match);
      token = host.invite().token();
      return host;
    }

    @Override
    Transport addGuest() {
      proxies.add(new LossyProxy(server.address(), conditions, seed + guests++));
      Invite invite = server.invite(match, token);
      Transport client =
          QuicClient.to(invite.at(invite.host(), proxies.getLast().address().getPort()));
      // Datagrams between guests pass no proxy, so each of the two ends adds half of a link.
      Conditions half =
          conditions
              .withLatency(conditions.roundTrip().dividedBy(2), conditions.jitter().dividedBy(2))
              .withLoss(1 - Math.sqrt(1 - conditions.loss()));
      ends.add(new ImpairedTransport(client, half, seed + guests, System::nanoTime));
      ends.getLast().setConditions(Transport.HOST, Conditions.PERFECT);
      return ends.getLast();
    }

    @Override
    void setOutage(int peer, boolean isOut) {
      out.set(peer, isOut);
      for (int guest = 1; guest <= proxies.size(); guest++) {
        proxies.get(guest - 1).setBlocked(out.get(guest) || out.get(Transport.HOST));
        ends.get(guest - 1).setOutage(out.get(guest));
      }
    }

    @Override
    void advanceNanos(long frameNanos) {
      LockSupport.parkNanos(frameStartNanos + frameNanos - System.nanoTime());
      frameStartNanos = System.nanoTime();
    }

    @Override
    public void close() {
      proxies.forEach(LossyProxy::close);
    }
  }
}
