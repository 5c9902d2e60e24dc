package dev.gatun.replication.link;

import java.util.Arrays;

/**
 * From which state on each seat's entities are its present holder's. What the seat has owned for
 * longer is an earlier player's, and so are its secrets.
 */
public final class SeatClaims {
  private final String[] holders;
  private final long[] firstStates;
  private final long[] vacantStates;

  /** For a server that begins at {@code state}, which everyone before has left. */
  public SeatClaims(int players, long state) {
    holders = new String[players];
    firstStates = new long[players];
    vacantStates = new long[players];
    Arrays.fill(holders, "");
    Arrays.fill(vacantStates, state + 1);
  }

  void restore(int player, String holder, long firstState) {
    holders[player] = holder;
    firstStates[player] = firstState;
  }

  /** Says that a seat's holder has gone, and that the game hears of it in this tick. */
  public void vacate(int player, long tick) {
    vacantStates[player] = tick + 1;
  }

  /** Lets a holder in. The seat's first has all that set-up gave it. */
  public void admit(int player, String holder) {
    if (!holders[player].isEmpty() && !holders[player].equals(holder)) {
      firstStates[player] = vacantStates[player];
    }
    holders[player] = holder;
  }

  public long firstState(int player) {
    return firstStates[player];
  }
}
