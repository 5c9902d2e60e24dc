package dev.gatun.match.connection;

import dev.gatun.match.LinkFigures;
import dev.gatun.match.time.RoundTrip;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;

/**
 * One connection: its queue, its limits, and what the heads of its datagrams tell.
 *
 * <pre>
 * head  | PULSE | sequence | the times of {@link RoundTrip} |
 * </pre>
 */
public final class Link {
  /** The most datagrams a second that are taken from a peer. */
  public static final int DATAGRAMS_PER_SECOND = 500;

  private static final int MESSAGES_PER_SECOND = 400;
  private static final int MAX_QUEUED_BYTES = 1 << 18;
  private static final int QUEUE_OVERHEAD_BYTES = 64;
  private static final long MAX_COUNT = 1L << 50;
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final double LOSS_WEIGHT = 1.0 / 256;

  /** When a host last sent this peer an OFFER. */
  long offeredNanos;

  private final Transport transport;
  private final int peer;
  private final long bornNanos;
  private final RateLimit datagrams;
  private final RateLimit messages;
  private final RoundTrip roundTrip;

  /** The messages that the transport has had no room for. */
  private final ArrayDeque<ByteBuffer> queue = new ArrayDeque<>();

  private int queuedBytes;
  private boolean overflowed;
  private long heardNanos;
  private long pulsedNanos;
  private long sentSequence;
  private long highestSequence;

  /** Bit N says that the datagram N before the highest has come. */
  private long seen = -1;

  private double loss;
  private long windowNanos;
  private long bytesSent;
  private long bytesReceived;
  private long sentPerSecond;
  private long receivedPerSecond;

  /** A connection that began just now. */
  public Link(Transport transport, int peer, long nowNanos) {
    this.transport = transport;
    this.peer = peer;
    bornNanos = nowNanos;
    heardNanos = nowNanos;
    pulsedNanos = nowNanos - SECOND_NANOS;
    windowNanos = nowNanos;
    roundTrip = new RoundTrip(nowNanos);
    datagrams = new RateLimit(DATAGRAMS_PER_SECOND, nowNanos);
    messages = new RateLimit(MESSAGES_PER_SECOND, nowNanos);
  }

  /** Sends a message, now or later. If the queue is full, the link {@link #hasOverflowed}. */
  public void send(Packet message) {
    if (offer(message)) {
      return;
    }
    bytesSent += message.size();
    overflowed |= queuedBytes + message.size() + QUEUE_OVERHEAD_BYTES > MAX_QUEUED_BYTES;
    if (!overflowed) {
      queuedBytes += message.size() + QUEUE_OVERHEAD_BYTES;
      queue.add(ByteBuffer.allocate(message.size()).put(message.written()).flip());
    }
  }

  /** Sends a message only if it need not wait. */
  public boolean offer(Packet message) {
    boolean sent = !overflowed && flush() && transport.sendMessage(peer, message.written());
    bytesSent += sent ? message.size() : 0;
    return sent;
  }

  /** Whether a message was lost because the peer reads too slowly. The link is of no more use. */
  public boolean hasOverflowed() {
    return overflowed;
  }

  /** Counts an arrival, and returns whether it is within the peer's allowance. */
  public boolean admit(Packet packet, boolean isMessage, long nowNanos) {
    bytesReceived += packet.size();
    heardNanos = nowNanos;
    return (isMessage ? messages : datagrams).take(nowNanos);
  }

  /**
   * Hands on the waiting messages that the transport now has room for, and returns whether that was
   * all.
   */
  boolean flush() {
    while (!queue.isEmpty() && transport.sendMessage(peer, queue.element())) {
      queuedBytes -= queue.remove().remaining() + QUEUE_OVERHEAD_BYTES;
    }
    return queue.isEmpty();
  }

  /** Returns whether this long has passed since the last pulse. */
  public boolean isPulseDue(long intervalNanos, long nowNanos) {
    if (nowNanos - windowNanos >= SECOND_NANOS) {
      sentPerSecond = bytesSent * SECOND_NANOS / (nowNanos - windowNanos);
      receivedPerSecond = bytesReceived * SECOND_NANOS / (nowNanos - windowNanos);
      bytesSent = 0;
      bytesReceived = 0;
      windowNanos = nowNanos;
    }
    return nowNanos - pulsedNanos >= intervalNanos;
  }

  /** Begins a datagram with its head. */
  public Packet beginPulse(Packet datagram, long nowNanos) {
    pulsedNanos = nowNanos;
    return roundTrip.write(datagram.begin(PacketKind.PULSE).put(++sentSequence), nowNanos);
  }

  /** Sends a datagram. */
  public void sendPulse(Packet datagram) {
    bytesSent += datagram.size();
    transport.sendDatagram(peer, datagram.written());
  }

  /** Reads the rest of a head, and returns false if the datagram has come before. */
  public boolean readPulse(Packet datagram, long nowNanos) {
    long sequence = datagram.number(1, MAX_COUNT);
    long age = highestSequence - sequence;
    roundTrip.read(datagram, age < 0, nowNanos);
    if (age >= Long.SIZE || (age >= 0 && (seen >>> age & 1) == 1)) {
      return false;
    }
    if (age > 0) {
      seen |= 1L << age;
      loss = Math.max(0, loss - LOSS_WEIGHT);
      return true;
    }
    for (long missing = Math.min(-age - 1, 1024); missing > 0; missing--) {
      loss += (1 - loss) * LOSS_WEIGHT;
    }
    loss -= loss * LOSS_WEIGHT;
    seen = -age >= Long.SIZE ? 1 : seen << -age | 1;
    highestSequence = sequence;
    return true;
  }

  /** The peer's number. */
  public int peer() {
    return peer;
  }

  /** How long ago the connection began. */
  public long ageNanos(long nowNanos) {
    return nowNanos - bornNanos;
  }

  /** How long ago anything last came. */
  public long silenceNanos(long nowNanos) {
    return nowNanos - heardNanos;
  }

  /** The smoothed round trip. */
  public long roundTripNanos() {
    return roundTrip.nanos();
  }

  /** The mean deviation of the round trip. */
  public long jitterNanos() {
    return roundTrip.jitterNanos();
  }

  /** The share of the peer's recent datagrams that did not come. */
  public double loss() {
    return loss;
  }

  public LinkFigures figures() {
    return new LinkFigures(
        Duration.ofNanos(roundTripNanos()),
        Duration.ofNanos(jitterNanos()),
        loss,
        sentPerSecond,
        receivedPerSecond);
  }
}
