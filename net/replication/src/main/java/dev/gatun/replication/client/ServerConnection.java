package dev.gatun.replication.client;

import dev.gatun.match.CloseCode;
import dev.gatun.match.Member;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.connection.GuestConnection;
import dev.gatun.match.connection.Handshake;
import dev.gatun.match.connection.HostKind;
import dev.gatun.match.connection.Link;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A client's side of its connection: the check of the game, the snapshots that arrive, and the
 * pulses that acknowledge them. A malformed snapshot ends it, since later snapshots build on every
 * earlier one.
 */
public final class ServerConnection implements GuestConnection.Listener, AutoCloseable {
  /** What the client made of the server's fingerprint. */
  public record LocalGame(Fingerprint fingerprint, Plan plan) {}

  public final GuestConnection network;

  private final Function<Fingerprint, LocalGame> prepare;
  private final SnapshotStream snapshots = new SnapshotStream();
  private @Nullable Mirror mirror;
  private int player = Protocol.SPECTATOR;

  /**
   * Takes over a guest's end of a transport, and dials. What {@code prepare} throws is the reason
   * to leave.
   */
  public ServerConnection(
      Transport transport,
      LongSupplier nanoTime,
      ConnectionOptions options,
      Function<Fingerprint, LocalGame> prepare) {
    this.prepare = prepare;
    network = new GuestConnection(HostKind.REPLICATION, options, transport, nanoTime, this);
  }

  /** Takes in what has arrived, and sends a pulse if none has gone for a while. */
  public void poll() {
    network.receive();
    if (isInPlay() && network.link().isPulseDue(Protocol.PULSE_NANOS, network.now)) {
      beginPulse();
      sendPulse();
    }
  }

  /** Whether both ends have agreed on the game, and the connection is still open. */
  @Override
  public boolean isInPlay() {
    return mirror != null && !network.isClosed();
  }

  @Override
  public void welcomed(Member self) {
    player = self.players().isEmpty() ? Protocol.SPECTATOR : self.players().getFirst();
  }

  @Override
  public void read(PacketKind kind) {
    Packet in = network.in;
    if (kind == PacketKind.OFFER && mirror == null) {
      accept(in.getLong(), Handshake.readFingerprint(in));
    } else if (kind == PacketKind.PIECE && mirror != null) {
      int length = in.upTo(Protocol.PIECE_BYTES);
      snapshots.addMessage(in.array(), in.skip(length), length);
    } else if (kind != PacketKind.PULSE) {
      throw new Malformed(kind + " out of turn");
    } else if (in.hasMore()) {
      long first = in.number(0, 1L << 62);
      int length = in.upTo(Protocol.PULSE_BYTES);
      snapshots.add(first, in.array(), in.skip(length), length);
    }
  }

  private void accept(long digest, Fingerprint atServer) {
    if (player >= atServer.players()) {
      throw new Malformed("a seat is beyond the players");
    }
    LocalGame game;
    try {
      game = prepare.apply(atServer);
      Handshake.requireSameGame(
          HostKind.REPLICATION, atServer, game.fingerprint(), game.plan().differenceFrom(digest));
    } catch (RuntimeException failure) {
      network.close(
          CloseCode.OTHER_GAME,
          Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
      return;
    }
    mirror = new Mirror(game.plan());
    // Building the game may have taken a while, and that was no silence of the server's.
    network.link().admit(network.in, true, network.readClock());
    network.link().send(network.out.begin(PacketKind.ACCEPT).putLong(digest));
  }

  /** Decodes one more snapshot into the {@link #mirror}, if one has come. */
  public boolean nextSnapshot() {
    try {
      ByteBuffer snapshot = mirror == null ? null : snapshots.take();
      if (snapshot != null) {
        mirror().read(snapshot);
      }
      return snapshot != null;
    } catch (Malformed malformed) {
      snapshots.discard();
      network.fail(malformed);
      return false;
    }
  }

  /**
   * Takes the next snapshot without decoding it, for a tool that only makes load. Its bytes are
   * reused.
   */
  public @Nullable ByteBuffer nextRawSnapshot() {
    return snapshots.take();
  }

  /** Begins a datagram, to which the caller adds up to {@link Protocol#PULSE_BYTES} of input. */
  public Packet beginPulse() {
    Link link = network.link();
    return link.beginPulse(network.datagram, network.readClock())
        .put(snapshots.consumed())
        .put(link.loss() > Protocol.LOSSY);
  }

  public void sendPulse() {
    if (isInPlay()) {
      network.link().sendPulse(network.datagram);
    }
  }

  /** Begins a reliable message of input. */
  public Packet beginCommands() {
    return network.out.begin(PacketKind.COMMANDS);
  }

  public void sendCommands() {
    if (isInPlay()) {
      network.link().send(network.out);
    }
  }

  /** The seat that the server gave, or {@link Protocol#SPECTATOR}. */
  public int player() {
    return player;
  }

  /** What the client holds, once it has been let in. */
  public Mirror mirror() {
    return Objects.requireNonNull(mirror, "The server has not let this client in.");
  }

  @Override
  public void close() {
    network.close(CloseCode.LEFT, "the client has left");
  }
}
