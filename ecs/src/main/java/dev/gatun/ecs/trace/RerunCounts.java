package dev.gatun.ecs.trace;

import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.ResimulationReport.Fallback;
import dev.gatun.ecs.ResimulationReport.Spread;
import dev.gatun.ecs.storage.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The counts behind a {@link ResimulationReport}. */
@SuppressWarnings("EnumOrdinal")
public final class RerunCounts {
  /** In place of a system's number, where rows differ of themselves. */
  public static final int NO_SYSTEM = -1;

  private static final List<Cause> CAUSES = List.of(Cause.values());

  private final List<String> systems;

  /** By archetype, and then at {@link #place}. */
  private final Map<Table, long[]> marked = new LinkedHashMap<>();

  private final long[] wholeTicks = new long[Fallback.values().length];
  private long corrections;
  private long ticks;
  private long rows;
  private long rerunRows;

  public RerunCounts(List<String> systems) {
    this.systems = systems;
  }

  public void correction() {
    corrections++;
  }

  void marked(Table table, int system, Cause cause, int count) {
    long[] counts = marked.get(table);
    if (counts == null) {
      counts = new long[(systems.size() + 1) * CAUSES.size()];
      marked.put(table, counts);
    }
    counts[place(system, cause)] += count;
  }

  private static int place(int system, Cause cause) {
    return (system - NO_SYSTEM) * CAUSES.size() + cause.ordinal();
  }

  public void selectiveTick(int allRows, int markedRows) {
    ticks++;
    rows += allRows;
    rerunRows += markedRows;
  }

  public void wholeTick(int allRows, Fallback why) {
    selectiveTick(allRows, allRows);
    wholeTicks[why.ordinal()]++;
  }

  public ResimulationReport report() {
    List<Spread> spreads = new ArrayList<>();
    marked.forEach((table, counts) -> addSpreads(table, counts, spreads));
    spreads.sort(Comparator.comparingLong(Spread::rows).reversed());
    Map<Fallback, Long> whole = new EnumMap<>(Fallback.class);
    for (Fallback why : Fallback.values()) {
      if (wholeTicks[why.ordinal()] > 0) {
        whole.put(why, wholeTicks[why.ordinal()]);
      }
    }
    return new ResimulationReport(corrections, ticks, rows, rerunRows, spreads, whole);
  }

  private void addSpreads(Table table, long[] counts, List<Spread> spreads) {
    for (int system = NO_SYSTEM; system < systems.size(); system++) {
      String name = system == NO_SYSTEM ? null : systems.get(system);
      for (Cause cause : CAUSES) {
        if (counts[place(system, cause)] > 0) {
          spreads.add(new Spread(name, cause, table.toString(), counts[place(system, cause)]));
        }
      }
    }
  }
}
