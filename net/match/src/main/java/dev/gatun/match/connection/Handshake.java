package dev.gatun.match.connection;

import dev.gatun.ecs.NetworkId;
import dev.gatun.match.CloseCode;
import dev.gatun.match.Member;
import dev.gatun.replay.Fingerprint;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a handshake that both ends write or read. */
public final class Handshake {
  /** The largest description of a game that a message carries. */
  private static final int MAX_FINGERPRINT_BYTES = 60_000;

  private Handshake() {}

  public static Packet writeMember(Packet packet, Member member) {
    packet.put(member.peer()).put(member.name()).put(member.players().size());
    member.players().forEach(packet::put);
    return packet;
  }

  public static Member readMember(Packet packet) {
    int peer = packet.upTo(Transport.MAX_PEERS - 1);
    String name = PeerText.printable(packet.text(PeerText.NAME_BYTES));
    List<Integer> players = new ArrayList<>();
    for (int count = packet.upTo(ConnectionOptions.MAX_LOCAL_PLAYERS); count > 0; count--) {
      players.add(packet.upTo(NetworkId.MAX_PLAYERS - 1));
    }
    if (new HashSet<>(players).size() < players.size()) {
      throw new Malformed("a member names a player twice");
    }
    return new Member(peer, name, players);
  }

  /** The fingerprint of a game, which must fit in a message. */
  public static byte[] describe(App app) {
    byte[] bytes = Fingerprint.of(app).bytes();
    if (bytes.length > MAX_FINGERPRINT_BYTES) {
      throw new IllegalArgumentException(
          "The game's schema and assets take "
              + bytes.length
              + " bytes to describe, and a handshake carries "
              + MAX_FINGERPRINT_BYTES
              + ". Join some assets.");
    }
    return bytes;
  }

  /** Reads the fingerprint with which a packet ends. */
  public static Fingerprint readFingerprint(Packet packet) {
    byte[] bytes = packet.bytes(MAX_FINGERPRINT_BYTES);
    packet.end();
    try {
      return Fingerprint.parse(bytes);
    } catch (RuntimeException unreadable) {
      throw new Malformed("a fingerprint is unreadable");
    }
  }

  /**
   * Throws a {@link Rejection} that names all that differs between two games.
   *
   * @param otherwise a difference that fingerprints do not show, or null
   */
  public static void requireSameGame(
      HostKind kind, Fingerprint atHost, Fingerprint atGuest, @Nullable String otherwise) {
    List<String> changes;
    try {
      changes = atHost.changesIn(atGuest);
    } catch (RuntimeException unreadable) {
      throw new Malformed("a schema is unreadable");
    }
    String difference = changes.isEmpty() ? otherwise : String.join("; ", changes);
    if (difference != null) {
      String reason =
          "the %1$s's game differs from the %2$s's. From %2$s to %1$s, %3$s. Run one build of the game on both"
              .formatted(kind.guest, kind.host, PeerText.printable(difference));
      throw new Rejection(CloseCode.OTHER_GAME, false, reason);
    }
  }
}
