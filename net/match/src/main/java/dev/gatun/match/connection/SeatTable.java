package dev.gatun.match.connection;

import dev.gatun.match.CloseCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which of a game's seats are taken. */
public final class SeatTable {
  private final BitSet taken = new BitSet();

  /**
   * The seats that somebody has had. Newcomers get the others first, in case their owners return.
   */
  private final BitSet used = new BitSet();

  /** The number of seats, which a rematch may change. */
  public int count;

  /** Takes all the wanted seats and returns them, or takes none and throws a {@link Rejection}. */
  public List<Integer> take(List<Integer> wanted, boolean mayRetry) {
    BitSet busy = (BitSet) taken.clone();
    List<Integer> given = new ArrayList<>();
    for (int player : wanted) {
      if (player >= count) {
        throw new Rejection(
            CloseCode.FULL, false, "there is no player " + player + " among " + count);
      }
      int seat = player == ConnectionOptions.ANY_PLAYER ? anyFree(busy) : player;
      if (seat >= count || busy.get(seat)) {
        String reason =
            seat >= count ? "all " + count + " seats are taken" : "player " + seat + " is taken";
        throw new Rejection(CloseCode.FULL, mayRetry, reason);
      }
      busy.set(seat);
      given.add(seat);
    }
    taken.or(busy);
    return given;
  }

  private int anyFree(BitSet busy) {
    BitSet avoided = (BitSet) used.clone();
    avoided.or(busy);
    return avoided.nextClearBit(0) < count ? avoided.nextClearBit(0) : busy.nextClearBit(0);
  }

  public void release(int player, boolean mayReturn) {
    taken.clear(player);
    used.set(player, mayReturn || used.get(player));
  }
}
