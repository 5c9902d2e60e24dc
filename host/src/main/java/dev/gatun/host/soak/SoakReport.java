package dev.gatun.host.soak;

import dev.gatun.host.cli.Report;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** What a {@link Soak} has found so far. */
final class SoakReport {
  private static final int MAX_PROBLEMS = 20;
  private static final int MAX_SAMPLES = 100_000;
  private static final long MIB = 1 << 20;

  private record Figure(String key, String name, ToLongFunction<ResourceUse> value, long allowed) {
    String show(long amount) {
      return key.endsWith("Bytes")
          ? Report.format("%.1f MiB", (double) amount / MIB)
          : Long.toString(amount);
    }
  }

  private static final List<Figure> FIGURES =
      List.of(
          new Figure("heapBytes", "heap", ResourceUse::heapBytes, 2 * MIB),
          new Figure("nativeBytes", "native", ResourceUse::nativeBytes, 8 * MIB),
          new Figure("handles", "handles", ResourceUse::handles, 2),
          new Figure("threads", "threads", ResourceUse::threads, 2));

  final Map<SoakGuest.Fault, Long> faults = new EnumMap<>(SoakGuest.Fault.class);
  long nanos;
  long matches;
  long plantedFailures;
  long ticks;
  long rollbacks;
  long desyncs;

  /** The clients whose last state was compared with the replay. */
  long compared;

  /** The guests that did not get as far as their match's last state. */
  long missedEnd;

  private final List<ResourceUse> samples = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  void problem(String problem) {
    if (problems.size() < MAX_PROBLEMS) {
      problems.add(problem);
    }
  }

  /** Keeps a sample, and returns it as a line for people. */
  String add(ResourceUse sample) {
    if (samples.size() == MAX_SAMPLES) {
      samples.removeFirst();
    }
    samples.add(sample);
    return Report.format("%6d s  %5d matches  ", nanos / 1_000_000_000, matches)
        + FIGURES.stream()
            .filter(figure -> figure.value.applyAsLong(sample) != ResourceUse.UNKNOWN)
            .map(figure -> figure.name + " " + figure.show(figure.value.applyAsLong(sample)))
            .collect(Collectors.joining("  "));
  }

  /** It passes if nothing diverged, failed, stalled or grew. */
  Report finish() {
    Map<String, Long> faultCounts = new LinkedHashMap<>();
    faults.forEach(
        (fault, count) ->
            faultCounts.put(fault.name().toLowerCase(Locale.ROOT).replace('_', ' '), count));
    Report report = new Report().put("seconds", nanos / 1_000_000_000);
    report.put("matches", matches);
    report.put("plantedFailures", plantedFailures);
    report.put("ticks", ticks);
    report.put("rollbacks", rollbacks);
    report.put("desyncs", desyncs);
    report.put("clientsCompared", compared);
    report.put("guestsThatMissedTheEnd", missedEnd);
    report.put("faults", faultCounts);
    report.line(
        """
        {matches} matches in {seconds} s: {ticks} ticks, {rollbacks} rollbacks, {desyncs} desyncs.
        {clientsCompared} clients were compared with the replay at their last state. {guestsThatMissedTheEnd} guests missed the end.
        Faults: %s. {plantedFailures} more matches were made to throw.
        """,
        faultCounts.toString().replaceAll("[{}]", "").replace('=', ' '));
    List<String> all = problemsOfPlay();
    FIGURES.forEach(figure -> addTrend(figure, report, all));
    report.put("problems", all).put("ok", all.isEmpty()).text("");
    all.forEach(report::text);
    return report
        .require(all.isEmpty())
        .text(all.isEmpty() ? "The soak passed." : "\nThe soak FAILED.");
  }

  /** A figure that could not be judged is null in JSON. */
  private void addTrend(Figure figure, Report report, List<String> all) {
    Trend trend = Trend.of(samples, figure.value, figure.allowed).orElse(null);
    if (trend == null) {
      String reason =
          samples.size() < Trend.MIN_SAMPLES
              ? "not judged: that takes " + Trend.MIN_SAMPLES + " rounds of matches"
              : "not measured on this platform";
      report.put(figure.key, null).line("%-8s %s", figure.name, reason);
      return;
    }
    report.put(
        figure.key, Map.of("early", trend.early(), "late", trend.late(), "flat", trend.isFlat()));
    String span = figure.show(trend.early()) + " to " + figure.show(trend.late());
    report.line("%-8s %s: %s", figure.name, span, trend.isFlat() ? "flat" : "GREW");
    if (!trend.isFlat()) {
      all.add("The figure for " + figure.name + " grew.");
    }
  }

  private List<String> problemsOfPlay() {
    List<String> all = new ArrayList<>(problems);
    if (compared == 0 && all.isEmpty()) {
      all.add("No client got far enough to be compared.");
    }
    long guests = faults.values().stream().mapToLong(Long::longValue).sum();
    // A busy machine cuts a few off, so only a long run can tell.
    if (samples.size() >= Trend.MIN_SAMPLES && missedEnd * 4 > guests) {
      all.add(missedEnd + " of " + guests + " guests missed the end of their match.");
    }
    return all;
  }
}
