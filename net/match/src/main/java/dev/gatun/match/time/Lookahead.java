package dev.gatun.match.time;

import dev.gatun.match.Mode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A peer's input delay and prediction limit, in ticks. Between them they must cover the time that
 * commands travel, so one that the game has not chosen follows the link.
 */
public final class Lookahead {
  public static final Duration MAX_INPUT_DELAY = Duration.ofSeconds(1);
  public static final Duration USUAL_PREDICTION_LIMIT = Duration.ofMillis(500);

  /** By how much a limit that follows the link exceeds the trip, against loss and hitches. */
  private static final Duration SPARE_PREDICTION = Duration.ofMillis(250);

  private final Mode mode;
  private final int ticksPerSecond;
  private final int mostPredicted;
  private final int usualDelay;
  private final boolean limitIsChosen;
  private boolean delayIsChosen;
  private int inputDelay;
  private int predictionLimit;

  /**
   * @param mostPredicted the unconfirmed ticks that the history holds, or 0 if this peer never
   *     guesses
   */
  public Lookahead(Mode mode, int ticksPerSecond, int mostPredicted, @Nullable Duration limit) {
    this.mode = mode;
    this.ticksPerSecond = ticksPerSecond;
    this.mostPredicted = mostPredicted;
    limitIsChosen = limit != null;
    setLimit(ticksIn(limit == null ? USUAL_PREDICTION_LIMIT : limit));
    long usualMillis =
        switch (mode) {
          case LOCKSTEP -> 200;
          case ROLLBACK -> 33;
          case SERVER -> 0;
        };
    usualDelay = (int) Math.round(ticksIn(Duration.ofMillis(usualMillis)));
    inputDelay = usualDelay;
  }

  private double ticksIn(Duration time) {
    return time.toNanos() / 1e9 * ticksPerSecond;
  }

  private void setLimit(double ticks) {
    // A limit that was meant as whole ticks is not raised by its rounding to nanoseconds.
    predictionLimit = (int) Math.min(mostPredicted, Math.ceil(ticks - 1e-3));
  }

  public void chooseInputDelay(Duration delay) {
    delayIsChosen = true;
    inputDelay = (int) Math.round(ticksIn(delay));
  }

  /**
   * Follows the link.
   *
   * @param trip the ticks that pass before this peer has the commands that it must guess or await
   * @param margin by how many ticks that varies
   */
  public void fit(double trip, double margin) {
    if (!limitIsChosen) {
      setLimit(
          Math.max(ticksIn(USUAL_PREDICTION_LIMIT), trip + margin + ticksIn(SPARE_PREDICTION)));
    }
    // Players of peer rollback time their moves by the delay, so there it never changes by itself.
    if (!delayIsChosen && mode != Mode.ROLLBACK) {
      double needed = trip + (mode == Mode.SERVER ? 2 : 1) * margin - predictionLimit;
      int wanted = (int) Math.ceil(Math.clamp(needed, usualDelay, ticksIn(MAX_INPUT_DELAY)));
      if (wanted > inputDelay || needed < inputDelay - 2 * margin) {
        inputDelay = wanted;
      }
    }
  }

  public int inputDelay() {
    return inputDelay;
  }

  /** How far this peer runs past the commands that it has. */
  public int predictionLimit() {
    return predictionLimit;
  }

  /** How far it runs past those that are agreed, which come later: its own must come back. */
  public int mostPredicted() {
    return mostPredicted;
  }
}
