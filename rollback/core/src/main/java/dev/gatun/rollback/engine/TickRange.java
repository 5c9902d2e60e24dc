package dev.gatun.rollback.engine;

/** The error for a tick outside the history. */
public final class TickRange {
  private TickRange() {}

  public static void require(String action, long tick, long oldest, long newest, int historyTicks) {
    if (tick < oldest || tick > newest) {
      String remedy =
          tick < 0
              ? "Ticks start at 0."
              : tick < oldest ? "Raise historyTicks (now " + historyTicks + ")." : "Run it first.";
      throw new IllegalArgumentException(
          "Cannot "
              + action
              + " tick "
              + tick
              + ": history holds ticks "
              + oldest
              + " to "
              + newest
              + ". "
              + remedy);
    }
  }
}
