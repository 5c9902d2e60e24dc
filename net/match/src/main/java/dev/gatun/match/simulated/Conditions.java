package dev.gatun.match.simulated;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.rollback.inprocess.LinkModel;
import java.time.Duration;

/**
 * How a simulated link behaves. Start from {@link #PERFECT}. Immutable.
 *
 * @param roundTrip the mean time there and back
 * @param jitter the most by which a one-way trip is longer or shorter than the mean
 * @param loss the share of packets that is lost, below 1. A lost message comes a round trip later
 * @param duplication the share of datagrams that arrives twice
 * @param reordering the share of datagrams that is held back, by up to half a round trip and 20 ms
 * @param bytesPerSecond the most that a peer can send
 */
public record Conditions(
    Duration roundTrip,
    Duration jitter,
    double loss,
    double duplication,
    double reordering,
    long bytesPerSecond) {
  /** No delay, no fault and no cap. */
  public static final Conditions PERFECT =
      new Conditions(Duration.ZERO, Duration.ZERO, 0, 0, 0, Long.MAX_VALUE);

  /** Checks that times are from 0 to a minute, shares from 0 to 1, and the cap is positive. */
  public Conditions {
    Ranges.require("roundTrip", roundTrip, Duration.ZERO, Duration.ofMinutes(1));
    Ranges.require("jitter", jitter, Duration.ZERO, Duration.ofMinutes(1));
    if (!(loss >= 0 && loss < 1)) {
      throw new IllegalArgumentException(
          "loss is a fraction from 0 to below 1, such as 0.05 for 5%, and not " + loss + ".");
    }
    Ranges.require("duplication", duplication, 0, 1);
    Ranges.require("reordering", reordering, 0, 1);
    Ranges.atLeast("bytesPerSecond", bytesPerSecond, 1);
  }

  /** The same with another round trip and jitter. */
  public Conditions withLatency(Duration roundTrip, Duration jitter) {
    return new Conditions(roundTrip, jitter, loss, duplication, reordering, bytesPerSecond);
  }

  /** The same with another share of lost packets. */
  public Conditions withLoss(double loss) {
    return new Conditions(roundTrip, jitter, loss, duplication, reordering, bytesPerSecond);
  }

  /** The same with other shares of doubled and held-back datagrams. */
  public Conditions withDisorder(double duplication, double reordering) {
    return new Conditions(roundTrip, jitter, loss, duplication, reordering, bytesPerSecond);
  }

  /** The same with another cap. */
  public Conditions withBandwidth(long bytesPerSecond) {
    return new Conditions(roundTrip, jitter, loss, duplication, reordering, bytesPerSecond);
  }

  LinkModel model() {
    return new LinkModel(
        roundTrip.toNanos(), jitter.toNanos(), loss, duplication, reordering, bytesPerSecond);
  }
}
