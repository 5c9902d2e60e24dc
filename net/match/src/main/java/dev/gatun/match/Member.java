package dev.gatun.match;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * One machine in a session. Immutable. Only the engine makes one, and a later release may add
 * components.
 *
 * @param peer its number on the transport, which is 0 for the host
 * @param name what it calls itself
 * @param players the players at that machine: none for a spectator or a dedicated host
 */
public record Member(int peer, String name, List<Integer> players) {
  /** Copies the list. */
  public Member {
    players = List.copyOf(players);
  }

  Packet write(Packet packet) {
    packet.put(peer).put(name).put(players.size());
    players.forEach(packet::put);
    return packet;
  }

  static Member read(Packet packet) {
    int peer = packet.upTo(Transport.MAX_PEERS - 1);
    String name = Texts.printable(packet.text(Texts.NAME_BYTES));
    List<Integer> players = new ArrayList<>();
    for (int count = packet.upTo(MatchSettings.MAX_PLAYERS); count > 0; count--) {
      players.add(packet.upTo(MatchSettings.MAX_PLAYERS - 1));
    }
    if (new HashSet<>(players).size() < players.size()) {
      throw new Malformed("a member names a player twice");
    }
    return new Member(peer, name, players);
  }

  @Override
  public String toString() {
    String who = name.isEmpty() ? "peer " + peer : name;
    return switch (players.size()) {
      case 0 -> who + (peer == Transport.HOST ? " (host)" : " (spectator)");
      case 1 -> who + " (player " + players.getFirst() + ")";
      default -> who + " (players " + players + ")";
    };
  }
}
