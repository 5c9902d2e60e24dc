package dev.gatun.rollback.inprocess;

import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One peer of a simulated network. A guest's endpoint holds both ends of its connection. */
final class Endpoint implements Transport {
  private static final int OVERHEAD_BYTES = 13;

  /** However small the capacity for messages, a link holds 1,024 full datagrams. */
  private static final int LEAST_DATAGRAM_CAPACITY = 1024 * (MAX_DATAGRAM_BYTES + OVERHEAD_BYTES);

  private static final long MAX_BACKLOG_NANOS = 250_000_000;

  /** Messages give way sooner, as a congestion controller makes them. */
  private static final long MAX_MESSAGE_BACKLOG_NANOS = 50_000_000;

  private static final long EXTRA_DELAY_NANOS = 20_000_000;
  private static final int CLOSED = 0;

  /** One end of a connection, and the messages on their way to it. */
  private static final class End {
    final ArrayDeque<QueuedPacket> messages = new ArrayDeque<>();
    int queuedBytes;
    int connection = CLOSED;
  }

  LinkModel conditions;
  boolean out;
  boolean reachable = true;

  private final InProcessNetwork network;
  private final int number;

  // Datagrams on their way here. Only those that overtake another pay for the heap.
  private final ArrayDeque<QueuedPacket> inOrder = new ArrayDeque<>(256);
  private final PriorityQueue<QueuedPacket> overtaking =
      new PriorityQueue<>(256, QueuedPacket.BY_ARRIVAL);

  /**
   * On the host, the guests that may have messages on their way, so that no receive asks them all.
   */
  private final BitSet senders = new BitSet(MAX_PEERS);

  private final int[] datagramBytesFrom = new int[MAX_PEERS];
  private final End atGuest = new End();
  private final End atHost = new End();
  private final ByteBuffer nothing = ByteBuffer.allocate(0);
  private int attempts;
  private boolean dialing;
  private long busyUntilNanos;
  private int sender;
  private int turn;
  private boolean closed;

  Endpoint(InProcessNetwork network, int number, LinkModel conditions) {
    this.network = network;
    this.number = number;
    this.conditions = conditions;
  }

  @Override
  public void connect() {
    requireOpen();
    if (number == HOST) {
      throw new IllegalStateException("The host's end only listens. Connect from a guest's.");
    }
    discard(atHost);
    discard(atGuest);
    atGuest.connection = ++attempts;
    dialing = !network.connectsAtOnce;
    post(HOST, Arrival.CONNECTED, nothing);
    if (network.connectsAtOnce) {
      Endpoint host = network.require(HOST);
      atHost.connection = attempts;
      host.post(number, host.closed ? Arrival.DISCONNECTED : Arrival.CONNECTED, nothing);
    }
  }

  @Override
  public void disconnect(int peer) {
    if (hasEnd(peer) && mine(peer).connection != CLOSED) {
      post(
          peer,
          Arrival.DISCONNECTED,
          StandardCharsets.UTF_8.encode("the other end closed the connection"));
      mine(peer).connection = CLOSED;
    }
  }

  @Override
  public void sendDatagram(int peer, ByteBuffer datagram) {
    requireOpen();
    int length = Transport.requireSize(datagram, MAX_DATAGRAM_BYTES);
    boolean betweenGuests =
        number != HOST && peer != HOST && network.has(peer) && isConnected(HOST);
    if (!(betweenGuests || isConnected(peer)) || out || backlogNanos() > MAX_BACKLOG_NANOS) {
      return;
    }
    Endpoint target = network.require(peer);
    if (betweenGuests && !(reachable && target.reachable)) {
      return;
    }
    long leaves = occupy(guest(peer).conditions, length);
    LinkModel link = betweenGuests ? conditions.worse(target.conditions) : guest(peer).conditions;
    int copies = network.happens(link.loss()) ? 0 : network.happens(link.duplication()) ? 2 : 1;
    int capacity = Math.max(network.capacityBytes, LEAST_DATAGRAM_CAPACITY);
    for (; copies > 0 && target.datagramBytesFrom[number] + length <= capacity; copies--) {
      QueuedPacket packet = pack(Arrival.DATAGRAM, datagram);
      packet.connection = betweenGuests ? CLOSED : mine(peer).connection;
      packet.arrivalNanos = leaves + network.oneWayNanos(link);
      if (network.happens(link.reordering())) {
        packet.arrivalNanos += network.upTo(link.roundTripNanos() / 2 + EXTRA_DELAY_NANOS);
      }
      target.datagramBytesFrom[number] += length + OVERHEAD_BYTES;
      boolean isLast =
          target.inOrder.isEmpty() || target.inOrder.getLast().arrivalNanos <= packet.arrivalNanos;
      (isLast ? target.inOrder : target.overtaking).add(packet);
    }
  }

  @Override
  public boolean sendMessage(int peer, ByteBuffer message) {
    requireOpen();
    int length = Transport.requireSize(message, MAX_MESSAGE_BYTES);
    if (!isConnected(peer)
        || theirs(peer).queuedBytes + length > network.capacityBytes
        || backlogNanos() > MAX_MESSAGE_BACKLOG_NANOS) {
      return false;
    }
    post(peer, Arrival.MESSAGE, message);
    return true;
  }

  private void post(int peer, Arrival kind, ByteBuffer bytes) {
    LinkModel link = guest(peer).conditions;
    QueuedPacket packet = pack(kind, bytes);
    packet.connection = mine(peer).connection;
    packet.arrivalNanos = occupy(link, packet.length) + network.oneWayNanos(link);
    while (network.happens(link.loss())) {
      packet.arrivalNanos += link.roundTripNanos() + EXTRA_DELAY_NANOS;
    }
    if (kind == Arrival.CONNECTED && network.connectsAtOnce) {
      packet.arrivalNanos = network.nanoTime();
    }
    if (peer == HOST) {
      network.require(HOST).senders.set(number);
    }
    theirs(peer).queuedBytes += packet.length + OVERHEAD_BYTES;
    theirs(peer).messages.add(packet);
  }

  private QueuedPacket pack(Arrival kind, ByteBuffer bytes) {
    QueuedPacket packet = network.packet(bytes.remaining());
    packet.kind = kind;
    packet.from = number;
    packet.fill(bytes);
    return packet;
  }

  private long backlogNanos() {
    return busyUntilNanos - network.nanoTime();
  }

  /** Returns when the last of these bytes has left. */
  private long occupy(LinkModel link, int length) {
    busyUntilNanos =
        Math.max(busyUntilNanos, network.nanoTime())
            + length * 1_000_000_000L / link.bytesPerSecond();
    return busyUntilNanos;
  }

  @Override
  public Arrival receive(ByteBuffer into) {
    requireOpen();
    // Guests take turns, so that none can starve another.
    Arrival arrival =
        number == HOST ? nextMessage(turn + 1, MAX_PEERS, into) : nextMessage(HOST, into);
    arrival = arrival == Arrival.NOTHING ? nextMessage(0, turn + 1, into) : arrival;
    if (arrival != Arrival.NOTHING) {
      return arrival;
    }
    while (isDue(earliestDatagrams().peek())) {
      QueuedPacket packet = earliestDatagrams().remove();
      datagramBytesFrom[packet.from] -= packet.length + OVERHEAD_BYTES;
      network.recycle(packet);
      boolean wanted =
          packet.connection == CLOSED
              ? isConnected(HOST)
              : isConnected(packet.from) && packet.connection == mine(packet.from).connection;
      if (wanted && !out) {
        return deliver(packet, into);
      }
    }
    return Arrival.NOTHING;
  }

  private Queue<QueuedPacket> earliestDatagrams() {
    boolean overtaken =
        !overtaking.isEmpty()
            && (inOrder.isEmpty()
                || QueuedPacket.BY_ARRIVAL.compare(overtaking.element(), inOrder.getFirst()) < 0);
    return overtaken ? overtaking : inOrder;
  }

  private Arrival nextMessage(int firstPeer, int endPeer, ByteBuffer into) {
    for (int peer = senders.nextSetBit(firstPeer);
        peer >= 0 && peer < endPeer;
        peer = senders.nextSetBit(peer + 1)) {
      Arrival arrival = nextMessage(peer, into);
      if (arrival != Arrival.NOTHING) {
        turn = peer;
        return arrival;
      }
      senders.set(peer, !mine(peer).messages.isEmpty());
    }
    return Arrival.NOTHING;
  }

  private Arrival nextMessage(int peer, ByteBuffer into) {
    End end = mine(peer);
    while (!out && !network.require(peer).out && isDue(end.messages.peek())) {
      QueuedPacket packet = end.messages.remove();
      end.queuedBytes -= packet.length + OVERHEAD_BYTES;
      if (number == HOST && packet.kind == Arrival.CONNECTED && !network.connectsAtOnce) {
        end.connection = packet.connection;
        post(peer, Arrival.CONNECTED, nothing);
      }
      network.recycle(packet);
      if (packet.connection == end.connection) {
        dialing = false;
        end.connection = packet.kind == Arrival.DISCONNECTED ? CLOSED : end.connection;
        return deliver(packet, into);
      }
    }
    return Arrival.NOTHING;
  }

  private boolean isDue(@Nullable QueuedPacket packet) {
    return packet != null && packet.arrivalNanos <= network.nanoTime();
  }

  private Arrival deliver(QueuedPacket packet, ByteBuffer into) {
    into.put(packet.bytes, 0, packet.length);
    sender = packet.from;
    return packet.kind;
  }

  private void discard(End end) {
    end.messages.forEach(network::recycle);
    end.messages.clear();
    end.queuedBytes = 0;
  }

  private boolean hasEnd(int peer) {
    return network.has(peer) && (number == HOST) != (peer == HOST);
  }

  private boolean isConnected(int peer) {
    return hasEnd(peer) && !dialing && mine(peer).connection != CLOSED;
  }

  private Endpoint guest(int peer) {
    return number == HOST ? network.require(peer) : this;
  }

  private End mine(int peer) {
    return number == HOST ? guest(peer).atHost : atGuest;
  }

  private End theirs(int peer) {
    return number == HOST ? guest(peer).atGuest : atHost;
  }

  @Override
  public int sender() {
    return sender;
  }

  @Override
  public void close() {
    for (int peer = 0; peer < network.peers(); peer++) {
      disconnect(peer);
    }
    closed = true;
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException(
          "This end of the network is closed. Add a new guest, or make a new network.");
    }
  }
}
