package dev.gatun.match.connection;

import dev.gatun.match.CloseCode;
import dev.gatun.match.Refusal;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the host's end and a guest's share: the transport, the clock, the packets and the loop over
 * arrivals.
 */
public abstract sealed class ConnectionEnd permits HostConnections, GuestConnection {
  /** So that a flood cannot keep a tick from running. */
  static final int ARRIVALS_PER_POLL = 4096;

  public final Transport transport;
  public final Packet in = new Packet();
  public final Packet out = new Packet();
  public final Packet datagram = new Packet(2 * Transport.MAX_DATAGRAM_BYTES);

  /** The latest reading of the clock, in nanoseconds. */
  public long now;

  final HostKind kind;
  final ConnectionOptions options;

  private final LongSupplier clock;
  private final long[] refusals = new long[Refusal.values().length];
  private @Nullable CloseCode closeCode;
  private String closeReason = "";

  ConnectionEnd(HostKind kind, ConnectionOptions options, Transport transport, LongSupplier clock) {
    this.kind = kind;
    this.options = options.copy();
    this.options.token = transport.settleToken(options.token);
    this.transport = transport;
    this.clock = clock;
    now = clock.getAsLong();
  }

  /** Reads the clock into {@link #now}, which never goes back. */
  public final long readClock() {
    now += Math.max(0, clock.getAsLong() - now);
    return now;
  }

  /** Takes in what has arrived, and then acts on timeouts. */
  public final void receive() {
    readClock();
    for (int taken = 0; taken < mostArrivals() && !isClosed(); taken++) {
      Transport.Arrival arrival = in.receive(transport);
      if (arrival == Transport.Arrival.NOTHING) {
        break;
      }
      int peer = transport.sender();
      if (peer >= 0 && peer < Transport.MAX_PEERS) {
        take(arrival, peer);
      }
    }
    if (!isClosed()) {
      checkTimeouts();
    }
  }

  /**
   * Reads a packet's kind, and a pulse's head. Returns null for a datagram that has come before.
   */
  final @Nullable PacketKind readHead(Link link, boolean isMessage) {
    PacketKind packet = in.kind();
    if (isMessage == (packet == PacketKind.PULSE)) {
      throw new Malformed("a packet came the wrong way");
    }
    if (isMessage || link.readPulse(in, now)) {
      return packet;
    }
    refuse(Refusal.DUPLICATE);
    return null;
  }

  final long silenceLimitNanos(boolean inPlay) {
    return inPlay ? options.timeoutNanos : options.patienceNanos();
  }

  final Packet writeDismissal(CloseCode code, boolean mayRetry, String reason) {
    return out.begin(PacketKind.DISMISS).put(mayRetry).put(PeerText.shortened(reason)).put(code);
  }

  /** Reads a DISMISS. Only a peer of another version sends no code, or an unknown one. */
  final Rejection readDismissal() {
    boolean mayRetry = in.flag();
    String reason = PeerText.readReason(in);
    CloseCode[] codes = CloseCode.values();
    int code = in.hasMore() ? in.upTo(Integer.MAX_VALUE) : codes.length;
    return new Rejection(
        code < codes.length ? codes[code] : CloseCode.OTHER_VERSION, mayRetry, reason);
  }

  @SuppressWarnings("EnumOrdinal") // Only an index, and an EnumMap would box.
  public final void refuse(Refusal reason) {
    refusals[reason.ordinal()]++;
  }

  @SuppressWarnings("EnumOrdinal")
  public final long refused(Refusal reason) {
    return refusals[reason.ordinal()];
  }

  /** Tells the other ends why, and frees the transport. Only the first call counts. */
  public final void close(CloseCode code, String reason) {
    if (!isClosed()) {
      closeCode = code;
      closeReason = reason;
      sendToAll(writeDismissal(code, false, reason));
      transport.close();
    }
  }

  public final boolean isClosed() {
    return closeCode != null;
  }

  public final Optional<CloseCode> closeCode() {
    return Optional.ofNullable(closeCode);
  }

  /** Why this end has closed, in words. */
  public final String closeReason() {
    return closeReason;
  }

  /** The link to a peer, or null. */
  public abstract @Nullable Link link(int peer);

  abstract int mostArrivals();

  abstract void take(Transport.Arrival arrival, int peer);

  abstract void checkTimeouts();

  abstract void sendToAll(Packet message);
}
