package dev.gatun.host.botmatch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A time in which a player's link is cut, in whatever unit its runner counts from the start.
 *
 * @param crashes whether the client vanishes without a word, and a new one comes afterwards
 */
public record Outage(int player, long from, long to, boolean crashes) {
  /** The time of a match that has not started. */
  public static final long BEFORE_START = -1;

  /** A player who stays away until then. */
  public static Outage lateJoin(int player, long to) {
    return new Outage(player, BEFORE_START, to, false);
  }

  /** The first of these that is under way, or null. It allocates nothing. */
  static @Nullable Outage covering(List<Outage> outages, double time) {
    for (int i = 0; i < outages.size(); i++) {
      if (time >= outages.get(i).from && time < outages.get(i).to) {
        return outages.get(i);
      }
    }
    return null;
  }
}
