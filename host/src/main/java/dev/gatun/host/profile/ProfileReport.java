package dev.gatun.host.profile;

import dev.gatun.ecs.ResimulationReport;
import dev.gatun.host.cli.Report;
import dev.gatun.memory.MemoryUse;
import java.util.Formatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Profiler} found. The parts and the captured bytes are means for one tick.
 *
 * @param warmInArea the warm frames with a prediction area, if one was asked for
 */
public record ProfileReport(
    int entities,
    List<Part> parts,
    Map<String, Long> capturedBytes,
    List<Rollback> rollbacks,
    Frames startUp,
    Frames warm,
    @Nullable Frames warmInArea,
    ResimulationReport resimulation,
    MemoryUse memory) {

  /**
   * A system, or in brackets the engine's own work. The times of searches, grid builds and lookups
   * are shares of {@code nanos}, estimated from {@code samples} stacks. The counts are exact.
   */
  public record Part(
      String name,
      long nanos,
      long searchNanos,
      long gridNanos,
      long lookupNanos,
      double searches,
      double lookups,
      long samples) {
    /** The rest of the time: in a system, the game's code and its work on chunks. */
    long otherNanos() {
      return nanos - searchNanos - gridNanos - lookupNanos;
    }
  }

  /** Median times at one depth: of a whole rerun, and of a late player's selective corrections. */
  public record Rollback(int ticks, long wholeNanos, long corrections, long correctionNanos) {}

  /** Percentiles of the time of a frame. */
  public record Frames(long frames, long p50Nanos, long p90Nanos, long p99Nanos, long maxNanos) {
    static Frames of(Histogram nanos) {
      return new Frames(
          nanos.getTotalCount(),
          nanos.getValueAtPercentile(50),
          nanos.getValueAtPercentile(90),
          nanos.getValueAtPercentile(99),
          nanos.getMaxValue());
    }
  }

  private Map<String, Long> systemNanos() {
    Map<String, Long> nanos = new LinkedHashMap<>();
    parts.forEach(part -> nanos.put(part.name, part.nanos));
    return nanos;
  }

  /** The findings as a command prints them. */
  public Report report() {
    Report report = new Report().text(text());
    report.put("entities", entities);
    report.put("systemNanos", systemNanos());
    report.put("parts", parts);
    report.put("capturedBytes", capturedBytes);
    report.put("rollbacks", rollbacks);
    report.put("rerunTicks", resimulation.ticks());
    report.put("rows", resimulation.rows());
    report.put("rerunShare", resimulation.rerunShare());
    report.put("spreads", resimulation.spreads());
    report.put("wholeTicks", resimulation.wholeTicks());
    report.put("startUp", startUp);
    report.put("warm", warm);
    report.put("warmInArea", warmInArea);
    report.put("worldBytes", memory.worldBytes());
    report.put("historyBytes", memory.historyBytes());
    return report;
  }

  /** The findings, for people. */
  public String text() {
    Formatter out = new Formatter(Locale.ROOT);
    out.format(
        "%,d entities. The world takes %,d KiB, and %d ticks of history %,d KiB, of native memory.%n",
        entities, memory.worldBytes() / 1024, Profiler.HISTORY_TICKS, memory.historyBytes() / 1024);
    shares(out, "Time in a mean tick, on all threads", "ns", systemNanos());
    searchesAndLookups(out);
    shares(out, "Captured in a tick", "bytes", capturedBytes);
    out.format("%n%-36s %10s %10s%n", "A rollback, median ms", "whole", "corrected");
    for (Rollback rollback : rollbacks) {
      out.format(
          "  %-34s %,10.2f %10s%n",
          rollback.ticks + (rollback.ticks == 1 ? " tick" : " ticks"),
          rollback.wholeNanos / 1e6,
          rollback.corrections == 0 ? "-" : Report.format("%,.2f", rollback.correctionNanos / 1e6));
    }
    spreads(out);
    out.format(
        "%n%-36s %10s %10s %10s %10s%n",
        "A frame that reruns " + Profiler.FRAME_DEPTH + " whole, ms",
        "median",
        "90%",
        "99%",
        "worst");
    frames(out, "start-up", startUp);
    frames(out, "second half", warm);
    if (warmInArea != null) {
      frames(out, "in the area instead", warmInArea);
    }
    return out.toString();
  }

  private void searchesAndLookups(Formatter out) {
    List<Part> shown =
        parts.stream()
            .filter(part -> part.searches > 0 || part.lookups > 0 || part.gridNanos > 0)
            .toList();
    if (shown.isEmpty()) {
      return;
    }
    String row = "%-24s %10s %10s %10s %10s %10s %10s %8s%n";
    out.format(
        "%n%-24s %21s %21s %10s %10s%n",
        "Of that time", "searches", "lookups", "grids", "the rest");
    out.format(row, "", "count", "ns", "count", "ns", "ns", "ns", "samples");
    for (Part part : shown) {
      out.format(
          row,
          "  " + part.name,
          count(part.searches),
          estimate(part, part.searchNanos),
          count(part.lookups),
          estimate(part, part.lookupNanos),
          estimate(part, part.gridNanos),
          estimate(part, part.otherNanos()),
          count((double) part.samples));
    }
  }

  private static String count(double mean) {
    return Report.format(mean < 10 && mean != Math.rint(mean) ? "%.2f" : "%,.0f", mean);
  }

  private static String estimate(Part part, long nanos) {
    return part.samples == 0 ? "-" : Report.format("%,d", nanos);
  }

  private void spreads(Formatter out) {
    if (resimulation.corrections() == 0) {
      out.format("%nNothing was corrected, since the last player's commands never changed.%n");
      return;
    }
    out.format(
        "%nWith selective resimulation on, corrections for one late player reran %.1f%% of %,d rows.%n",
        100 * resimulation.rerunShare(), resimulation.rows());
    resimulation
        .wholeTicks()
        .forEach(
            (reason, ticks) ->
                out.format(
                    "  %,d of %,d ticks ran whole: %s%n", ticks, resimulation.ticks(), reason));
    for (ResimulationReport.Spread spread : resimulation.spreads()) {
      out.format(
          "  %-34s %,10d %5.0f%%  of %s%n",
          spread.cause() + (spread.system() == null ? "" : " in " + spread.system()),
          spread.rows(),
          100.0 * spread.rows() / resimulation.rows(),
          spread.archetype());
    }
  }

  private static void shares(Formatter out, String title, String unit, Map<String, Long> parts) {
    long total = parts.values().stream().mapToLong(Long::longValue).sum();
    out.format("%n%-36s %,10d %s%n", title, total, unit);
    parts.forEach(
        (name, part) ->
            out.format("  %-34s %,10d %5.0f%%%n", name, part, 100.0 * part / Math.max(1, total)));
  }

  private static void frames(Formatter out, String when, Frames times) {
    out.format(
        "  %-34s %,10.2f %,10.2f %,10.2f %,10.2f%n",
        when + ", " + times.frames + (times.frames == 1 ? " frame" : " frames"),
        times.p50Nanos / 1e6,
        times.p90Nanos / 1e6,
        times.p99Nanos / 1e6,
        times.maxNanos / 1e6);
  }
}
