package dev.gatun.rollback;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.rollback.inprocess.InProcessNetwork;
import dev.gatun.rollback.inprocess.LinkModel;
import java.time.Duration;

/**
 * A host and one guest in one process, with a fixed delay on simulated time. Nothing is lost within
 * {@link #CAPACITY_BYTES}, and connecting takes no time. Not thread-safe.
 */
public final class Loopback {
  /**
   * The most bytes of messages, and again of datagrams, under way in each direction. Each takes 13
   * more than its own.
   */
  public static final int CAPACITY_BYTES = 1 << 22;

  private final InProcessNetwork network;
  private final Transport client;

  /**
   * A link on which a message and its answer together take {@code roundTrip}, from 0 to an hour.
   */
  public Loopback(Duration roundTrip) {
    Ranges.require("A round trip", roundTrip, Duration.ZERO, Duration.ofHours(1));
    LinkModel link = new LinkModel(roundTrip.toNanos(), 0, 0, 0, 0, Long.MAX_VALUE);
    network = new InProcessNetwork(0, link, CAPACITY_BYTES, true);
    client = network.addGuest();
  }

  /** The guest's end. It is peer 1. */
  public Transport client() {
    return client;
  }

  /** The host's end. */
  public Transport server() {
    return network.host();
  }

  /** Lets time pass on the link. */
  public void advanceNanos(long elapsedNanos) {
    network.advanceNanos(elapsedNanos);
  }
}
