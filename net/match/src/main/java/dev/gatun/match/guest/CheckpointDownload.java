package dev.gatun.match.guest;

import dev.gatun.ecs.Entity;
import dev.gatun.match.CloseCode;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.connection.GuestConnection;
import dev.gatun.match.connection.Link;
import dev.gatun.match.connection.PeerText;
import dev.gatun.match.session.ConfirmedHashes;
import dev.gatun.match.session.MatchRound;
import dev.gatun.replay.Difference;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.PacketKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a guest gets the host's state: to come in late, and to learn what a desync was and go on. */
final class CheckpointDownload {
  static final int MAX_CHECKPOINT_BYTES = 1 << 30;

  private final GuestRole guest;
  private final GuestConnection network;
  private final Link link;
  private final MatchRound match;
  private final GuestRound round;

  /** Grows as pieces come, so that announcing a size costs the guest nothing. */
  private @Nullable ByteArrayOutputStream pieces;

  private int expectedBytes;
  private long expectedTick;
  private long desyncTick = ConfirmedHashes.NONE;
  private @Nullable Snapshot own;

  /** The host's side of a desync, until this peer has confirmed that state too. */
  private @Nullable Snapshot early;

  private int repairs;

  CheckpointDownload(GuestRole guest, Link link, GuestRound round) {
    this.guest = guest;
    this.link = link;
    this.round = round;
    match = round.match;
    network = guest.network;
  }

  /** Asks for a repair if a hash is not the host's, and returns whether one is outstanding. */
  boolean checkHashes() {
    if (desyncTick == ConfirmedHashes.NONE
        && (desyncTick = match.hashes.firstMismatch()) != ConfirmedHashes.NONE) {
      expectedTick = Math.max(desyncTick, match.app.history().oldestTick());
      link.send(round.message(PacketKind.DESYNC).put(expectedTick));
    }
    if (desyncTick == ConfirmedHashes.NONE) {
      return false;
    }
    keepOwn(expectedTick);
    try {
      repairIfDue();
    } catch (Malformed malformed) {
      network.fail(malformed);
    }
    return true;
  }

  private void repairIfDue() {
    Snapshot hosts = early;
    if (hosts != null && match.app.confirmedTick() >= hosts.tick()) {
      early = null;
      repair(hosts);
    }
  }

  private void keepOwn(long tick) {
    if (own == null || own.tick() != tick) {
      boolean retained =
          tick >= match.app.history().oldestTick() && tick <= match.app.confirmedTick();
      own = retained ? Snapshot.of(match.app, tick) : null;
    }
  }

  void expect(long tick, int bytes) {
    pieces = new ByteArrayOutputStream();
    expectedTick = tick;
    expectedBytes = bytes;
  }

  void expectRepair(long tick, int bytes) {
    if (desyncTick == ConfirmedHashes.NONE
        || pieces != null
        || early != null
        || ++repairs > MatchRound.MAX_REPAIRS) {
      throw new Malformed("a repair that was not asked for");
    }
    keepOwn(tick);
    expect(tick, bytes);
  }

  /**
   * Reads a PIECE, and returns whether it completed a checkpoint, which is loaded unless it is
   * early.
   */
  boolean readPiece() {
    byte[] piece = network.in.bytes(MatchRound.PIECE_BYTES);
    if (pieces == null || pieces.size() + piece.length > expectedBytes) {
      throw new Malformed("a piece of no checkpoint");
    }
    guest.pieceBytes += piece.length;
    pieces.writeBytes(piece);
    if (pieces.size() < expectedBytes) {
      return false;
    }
    Snapshot hosts = parse(pieces.toByteArray());
    pieces = null;
    if (desyncTick == ConfirmedHashes.NONE) {
      load(hosts);
    } else {
      early = hosts;
      repairIfDue();
    }
    return true;
  }

  private Snapshot parse(byte[] bytes) {
    Snapshot checkpoint;
    try {
      checkpoint = Snapshot.parse(bytes);
    } catch (RuntimeException unreadable) {
      throw new Malformed("its checkpoint is unreadable: " + unreadable.getMessage());
    }
    if (checkpoint.tick() != expectedTick) {
      throw new Malformed("its checkpoint is of another tick");
    }
    return checkpoint;
  }

  private void load(Snapshot checkpoint) {
    try {
      match.runner.load(checkpoint);
    } catch (RuntimeException unfit) {
      throw new Malformed("its checkpoint does not load: " + unfit.getMessage());
    }
    match.hashes.restart();
  }

  private void repair(Snapshot hosts) {
    keepOwn(hosts.tick());
    String difference = describe(hosts);
    link.send(round.message(PacketKind.REPORT).put(desyncTick).put(PeerText.shortened(difference)));
    List<Path> dumps = List.of();
    try {
      dumps = dump(hosts);
    } catch (IOException | UncheckedIOException unwritable) {
      difference += " (no dump was written: " + unwritable + ")";
    }
    guest.tell(
        new SessionEvent.Desynced(
            Objects.requireNonNull(guest.self()), desyncTick, difference, dumps));
    desyncTick = ConfirmedHashes.NONE;
    own = null;
    if (!guest.options.resumesAfterDesync) {
      network.hangUp(CloseCode.DESYNC, false, "this peer diverged from the host: " + difference);
    } else if (hosts.tick() < match.logs.agreedStart() || hosts.tick() > match.logs.agreedEnd()) {
      network.hangUp(
          CloseCode.TOO_SLOW, true, "the commands since the host's checkpoint are not here");
    } else {
      long present = match.tick();
      load(hosts);
      while (match.tick() < present && match.canRun()) {
        match.runner.step();
      }
    }
  }

  private String describe(Snapshot hosts) {
    if (own == null) {
      return "the hashes differ, and state " + hosts.tick() + " is no longer here to compare";
    }
    return Difference.between(own, hosts)
        .map(CheckpointDownload::describe)
        .orElse("the hashes differed, but state " + hosts.tick() + " is the same again");
  }

  private static String describe(Difference found) {
    String field = found.field().isEmpty() ? "" : "." + found.field();
    String entity =
        found.entity() == Entity.NONE ? "" : " of entity " + Entity.toString(found.entity());
    return "in state %s, %s is %s at the guest and %s at the host"
        .formatted(found.tick(), found.subject() + field + entity, found.first(), found.second());
  }

  private List<Path> dump(Snapshot hosts) throws IOException {
    Path folder = guest.options.dumpFolder;
    if (folder == null || own == null) {
      return List.of();
    }
    String stem = "desync-" + hosts.tick() + "-peer" + Objects.requireNonNull(guest.self()).peer();
    return DesyncDumps.write(folder, stem, own, hosts);
  }
}
