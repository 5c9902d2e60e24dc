package dev.gatun.replication.prediction;

import java.time.Duration;
import java.util.Arrays;

/**
 * A client's two clocks. One runs just far enough ahead of the server for inputs to be in time, and
 * the other far enough behind the snapshots to have one on each side. Times are in ticks.
 *
 * <p>Each measurement says what offset from local time would have been right, and not by how much
 * the present one is wrong. So one that is a round trip old is still true, and nothing overshoots.
 */
final class ClientClock {
  /** The share by which a clock runs fast or slow to mend a small error, which nobody notices. */
  private static final double SLEW = 0.05;

  private static final double FAST_SLEW = 0.5;
  private static final Duration SMALL_ERROR = Duration.ofMillis(60);
  private static final Duration MARGIN = Duration.ofMillis(10);

  /** For this long after a silence, the snapshots show whether the server has lost time. */
  private static final Duration RECOVERY = Duration.ofMillis(250);

  private final boolean sendsInputs;
  private final double recoveryTicks;
  private final double marginTicks;
  private final double smallErrorTicks;
  private final double delayTicks;
  private final int windowTicks;
  private final RecentPeak neededOffset;
  private final RecentPeak earliestSnapshot;

  /** Negated, so that the latest is the peak. */
  private final RecentPeak latestSnapshot;

  /** The local time at which each recent input was due, and its tick. */
  private final double[] dueTimes;

  private final long[] dueTicks;
  private double now;
  private double before;
  private double offset = Double.NaN;
  private double remoteTick = Double.NEGATIVE_INFINITY;

  /** Whether the clock runs at half speed, so that each of its ticks lasts for two. */
  private boolean isFallingBack;

  // The newest snapshot, and when it came.
  private long newestTick = -1;
  private double newestTime;

  // While snapshots come again after a silence: until when, and the offset of the earliest.
  private double recoveryEnd = Double.NaN;
  private double recoveredOffset;

  ClientClock(ClientGame game, boolean sendsInputs) {
    this.sendsInputs = sendsInputs;
    int rate = game.settings().ticksPerSecond();
    marginTicks = Math.max(1, game.ticks(MARGIN));
    smallErrorTicks = Math.max(2, game.ticks(SMALL_ERROR));
    delayTicks = game.ticks(game.prediction().delay());
    windowTicks = game.windowTicks();
    recoveryTicks = Math.max(2, game.ticks(RECOVERY));
    neededOffset = new RecentPeak(rate);
    earliestSnapshot = new RecentPeak(rate);
    latestSnapshot = new RecentPeak(rate);
    dueTimes = new double[8 * windowTicks];
    dueTicks = new long[dueTimes.length];
    Arrays.fill(dueTicks, -1);
  }

  /** Whether the server has said how far ahead is enough. */
  boolean isInStep() {
    return !sendsInputs || neededOffset.isKnown();
  }

  /** Moves on to a local time, by which the snapshots up to that state have come. */
  void advance(double localTime, long snapshotTick) {
    boolean isFirst = Double.isNaN(offset);
    before = isFirst ? localTime : now;
    now = Math.max(before, localTime);
    if (isFirst) {
      offset = (double) snapshotTick - now;
      newestTick = snapshotTick;
      newestTime = now;
    }
    if (isFirst || snapshotTick > newestTick) {
      measure(snapshotTick);
    }
    if (isInStep()) {
      double wanted = sendsInputs ? neededOffset.value() + marginTicks : earliestSnapshot.value();
      isFallingBack = wanted - offset < -smallErrorTicks;
      offset += correction(wanted - offset, now - before);
    }
  }

  /** Only arrivals are measured, so that a silence of any length counts as one hiccup. */
  private void measure(long snapshotTick) {
    double arrivalOffset = (double) snapshotTick - now;
    double waitedOffset = Math.min(arrivalOffset, (double) newestTick - before);
    boolean endsSilence = before - newestTime > 2 * smallErrorTicks;
    boolean isRecovering = !Double.isNaN(recoveryEnd);
    newestTick = snapshotTick;
    newestTime = now;
    if (endsSilence) {
      recoveryEnd = now + recoveryTicks;
      recoveredOffset = arrivalOffset;
    } else if (isRecovering) {
      recover(arrivalOffset);
      return;
    }
    earliestSnapshot.add(now, arrivalOffset);
    // No delay could have hidden a longer wait.
    if (earliestSnapshot.value() - waitedOffset <= windowTicks || !latestSnapshot.isKnown()) {
      latestSnapshot.add(now, -waitedOffset);
    }
  }

  /**
   * After an outage the snapshots are soon as early as before. After a server has stalled and
   * dropped ticks they never are, and all that was measured is out by as much.
   */
  private void recover(double arrivalOffset) {
    recoveredOffset = Math.max(recoveredOffset, arrivalOffset);
    if (now < recoveryEnd) {
      return;
    }
    recoveryEnd = Double.NaN;
    double lostTicks = earliestSnapshot.value() - recoveredOffset;
    if (lostTicks > marginTicks) {
      earliestSnapshot.shift(-lostTicks);
      latestSnapshot.shift(lostTicks);
      neededOffset.shift(-lostTicks);
    }
  }

  /** Being late costs inputs, so that is mended at once. Time never runs backward. */
  private double correction(double error, double elapsed) {
    if (error > smallErrorTicks) {
      return error;
    }
    double slew = error < -smallErrorTicks ? FAST_SLEW : SLEW;
    return Math.clamp(error, -slew * elapsed, slew * elapsed);
  }

  /** At the start nothing has been shown, so the clock may jump. */
  void start() {
    if (sendsInputs) {
      offset = Math.max(offset, neededOffset.value() + marginTicks);
    }
  }

  /** The state that the client should be at, and the way to the next. */
  double time() {
    return now + offset;
  }

  /** Keeps the clock from passing a state, while the server is silent. */
  void holdAt(long state) {
    offset = Math.min(offset, Math.nextDown((double) state + 1) - now);
  }

  /** Notes that the input of a tick is about to be sent. */
  void due(long tick) {
    dueTicks[slot(tick)] = tick;
    dueTimes[slot(tick)] = Math.max(before, (double) tick + 1 - offset);
  }

  /** The server says that the input of {@code tick} was there when it began {@code serverTick}. */
  void arrived(long tick, long serverTick) {
    if (tick < 0 || dueTicks[slot(tick)] != tick) {
      return;
    }
    double needed = (double) serverTick + 1 - dueTimes[slot(tick)];
    // Just after the start, one long outage would be taken for the usual.
    if (!neededOffset.isKnown()
        || neededOffset.isSettled()
        || needed - earliestSnapshot.value() <= windowTicks) {
      neededOffset.add(now, needed);
    }
  }

  /** The moment of the remote entities in a state of the picture. Ask once for each, in order. */
  double remoteTick(long state, long snapshotTick) {
    // A budget spaces snapshots by whole ticks, so a long wait is now and then one tick longer.
    boolean waitsLong = earliestSnapshot.value() + latestSnapshot.value() > 2 * smallErrorTicks;
    double latest = -latestSnapshot.value() - (waitsLong ? 1 : 0);
    double behind = Math.min(earliestSnapshot.value() - delayTicks, latest);
    double wanted = (double) state - offset + behind;
    double pace = isFallingBack ? 1 / (1 - FAST_SLEW) : 1;
    double next = remoteTick + pace;
    double error = wanted - next;
    next = error > smallErrorTicks ? wanted : next + correction(error, pace);
    remoteTick = Math.clamp(next, (double) (snapshotTick - windowTicks), (double) snapshotTick);
    return remoteTick;
  }

  private int slot(long tick) {
    return (int) (tick % dueTicks.length);
  }
}
