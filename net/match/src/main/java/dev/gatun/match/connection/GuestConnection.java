package dev.gatun.match.connection;

import dev.gatun.match.CloseCode;
import dev.gatun.match.Member;
import dev.gatun.match.Refusal;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A guest's connection: dialling the host, the hello, and what follows when the host is lost. */
public final class GuestConnection extends ConnectionEnd {
  private static final long REDIAL_NANOS = 500_000_000;
  private static final long NOT_DUE = Long.MAX_VALUE;

  /**
   * The match or the client that stands on the connection. Its reads may throw {@link Malformed}.
   */
  public interface Listener {
    /** The host has let this guest in. */
    default void welcomed(Member self) {}

    /** Reads the rest of one of the host's messages or pulses, after the welcome. */
    void read(PacketKind kind);

    /** Reads a datagram from another guest. */
    default void readFromGuest(int peer) {}

    /** Whether the timeout applies, and not the longer patience. */
    boolean isInPlay();

    /** A connection that had been welcomed has ended. Unless this end is closed, it dials again. */
    default void disconnected(String reason) {}
  }

  /** The secret by which the host knows this guest again. */
  public final String seatKey;

  private final Listener listener;

  /** The seats to ask for in the next hello. */
  private List<Integer> wanted;

  private Link link;
  private @Nullable Member self;
  private boolean connected;
  private boolean welcomed;

  /** Whether a failure to connect is worth another try. */
  private boolean persistent;

  /** What to close with if the patience runs out. */
  private Rejection trouble;

  private long lostNanos;
  private long hungUpNanos;
  private long redialAfterNanos = NOT_DUE;

  /** Takes over a guest's end of a transport, and dials. */
  public GuestConnection(
      HostKind kind,
      ConnectionOptions options,
      Transport transport,
      LongSupplier clock,
      Listener listener) {
    super(kind, options, transport, clock);
    this.listener = listener;
    seatKey = Objects.requireNonNullElseGet(options.seatKey, () -> UUID.randomUUID().toString());
    wanted = options.players;
    link = new Link(transport, Transport.HOST, now);
    persistent = kind == HostKind.REPLICATION;
    trouble = new Rejection(CloseCode.UNREACHABLE, false, "the " + kind.host + " did not answer");
    lostNanos = now;
    transport.connect();
  }

  @Override
  int mostArrivals() {
    return ARRIVALS_PER_POLL;
  }

  @Override
  void take(Transport.Arrival arrival, int peer) {
    boolean isMessage = arrival == Transport.Arrival.MESSAGE;
    try {
      if (peer != Transport.HOST) {
        if (arrival == Transport.Arrival.DATAGRAM) {
          listener.readFromGuest(peer);
        }
      } else if (arrival == Transport.Arrival.DISCONNECTED) {
        connected = false;
        hangUp(CloseCode.UNREACHABLE, persistent, PeerText.printable(in.rest()));
      } else if (arrival == Transport.Arrival.CONNECTED && welcomed) {
        hangUp(CloseCode.UNREACHABLE, true, "the connection was replaced");
      } else if (arrival == Transport.Arrival.CONNECTED) {
        sayHello();
      } else if (connected) {
        read(isMessage);
      }
    } catch (Malformed malformed) {
      if (isMessage) {
        fail(malformed);
      } else {
        refuse(Refusal.MALFORMED);
      }
    }
  }

  private void sayHello() {
    link = new Link(transport, Transport.HOST, now);
    connected = true;

    out.begin(PacketKind.HELLO).put(Packet.PROTOCOL_VERSION).put(kind);
    out.put(options.token).put(seatKey).put(options.name).put(self != null).put(wanted.size());
    wanted.forEach(player -> out.put(player + 1L));
    link.send(out);
  }

  private void read(boolean isMessage) {
    // Checkpoints and frames come as fast as the link carries them, so only a match's pulses are
    // limited.
    if (!link.admit(in, isMessage, now) && !isMessage && kind == HostKind.MATCH) {
      refuse(Refusal.FLOOD);
      return;
    }
    PacketKind packet = readHead(link, isMessage);
    if (packet == PacketKind.DISMISS) {
      Rejection dismissal = readDismissal();
      connected = false;
      hangUp(dismissal.code, dismissal.mayRetry, dismissal.reason);
    } else if (isMessage && welcomed == (packet == PacketKind.WELCOME)) {
      throw new Malformed(packet + " out of turn");
    } else if (packet == PacketKind.WELCOME) {
      readWelcome(Handshake.readMember(in));
    } else if (packet != null && welcomed) {
      listener.read(packet);
    }
  }

  private void readWelcome(Member member) {
    setSelf(member);
    welcomed = true;
    persistent = true;
    listener.welcomed(member);
  }

  /** Notes the seats that the host says this guest has. */
  public void setSelf(Member member) {
    self = member;
    wanted = member.players();
  }

  /** Asks the host for one more seat, or gives one up. */
  public void requestSeat(boolean adds, int player) {
    if (!adds) {
      // If the answer is lost with the connection, the seat may be another's by the next hello.
      wanted = wanted.stream().filter(each -> each != player).toList();
    }
    link.send(out.begin(PacketKind.SEAT).put(adds).put(player + 1L));
  }

  /** Closes this end, because the host sent something that cannot be done without. */
  public void fail(Malformed malformed) {
    refuse(Refusal.MALFORMED);
    hangUp(
        CloseCode.PROTOCOL_ERROR,
        false,
        "the " + kind.host + " broke the protocol: " + malformed.getMessage());
  }

  /** Ends the connection. It dials again soon if that may help, and otherwise closes this end. */
  public void hangUp(CloseCode code, boolean mayRetry, String reason) {
    if (!mayRetry || (welcomed && kind == HostKind.REPLICATION)) {
      close(code, reason);
    } else {
      transport.disconnect(Transport.HOST);
    }
    trouble = new Rejection(code, mayRetry, reason);
    redialAfterNanos = welcomed ? 0 : REDIAL_NANOS;
    hungUpNanos = now;
    connected = false;
    persistent = true;
    if (welcomed) {
      welcomed = false;
      lostNanos = now;
      listener.disconnected(reason);
    }
  }

  @Override
  void checkTimeouts() {
    long silence = link.silenceNanos(now);
    if (!welcomed && now - lostNanos > options.patienceNanos()) {
      close(trouble.code, trouble.reason);
    } else if (!welcomed && now - hungUpNanos >= redialAfterNanos) {
      redialAfterNanos = NOT_DUE;
      transport.connect();
    } else if (welcomed && silence > silenceLimitNanos(listener.isInPlay())) {
      hangUp(
          CloseCode.UNREACHABLE,
          true,
          "nothing came from the " + kind.host + " for " + silence / 1_000_000 + " ms");
    } else if (welcomed && link.hasOverflowed()) {
      hangUp(CloseCode.FLOOD, true, "the " + kind.guest + " sent more than the link carries");
    } else if (connected) {
      link.flush();
    }
  }

  @Override
  void sendToAll(Packet message) {
    if (connected) {
      link.send(message);
    }
  }

  /** Whether the host has let this guest in on the current connection, which is still open. */
  public boolean isWelcome() {
    return welcomed && !isClosed();
  }

  /** This guest as the host last welcomed it, or null. */
  public @Nullable Member self() {
    return self;
  }

  /** The current link to the host, or else the last. */
  public Link link() {
    return link;
  }

  @Override
  public @Nullable Link link(int peer) {
    return peer == Transport.HOST && connected ? link : null;
  }
}
