package dev.gatun.rollback.inprocess;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.rollback.Transport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A host and any number of guests, on simulated time. The same seed and calls give the same
 * arrivals. Guests can send datagrams to each other. One thread at a time may call it and all its
 * ends.
 */
public final class InProcessNetwork {
  /**
   * The most bytes of messages, and again of datagrams, under way in each direction of a
   * connection.
   */
  final int capacityBytes;

  /** Whether connecting takes no time, where it would take a round trip. */
  final boolean connectsAtOnce;

  private final List<Endpoint> endpoints = new ArrayList<>();
  private final List<Pool> pools =
      List.of(
          new Pool(128, 256),
          new Pool(Transport.MAX_DATAGRAM_BYTES, 128),
          new Pool(1 << 13, 32),
          new Pool(Transport.MAX_MESSAGE_BYTES, 4));
  private final SplittableRandom random;
  private final LinkModel usual;
  private long nowNanos;
  private long serial;

  /** Spare packets of one size. It doubles, so that growth stops soon after the first peak. */
  private static final class Pool {
    final ArrayDeque<QueuedPacket> spare = new ArrayDeque<>(1024);
    final int capacity;
    final int least;
    int made;

    Pool(int capacity, int least) {
      this.capacity = capacity;
      this.least = least;
    }

    QueuedPacket take() {
      for (int more = spare.isEmpty() ? Math.clamp(made, least, 16 * least) : 0;
          more > 0;
          more--, made++) {
        spare.push(new QueuedPacket(capacity));
      }
      return spare.pop();
    }
  }

  /** A network whose links all have these conditions at first. */
  public InProcessNetwork(
      long seed, LinkModel conditions, int capacityBytes, boolean connectsAtOnce) {
    this.capacityBytes = capacityBytes;
    this.connectsAtOnce = connectsAtOnce;
    random = new SplittableRandom(seed);
    usual = conditions;
    endpoints.add(new Endpoint(this, Transport.HOST, conditions));
  }

  /** The host's end. */
  public Transport host() {
    return endpoints.getFirst();
  }

  /** Adds a guest, and returns its end. Guests are numbered from 1, in this order. */
  public Transport addGuest() {
    if (endpoints.size() == Transport.MAX_PEERS) {
      throw new IllegalStateException(
          "A network has at most " + Transport.MAX_PEERS + " peers. Make another.");
    }
    endpoints.add(new Endpoint(this, endpoints.size(), usual));
    return endpoints.getLast();
  }

  /** Changes the conditions of a guest's link. */
  public void setConditions(int guest, LinkModel conditions) {
    if (guest == Transport.HOST) {
      throw new IllegalArgumentException("Conditions belong to guests. Set each guest's.");
    }
    require(guest).conditions = conditions;
  }

  /** Sets whether a guest and the other guests can send datagrams to each other. */
  public void setReachable(int guest, boolean reachable) {
    require(guest).reachable = reachable;
  }

  /** Begins or ends an outage, in which a peer's datagrams are lost and its messages wait. */
  public void setOutage(int peer, boolean out) {
    require(peer).out = out;
  }

  /** Lets time pass. */
  public void advanceNanos(long elapsedNanos) {
    nowNanos = Math.addExact(nowNanos, Ranges.elapsed(elapsedNanos));
  }

  /** The time that has passed: the clock for sessions on this network. */
  public long nanoTime() {
    return nowNanos;
  }

  Endpoint require(int peer) {
    if (!has(peer)) {
      throw new IllegalArgumentException(
          "There is no peer " + peer + ": this network has " + peers() + ". Add a guest first.");
    }
    return endpoints.get(peer);
  }

  boolean has(int peer) {
    return peer >= 0 && peer < endpoints.size();
  }

  int peers() {
    return endpoints.size();
  }

  boolean happens(double share) {
    return random.nextDouble() < share;
  }

  long upTo(long nanos) {
    return random.nextLong(nanos + 1);
  }

  long oneWayNanos(LinkModel link) {
    long jitter = link.jitterNanos();
    return Math.max(0, link.roundTripNanos() / 2 - jitter + upTo(2 * jitter));
  }

  QueuedPacket packet(int length) {
    QueuedPacket packet = poolFor(length).take();
    packet.serial = serial++;
    return packet;
  }

  void recycle(QueuedPacket packet) {
    poolFor(packet.length).spare.push(packet);
  }

  private Pool poolFor(int length) {
    int size = 0;
    while (pools.get(size).capacity < length) {
      size++;
    }
    return pools.get(size);
  }
}
