package dev.gatun.match.simulated;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.inprocess.InProcessNetwork;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts {@link Conditions} on any transport, so that you can feel a bad link over real sockets. All
 * that this end sends and receives first crosses a simulated link, so wrapping one end is enough.
 * Packets move on only during calls, which adds up to a frame in each direction. One thread at a
 * time may call it.
 */
public final class ImpairedTransport implements Transport {
  /** So that a flood cannot keep one call from returning. */
  private static final int ARRIVALS_PER_CALL = 4096;

  private static final long FLUSH_NANOS = 3_600_000_000_000L;
  private static final int UNUSED = -1;

  /** The simulated link for one real peer. The caller has its host's end. */
  private static final class Link {
    final Transport farEnd;
    final int number;
    int peer = UNUSED;

    /** Another guest has datagrams but no connection, so the caller hears of no beginning. */
    boolean isToGuest;

    boolean closedByCaller;

    /** Why the real connection ended, once it has. */
    @Nullable ByteBuffer reason;

    /** A message that has crossed the link, and that the real transport had no room for. */
    @Nullable ByteBuffer unsent;

    Link(Transport farEnd, int number) {
      this.farEnd = farEnd;
      this.number = number;
    }
  }

  private final Transport real;
  private final LongSupplier clock;
  private final Conditions usual;
  private final Map<Integer, Conditions> exceptions = new HashMap<>();
  private final InProcessNetwork network;
  private final Transport nearEnd;
  private final List<Link> links = new ArrayList<>();
  private final @Nullable Link[] byPeer = new Link[MAX_PEERS];
  private final ByteBuffer incoming = ByteBuffer.allocate(MAX_MESSAGE_BYTES);
  private final ByteBuffer outgoing = ByteBuffer.allocate(MAX_MESSAGE_BYTES);

  /** The link that has had no room for the message in {@link #incoming}. */
  private @Nullable Link full;

  private long nowNanos;
  private int sender;
  private boolean closed;

  /**
   * Takes over an end of a transport. The seed picks the faults, and the clock gives nanoseconds.
   */
  public ImpairedTransport(
      Transport transport, Conditions conditions, long seed, LongSupplier nanoTime) {
    real = transport;
    clock = nanoTime;
    usual = conditions;
    nowNanos = nanoTime.getAsLong();
    network =
        new InProcessNetwork(
            seed, conditions.model(), SimulatedNetwork.CAPACITY_BYTES, /* connectsAtOnce= */ true);
    nearEnd = network.host();
  }

  /** Gives the link to one peer other conditions than the rest, from now on. */
  public void setConditions(int peer, Conditions conditions) {
    exceptions.put(peer, conditions);
    Link link = find(peer);
    if (link != null) {
      network.setConditions(link.number, conditions.model());
    }
  }

  /** Begins or ends an outage, in which datagrams are lost and messages wait. */
  public void setOutage(boolean out) {
    network.setOutage(HOST, out);
  }

  @Override
  public String settleToken(String chosen) {
    return real.settleToken(chosen);
  }

  @Override
  public void connect() {
    real.connect();
    links.forEach(this::release);
  }

  @Override
  public void disconnect(int peer) {
    readClock();
    Link link = find(peer);
    if (link != null && link.isToGuest) {
      return;
    }
    if (link == null || link.reason != null) {
      real.disconnect(peer);
      release(link);
    } else {
      link.closedByCaller = true;
      nearEnd.disconnect(link.number);
    }
  }

  @Override
  public void sendDatagram(int peer, ByteBuffer datagram) {
    readClock();
    Link link = forDatagram(peer);
    nearEnd.sendDatagram(link == null ? UNUSED : link.number, datagram);
    sendCrossed(link);
  }

  @Override
  public boolean sendMessage(int peer, ByteBuffer message) {
    readClock();
    Link link = find(peer);
    boolean taken =
        nearEnd.sendMessage(link == null || link.isToGuest ? UNUSED : link.number, message);
    sendCrossed(link);
    return taken;
  }

  @Override
  public Arrival receive(ByteBuffer into) {
    readClock();
    Arrival arrival = takeCrossed(into);
    if (arrival != Arrival.NOTHING) {
      return arrival;
    }
    sendCrossed();
    arrival = takeFromReal(into);
    return arrival == Arrival.NOTHING ? takeCrossed(into) : arrival;
  }

  private Arrival takeCrossed(ByteBuffer into) {
    int start = into.position();
    for (Arrival arrival; (arrival = nearEnd.receive(into)) != Arrival.NOTHING; ) {
      Link link = links.get(nearEnd.sender() - 1);
      if (link.isToGuest && (arrival != Arrival.DATAGRAM || !isInMatch())) {
        into.position(start);
        continue;
      }
      sender = link.peer;
      if (link.reason != null && arrival == Arrival.DISCONNECTED) {
        into.position(start).put(link.reason);
        release(link);
      }
      return arrival;
    }
    return Arrival.NOTHING;
  }

  /** Gives the real transport what has crossed the simulated links. */
  private void sendCrossed() {
    for (int i = 0; i < links.size(); i++) {
      sendCrossed(links.get(i));
    }
  }

  private void sendCrossed(@Nullable Link link) {
    if (link != null && link.unsent != null && real.sendMessage(link.peer, link.unsent)) {
      link.unsent = null;
    }
    while (link != null && link.peer != UNUSED && link.unsent == null && sendNext(link)) {}
  }

  private boolean sendNext(Link link) {
    Arrival arrival = link.farEnd.receive(outgoing.clear());
    outgoing.flip();
    if (arrival == Arrival.DATAGRAM) {
      real.sendDatagram(link.peer, outgoing);
    } else if (arrival == Arrival.MESSAGE && !real.sendMessage(link.peer, outgoing)) {
      link.unsent = copy(outgoing);
    } else if (arrival == Arrival.DISCONNECTED) {
      real.disconnect(link.peer);
      release(link);
    }
    return arrival != Arrival.NOTHING;
  }

  /** Puts real arrivals on the simulated links. A failed dial has no link, and is returned. */
  private Arrival takeFromReal(ByteBuffer into) {
    if (full != null && full.farEnd.sendMessage(HOST, incoming)) {
      full = null;
    }
    for (int taken = 0; full == null && taken < ARRIVALS_PER_CALL; taken++) {
      Arrival arrival = real.receive(incoming.clear());
      if (arrival == Arrival.NOTHING) {
        break;
      }
      incoming.flip();
      int peer = real.sender();
      Link link = arrival == Arrival.DATAGRAM ? forDatagram(peer) : find(peer);
      if (arrival == Arrival.CONNECTED) {
        release(link);
        open(peer, false);
      } else if (link != null) {
        putOn(link, arrival);
      } else if (arrival == Arrival.DISCONNECTED) {
        sender = peer;
        into.put(incoming);
        return arrival;
      }
    }
    return Arrival.NOTHING;
  }

  private void putOn(Link link, Arrival arrival) {
    if (arrival == Arrival.DATAGRAM) {
      link.farEnd.sendDatagram(HOST, incoming);
    } else if (arrival == Arrival.MESSAGE) {
      full = link.farEnd.sendMessage(HOST, incoming) ? null : link;
    } else if (link.closedByCaller) {
      release(link);
    } else {
      link.reason = copy(incoming);
      link.farEnd.disconnect(HOST);
    }
  }

  private @Nullable Link find(int peer) {
    return isPeer(peer) ? byPeer[peer] : null;
  }

  private static boolean isPeer(int peer) {
    return peer >= 0 && peer < MAX_PEERS;
  }

  private @Nullable Link forDatagram(int peer) {
    Link link = find(peer);
    return link == null && isPeer(peer) && isInMatch() ? open(peer, true) : link;
  }

  /** Whether this is a guest's end, and connected. */
  private boolean isInMatch() {
    Link toHost = byPeer[HOST];
    return toHost != null && !toHost.closedByCaller;
  }

  private Link open(int peer, boolean isToGuest) {
    Link link = links.stream().filter(each -> each.peer == UNUSED).findFirst().orElse(null);
    if (link == null) {
      link = new Link(network.addGuest(), links.size() + 1);
      links.add(link);
    }
    link.peer = peer;
    link.isToGuest = isToGuest;
    link.closedByCaller = false;
    network.setConditions(link.number, exceptions.getOrDefault(peer, usual).model());
    link.farEnd.connect();
    byPeer[peer] = link;
    return link;
  }

  private void release(@Nullable Link link) {
    if (link != null && link.peer != UNUSED) {
      nearEnd.disconnect(link.number);
      byPeer[link.peer] = null;
      link.peer = UNUSED;
      link.reason = null;
      link.unsent = null;
      full = link == full ? null : full;
    }
  }

  private static ByteBuffer copy(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
  }

  private void readClock() {
    long elapsed = Math.max(0, clock.getAsLong() - nowNanos);
    nowNanos += elapsed;
    network.advanceNanos(elapsed);
  }

  @Override
  public int sender() {
    return sender;
  }

  /** Sends at once what is still on the simulated links, and closes the transport. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      network.advanceNanos(FLUSH_NANOS);
      sendCrossed();
      real.close();
    }
  }
}
