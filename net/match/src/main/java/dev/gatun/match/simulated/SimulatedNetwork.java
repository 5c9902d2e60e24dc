package dev.gatun.match.simulated;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.inprocess.InProcessNetwork;

/**
 * A host and any number of guests, on simulated time. The same seed and calls give the same
 * arrivals. Guests send datagrams straight to each other, as over QUIC, on the worse of their two
 * links. One thread at a time may call it and all its ends.
 */
public final class SimulatedNetwork {
  static final int CAPACITY_BYTES = 1 << 20;

  private final InProcessNetwork network;

  /** A network whose links all have these conditions at first. */
  public SimulatedNetwork(long seed, Conditions conditions) {
    network = new InProcessNetwork(seed, conditions.model(), CAPACITY_BYTES, false);
  }

  /** The host's end. */
  public Transport host() {
    return network.host();
  }

  /** Adds a guest, and returns its end. Guests are numbered from 1, in this order. */
  public Transport addGuest() {
    return network.addGuest();
  }

  /** Changes the conditions of a guest's link. */
  public void setConditions(int guest, Conditions conditions) {
    network.setConditions(guest, conditions.model());
  }

  /**
   * Sets whether other guests can reach this one, as they can at first. If not, as behind a router
   * that lets no punch through, their input reaches it only by way of the host.
   */
  public void setReachable(int guest, boolean reachable) {
    network.setReachable(guest, reachable);
  }

  /** Begins or ends an outage, in which a peer's datagrams are lost and its messages wait. */
  public void setOutage(int peer, boolean out) {
    network.setOutage(peer, out);
  }

  /** Lets time pass. */
  public void advanceNanos(long elapsedNanos) {
    network.advanceNanos(elapsedNanos);
  }

  /** The time that has passed: the clock for sessions on this network. */
  public long nanoTime() {
    return network.nanoTime();
  }
}
