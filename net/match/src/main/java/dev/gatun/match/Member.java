package dev.gatun.match;

import dev.gatun.rollback.Transport;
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
