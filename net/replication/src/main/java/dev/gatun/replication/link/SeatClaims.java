package dev.gatun.replication.link;

import dev.gatun.replication.server.Viewer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * From which state on each seat's entities are its present holder's. What the seat has owned for
 * longer is an earlier player's, and so are its secrets.
 */
public final class SeatClaims {
  private final String[] holders;
  private final long[] firstStates;
  private final long[] vacantStates;

  /** For each seat, the network ids that were withheld when its holder last came in. */
  private final Map<Integer, Set<Long>> withheld = new HashMap<>();

  /** For a server that begins at {@code state}, which everyone before has left. */
  public SeatClaims(int players, long state) {
    holders = new String[players];
    firstStates = new long[players];
    vacantStates = new long[players];
    Arrays.fill(holders, "");
    Arrays.fill(vacantStates, state + 1);
  }

  void restore(int player, String holder, long firstState, Set<Long> withheldIds) {
    holders[player] = holder;
    withheld.put(player, withheldIds);
    firstStates[player] = firstState;
  }

  /** Says that a seat's holder has gone, and that the game hears of it in this tick. */
  public void vacate(int player, long tick) {
    vacantStates[player] = tick + 1;
  }

  /**
   * Lets a holder in, and returns how many entities are withheld from it. The seat's first has all
   * that set-up gave it.
   */
  public int admit(Viewer viewer, String holder) {
    int player = viewer.player;
    if (!holders[player].isEmpty() && !holders[player].equals(holder)) {
      firstStates[player] = vacantStates[player];
      withheld.remove(player);
    }
    holders[player] = holder;
    withheld.put(player, viewer.withholdBefore(firstStates[player], withheld.get(player)));
    return withheld(player).size();
  }

  long firstState(int player) {
    return firstStates[player];
  }

  Set<Long> withheld(int player) {
    return withheld.getOrDefault(player, Set.of());
  }
}
