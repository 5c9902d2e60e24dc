package dev.gatun.host.soak;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * Whether one figure of the footprint grew. The first quarter of a run is left for warming up. It
 * compares lowest values: garbage and the compiler's scratch only add to a sample, while a leak
 * lifts the floor.
 *
 * @param early the lowest in the second quarter
 * @param late the lowest in the last
 * @param allowed the growth that still counts as flat
 */
record Trend(long early, long late, long allowed) {
  /** With fewer, a quarter may hold no quiet sample. */
  static final int MIN_SAMPLES = 16;

  /** Empty if the run was too short, or the figure is unknown here. */
  static Optional<Trend> of(
      List<ResourceUse> samples, ToLongFunction<ResourceUse> figure, long allowed) {
    int count = samples.size();
    if (count < MIN_SAMPLES || figure.applyAsLong(samples.getFirst()) == ResourceUse.UNKNOWN) {
      return Optional.empty();
    }
    return Optional.of(
        new Trend(
            lowest(samples.subList(count / 4, count / 2), figure),
            lowest(samples.subList(count - count / 4, count), figure),
            allowed));
  }

  private static long lowest(List<ResourceUse> samples, ToLongFunction<ResourceUse> figure) {
    return samples.stream().mapToLong(figure).min().orElseThrow();
  }

  boolean isFlat() {
    return late - early <= allowed;
  }
}
