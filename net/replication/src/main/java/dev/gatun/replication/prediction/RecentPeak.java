package dev.gatun.replication.prediction;

/**
 * The usual peak of a measurement: the second highest of its peaks in the last eight half seconds.
 * One hiccup does not move it, and a lasting rise does within a second.
 */
final class RecentPeak {
  private static final int SPANS = 8;

  private final double[] peaks = new double[SPANS];
  private final double spanTicks;
  private double spanEnd;
  private long spans;

  RecentPeak(int ticksPerSecond) {
    spanTicks = ticksPerSecond / 2.0;
  }

  void add(double now, double sample) {
    if (spans == 0 || now >= spanEnd) {
      spanEnd = now + spanTicks;
      peaks[(int) (spans++ % SPANS)] = sample;
    }
    int latest = (int) ((spans - 1) % SPANS);
    peaks[latest] = Math.max(peaks[latest], sample);
  }

  /** Moves all that has been measured. */
  void shift(double by) {
    for (int i = 0; i < SPANS; i++) {
      peaks[i] += by;
    }
  }

  boolean isKnown() {
    return spans > 0;
  }

  /** Whether it has enough to leave a hiccup out. */
  boolean isSettled() {
    return spans >= 3;
  }

  double value() {
    double highest = Double.NEGATIVE_INFINITY;
    double second = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < Math.min(spans, SPANS); i++) {
      second = Math.max(second, Math.min(highest, peaks[i]));
      highest = Math.max(highest, peaks[i]);
    }
    return isSettled() ? second : highest;
  }
}
