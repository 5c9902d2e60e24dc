package dev.gatun.match;

import dev.gatun.ecs.Entity;
import dev.gatun.match.wire.Link;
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
final class Recovery {
  static final int MAX_CHECKPOINT_BYTES = 1 << 30;

  private final GuestRole guest;
  private final Post post;
  private final Link link;
  private final Match match;
  private final int round;

  /** Grows as pieces come, so that announcing a size costs the guest nothing. */
  private @Nullable ByteArrayOutputStream pieces;

  private int expectedBytes;
  private long expectedTick;
  private long desyncTick = Hashes.NONE;
  private @Nullable Snapshot own;

  /** The host's side of a desync, until this peer has confirmed that state too. */
  private @Nullable Snapshot early;

  private int repairs;

  Recovery(GuestRole guest, Link link, Match match, int round) {
    this.guest = guest;
    this.link = link;
    this.match = match;
    this.round = round;
    post = guest.post;
  }

  /** Asks for a repair if a hash is not the host's, and returns whether one is outstanding. */
  boolean checkHashes() {
    if (desyncTick == Hashes.NONE && (desyncTick = match.hashes.firstMismatch()) != Hashes.NONE) {
      expectedTick = Math.max(desyncTick, match.history().oldestTick());
      link.send(post.out.begin(PacketKind.DESYNC).put(round).put(expectedTick));
    }
    if (desyncTick == Hashes.NONE) {
      return false;
    }
    keepOwn(expectedTick);
    try {
      repairIfDue();
    } catch (Malformed malformed) {
      post.refuse(Refusal.MALFORMED);
      post.fail("the host broke the protocol: " + malformed.getMessage());
    }
    return true;
  }

  private void repairIfDue() {
    Snapshot hosts = early;
    if (hosts != null && match.confirmedTick() >= hosts.tick()) {
      early = null;
      repair(hosts);
    }
  }

  private void keepOwn(long tick) {
    if (own == null || own.tick() != tick) {
      boolean retained = tick >= match.history().oldestTick() && tick <= match.confirmedTick();
      own = retained ? Snapshot.of(match.app, tick) : null;
    }
  }

  void expect(long tick, int bytes) {
    pieces = new ByteArrayOutputStream();
    expectedTick = tick;
    expectedBytes = bytes;
  }

  void expectRepair(long tick, int bytes) {
    if (desyncTick == Hashes.NONE
        || pieces != null
        || early != null
        || ++repairs > HostRound.MAX_REPAIRS) {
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
    byte[] piece = post.in.bytes(Upload.PIECE_BYTES);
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
    if (desyncTick == Hashes.NONE) {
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
    link.send(
        post.out.begin(PacketKind.REPORT).put(round).put(desyncTick).put(Texts.reason(difference)));
    List<Path> dumps = List.of();
    try {
      dumps = dump(hosts);
    } catch (IOException | UncheckedIOException unwritable) {
      difference += " (no dump was written: " + unwritable + ")";
    }
    post.tell(
        new SessionEvent.Desynced(
            Objects.requireNonNull(guest.self), desyncTick, difference, dumps));
    desyncTick = Hashes.NONE;
    own = null;
    if (!post.choices.resumesAfterDesync()) {
      guest.lose(false, "this peer diverged from the host: " + difference);
    } else if (hosts.tick() < match.ledger.agreedStart()
        || hosts.tick() > match.ledger.agreedEnd()) {
      guest.lose(true, "the commands since the host's checkpoint are not here");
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
        .map(Recovery::describe)
        .orElse("the hashes differed, but state " + hosts.tick() + " is the same again");
  }

  private static String describe(Difference found) {
    return "in state "
        + found.tick()
        + ", "
        + found.subject()
        + (found.field().isEmpty() ? "" : "." + found.field())
        + (found.entity() == Entity.NONE ? "" : " of entity " + Entity.toString(found.entity()))
        + " is "
        + found.first()
        + " at the guest and "
        + found.second()
        + " at the host";
  }

  private List<Path> dump(Snapshot hosts) throws IOException {
    Path folder = post.choices.dumpFolder();
    if (folder == null || own == null) {
      return List.of();
    }
    String stem = "desync-" + hosts.tick() + "-peer" + Objects.requireNonNull(guest.self).peer();
    return DesyncDumps.write(folder, stem, own, hosts);
  }
}
