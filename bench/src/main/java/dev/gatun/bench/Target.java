package dev.gatun.bench;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A speed target: a ratio of times, from benchmarks named {@code Class.method}, or {@code
 * Class.method:variant}.
 *
 * @param bound what the ratio must reach
 * @param aim where it should get to
 * @param baselines the fastest of these is the baseline
 */
record Target(String id, double bound, double aim, Side ours, List<Side> baselines) {
  /** A benchmark, and what a table calls it. */
  record Side(String benchmark, String label) {}

  /** This target, with one more baseline. */
  Target against(Side baseline) {
    return new Target(
        id, bound, aim, ours, Stream.concat(baselines.stream(), Stream.of(baseline)).toList());
  }

  Target against(String benchmark, String label) {
    return against(new Side(benchmark, label));
  }

  List<String> benchmarks() {
    return Stream.concat(Stream.of(ours), baselines.stream()).map(Side::benchmark).toList();
  }

  /** Judges this target from each benchmark's time in each fork. */
  Result judge(Map<String, List<Double>> nanos, boolean usedJvm) {
    Function<Side, Double> median =
        side -> median(Objects.requireNonNull(nanos.get(side.benchmark())));
    Side fastest = Collections.min(baselines, Comparator.comparing(median));
    double ratio = median.apply(ours) / median.apply(fastest);
    return new Result(
        id,
        ratio,
        median.apply(ours),
        median.apply(fastest),
        fastest.label(),
        bound,
        ratio <= bound,
        usedJvm);
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }

  /** One row of the report. */
  record Result(
      String id,
      double ratio,
      double oursNanos,
      double baselineNanos,
      String baseline,
      double bound,
      boolean met,
      boolean usedJvm) {}
}
