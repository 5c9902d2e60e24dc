package dev.gatun.replication.client;

import dev.gatun.ecs.NetworkId;
import dev.gatun.match.wire.Link;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection: the handshake, the frames that arrive, and the pulses that acknowledge
 * them. Anything malformed from the server ends it, since later frames build on every earlier one.
 */
public final class Connection implements AutoCloseable {
  public static final int ANY = Protocol.ANY_PLAYER;
  public static final int SPECTATOR = Protocol.SPECTATOR;

  private static final long REDIAL_NANOS = 500_000_000;
  private static final int ARRIVALS_PER_POLL = 4096;

  /** Where a connection stands. */
  public enum State {
    CONNECTING,
    PLAYING,
    CLOSED
  }

  /** What a client asks for, and how long it waits: in play, and until then. */
  public record Hello(
      String name, String token, int player, long timeoutNanos, long patienceNanos) {
    public Hello {
      Protocol.requireText("A name", name, Protocol.NAME_BYTES);
      Protocol.requireText("A token", token, Protocol.TOKEN_BYTES);
    }
  }

  /** What the client made of the server's fingerprint. */
  public record Game(Fingerprint ours, Plan plan) {}

  private final Transport transport;
  private final LongSupplier clock;
  private final Hello hello;
  private final Function<Fingerprint, Game> prepare;
  private final Packet in = new Packet();
  private final Packet out = new Packet();
  private final Inflow inflow = new Inflow();
  private final long bornNanos;

  private State state = State.CONNECTING;
  private String reason = "the server did not answer";
  private Link link;
  private @Nullable Mirror mirror;
  private int player = SPECTATOR;
  private long nowNanos;
  private long redialNanos = Long.MAX_VALUE;

  /**
   * Takes over a guest's end of a transport, and dials. What {@code prepare} throws is the reason
   * to leave.
   */
  public Connection(
      Transport transport,
      LongSupplier nanoTime,
      Hello hello,
      Function<Fingerprint, Game> prepare) {
    this.transport = transport;
    this.clock = nanoTime;
    this.hello = hello;
    this.prepare = prepare;
    bornNanos = nanoTime.getAsLong();
    link = new Link(transport, Transport.HOST, 0);
    transport.connect();
  }

  /** Takes in what has arrived, and sends a pulse if none has gone for a while. */
  public void poll() {
    readClock();
    try {
      for (int i = 0; i < ARRIVALS_PER_POLL && state != State.CLOSED; i++) {
        Transport.Arrival arrival = in.receive(transport);
        if (arrival == Transport.Arrival.NOTHING) {
          break;
        }
        if (transport.sender() == Transport.HOST) {
          receive(arrival);
        }
      }
    } catch (Malformed malformed) {
      refuse(malformed);
    }
    if (state == State.CONNECTING && nowNanos > hello.patienceNanos()) {
      end(reason);
    } else if (state == State.CONNECTING && nowNanos >= redialNanos) {
      redialNanos = Long.MAX_VALUE;
      transport.connect();
    } else if (state == State.PLAYING && link.silenceNanos(nowNanos) > hello.timeoutNanos()) {
      end("the server has been silent for " + link.silenceNanos(nowNanos) / 1_000_000 + " ms");
    } else if (state == State.PLAYING && link.hasOverflowed()) {
      leave("the client's orders are more than the link carries");
    } else if (state == State.PLAYING && link.isPulseDue(Protocol.PULSE_NANOS, nowNanos)) {
      beginPulse();
      sendPulse();
    }
  }

  private void readClock() {
    nowNanos = Math.max(nowNanos, clock.getAsLong() - bornNanos);
  }

  private void receive(Transport.Arrival arrival) {
    switch (arrival) {
      case CONNECTED -> {
        if (state == State.PLAYING) {
          end("the connection was replaced");
          return;
        }
        link = new Link(transport, Transport.HOST, nowNanos);
        link.send(
            out.begin(PacketKind.HELLO)
                .put(Protocol.VERSION)
                .put(hello.token())
                .put(hello.name())
                .put(hello.player() - SPECTATOR));
      }
      case DISCONNECTED -> {
        reason = Protocol.printable(in.rest());
        redialNanos = nowNanos + REDIAL_NANOS;
        if (state == State.PLAYING) {
          end(reason);
        }
      }
      case DATAGRAM -> {
        link.admit(in, false, nowNanos);
        if (state == State.PLAYING
            && in.kind() == PacketKind.PULSE
            && link.readPulse(in, nowNanos)
            && in.hasMore()) {
          long first = in.number(0, 1L << 62);
          int length = in.upTo(Protocol.PULSE_BYTES);
          inflow.add(first, in.array(), in.skip(length), length);
        }
      }
      case MESSAGE -> {
        link.admit(in, true, nowNanos);
        readMessage(in.kind());
      }
      case NOTHING -> {}
    }
  }

  private void readMessage(PacketKind kind) {
    if (kind == PacketKind.DISMISS) {
      end(Protocol.readDismissal(in));
    } else if (kind == PacketKind.WELCOME && state == State.CONNECTING) {
      readWelcome();
    } else if (kind == PacketKind.PIECE && state == State.PLAYING) {
      int length = in.upTo(Protocol.PIECE_BYTES);
      inflow.addMessage(in.array(), in.skip(length), length);
    } else {
      throw new Malformed(kind + " out of turn");
    }
  }

  private void readWelcome() {
    int seat = in.upTo(NetworkId.MAX_PLAYERS) - 1;
    long digest = in.getLong();
    byte[] bytes = in.bytes(Protocol.FINGERPRINT_BYTES);
    in.end();
    Fingerprint theirs;
    try {
      theirs = Fingerprint.parse(bytes);
    } catch (RuntimeException unreadable) {
      throw new Malformed("a fingerprint is unreadable");
    }
    if (seat >= theirs.players()) {
      throw new Malformed("a seat is beyond the players");
    }
    player = seat < 0 ? SPECTATOR : seat;
    Game game;
    try {
      game = prepare.apply(theirs);
    } catch (RuntimeException failure) {
      leave(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
      return;
    }
    List<String> differences = new ArrayList<>(theirs.changesIn(game.ours()));
    if (differences.isEmpty() && digest != game.plan().digest()) {
      differences.add("the replication differs: use the same kinds, groups and events");
    }
    if (!differences.isEmpty()) {
      leave(
          "the client's game is not the server's. From server to client, "
              + Protocol.printable(String.join("; ", differences)));
      return;
    }
    mirror = new Mirror(game.plan());
    state = State.PLAYING;
    // Building the game may have taken a while, and that was no silence of the server's.
    readClock();
    link.admit(in, true, nowNanos);
    link.send(out.begin(PacketKind.ACCEPT).putLong(digest));
  }

  /** Decodes one more frame into the {@link #mirror}, if one has come. */
  public boolean nextFrame() {
    try {
      ByteBuffer frame = mirror == null ? null : inflow.take();
      if (frame != null) {
        mirror().read(frame);
      }
      return frame != null;
    } catch (Malformed malformed) {
      refuse(malformed);
      return false;
    }
  }

  /**
   * Takes the next frame without decoding it, for a tool that only makes load. Its bytes are
   * reused.
   */
  public @Nullable ByteBuffer nextRawFrame() {
    return inflow.take();
  }

  /** Begins a datagram, to which the caller adds up to {@link Protocol#PULSE_BYTES} of input. */
  public Packet beginPulse() {
    readClock();
    return link.beginPulse(out, nowNanos).put(inflow.consumed()).put(link.loss() > Protocol.LOSSY);
  }

  public void sendPulse() {
    if (state == State.PLAYING) {
      link.sendPulse(out);
    }
  }

  /** Begins a reliable message of input. */
  public Packet beginCommands() {
    return out.begin(PacketKind.COMMANDS);
  }

  public void sendCommands() {
    if (state == State.PLAYING) {
      link.send(out);
    }
  }

  public State state() {
    return state;
  }

  /** Why the connection has closed. */
  public String reason() {
    return reason;
  }

  /** The seat that the server gave, or {@link #SPECTATOR}. */
  public int player() {
    return player;
  }

  public Link link() {
    return link;
  }

  /** What the client holds, once it has been let in. */
  public Mirror mirror() {
    return Objects.requireNonNull(mirror, "The server has not let this client in.");
  }

  private void refuse(Malformed malformed) {
    inflow.discard();
    leave("the server broke the protocol: " + malformed.getMessage());
  }

  /** Ends the connection, and tells the server why. */
  public void leave(String why) {
    if (state != State.CLOSED) {
      link.send(Protocol.dismissal(out, why));
      end(why);
    }
  }

  private void end(String why) {
    reason = why;
    state = State.CLOSED;
    transport.close();
  }

  @Override
  public void close() {
    leave("the client has left");
  }
}
