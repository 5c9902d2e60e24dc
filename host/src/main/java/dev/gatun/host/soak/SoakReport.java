package dev.gatun.host.soak;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** What a {@link Soak} has found so far. */
public final class SoakReport {
  private static final int MAX_PROBLEMS = 20;
  private static final int MAX_SAMPLES = 100_000;
  private static final long MIB = 1 << 20;

  private record Figure(String key, String name, ToLongFunction<ResourceUse> value, long allowed) {
    String show(long amount) {
      return key.endsWith("Bytes")
          ? String.format(Locale.ROOT, "%.1f MiB", (double) amount / MIB)
          : Long.toString(amount);
    }
  }

  private static final List<Figure> FIGURES =
      List.of(
          new Figure("heapBytes", "heap", ResourceUse::heapBytes, 2 * MIB),
          new Figure("nativeBytes", "native", ResourceUse::nativeBytes, 8 * MIB),
          new Figure("handles", "handles", ResourceUse::handles, 2),
          new Figure("threads", "threads", ResourceUse::threads, 2));

  final Map<FaultyClient.Fault, Long> faults = new EnumMap<>(FaultyClient.Fault.class);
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
    return String.format(Locale.ROOT, "%6d s  %5d matches  ", nanos / 1_000_000_000, matches)
        + FIGURES.stream()
            .filter(figure -> figure.value.applyAsLong(sample) != ResourceUse.UNKNOWN)
            .map(figure -> figure.name + " " + figure.show(figure.value.applyAsLong(sample)))
            .collect(Collectors.joining("  "));
  }

  private Optional<Trend> trend(Figure figure) {
    return Trend.of(samples, figure.value, figure.allowed);
  }

  private List<String> allProblems() {
    List<String> all = new ArrayList<>(problems);
    if (compared == 0 && all.isEmpty()) {
      all.add("No client got far enough to be compared.");
    }
    long guests = faults.values().stream().mapToLong(Long::longValue).sum();
    // A busy machine cuts a few off, so only a long run can tell.
    if (samples.size() >= Trend.MIN_SAMPLES && missedEnd * 4 > guests) {
      all.add(missedEnd + " of " + guests + " guests missed the end of their match.");
    }
    FIGURES.stream()
        .filter(figure -> !trend(figure).map(Trend::isFlat).orElse(true))
        .forEach(figure -> all.add("The figure for " + figure.name + " grew."));
    return all;
  }

  /** Whether nothing diverged, failed, stalled or grew. */
  public boolean passed() {
    return allProblems().isEmpty();
  }

  /** For JSON. A figure that could not be judged is null. */
  public Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("ok", passed());
    fields.put("seconds", nanos / 1_000_000_000);
    fields.put("matches", matches);
    fields.put("plantedFailures", plantedFailures);
    fields.put("ticks", ticks);
    fields.put("rollbacks", rollbacks);
    fields.put("desyncs", desyncs);
    fields.put("clientsCompared", compared);
    fields.put("guestsThatMissedTheEnd", missedEnd);
    Map<String, Long> counts = new LinkedHashMap<>();
    faults.forEach((fault, count) -> counts.put(fault.words, count));
    fields.put("faults", counts);
    for (Figure figure : FIGURES) {
      fields.put(
          figure.key,
          trend(figure)
              .map(t -> Map.of("early", t.early(), "late", t.late(), "flat", t.isFlat()))
              .orElse(null));
    }
    fields.put("problems", allProblems());
    return fields;
  }

  /** For people. */
  public String text() {
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            "%,d matches in %,d s: %,d ticks, %,d rollbacks, %d desyncs.%n"
                + "%,d clients were compared with the replay at their last state. %d guests missed the end.%n"
                + "Faults: %s. %d more matches were made to throw.%n%n",
            matches,
            nanos / 1_000_000_000,
            ticks,
            rollbacks,
            desyncs,
            compared,
            missedEnd,
            faults.entrySet().stream()
                .map(entry -> entry.getKey().words + " " + entry.getValue())
                .collect(Collectors.joining(", ")),
            plantedFailures));
    for (Figure figure : FIGURES) {
      text.append(
          String.format(
              Locale.ROOT,
              "%-8s %s%n",
              figure.name,
              trend(figure)
                  .map(
                      t ->
                          figure.show(t.early())
                              + " to "
                              + figure.show(t.late())
                              + (t.isFlat() ? ": flat" : ": GREW"))
                  .orElse(
                      samples.size() < Trend.MIN_SAMPLES
                          ? "not judged: that takes " + Trend.MIN_SAMPLES + " rounds of matches"
                          : "not measured on this platform")));
    }
    allProblems().forEach(problem -> text.append('\n').append(problem));
    return text.append(passed() ? "\nThe soak passed." : "\n\nThe soak FAILED.").toString();
  }
}
