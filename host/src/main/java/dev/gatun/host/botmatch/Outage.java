package dev.gatun.host.botmatch;

import java.util.List;

/**
 * A time in which a player is not heard, in whatever unit its runner counts from the start.
 *
 * @param player the one who came for that seat, or {@link Tick#HOST} for a server that has none
 */
public record Outage(int player, long from, long to, Kind kind) {
  /** Why it is not heard. */
  public enum Kind {
    /** Its link is cut. */
    CUT,
    /** Its client vanishes without a word, and a new one comes afterwards. */
    CRASH,
    /** Its link is well, but one frame takes all that time. */
    HITCH
  }

  /** The time of a match that has not started. */
  public static final long BEFORE_START = -1;

  /** A player who stays away until then. */
  public static Outage lateJoin(int player, long to) {
    return new Outage(player, BEFORE_START, to, Kind.CUT);
  }

  static boolean isLate(int player, List<Outage> outages) {
    return outages.stream().anyMatch(out -> out.player == player && out.from == BEFORE_START);
  }

  /** Whether one of this kind is under way. It allocates nothing. */
  static boolean isUnderWay(Kind kind, List<Outage> outages, double time) {
    for (int i = 0; i < outages.size(); i++) {
      Outage outage = outages.get(i);
      if (outage.kind == kind && time >= outage.from && time < outage.to) {
        return true;
      }
    }
    return false;
  }
}
