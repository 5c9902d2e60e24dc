package dev.gatun.rollback.timeline;

import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.ResimulationReport.Fallback;
import dev.gatun.ecs.schedule.Resimulator;
import dev.gatun.ecs.schedule.SystemDeclaration;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.trace.RerunCounts;
import dev.gatun.ecs.trace.TickTrace;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.HistoryView;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the traces of a history's latest ticks, and leads each correction's rerun along them. */
public final class SelectiveReruns {
  /** The read-only view of a history is one, so that its app can reach this and no host can. */
  public interface Source {
    SelectiveReruns reruns();
  }

  public static SelectiveReruns of(HistoryView history) {
    return ((Source) EngineHistory.of(history)).reruns();
  }

  /** The most ticks whose traces are kept. A correction from further back is rerun whole. */
  public static final int MAX_TRACES = 128;

  private static final long NONE = -1;

  private final WorldEngine world;
  private final Timeline timeline;
  private final RerunCounts tally;
  private @Nullable Resimulator resimulator;
  private TickTrace[] traces = new TickTrace[0];

  /** The state that the rerun under way started from, and is to get back to. */
  private long present = NONE;

  private int rows;
  private Fallback whyWhole = Fallback.OFF;

  public SelectiveReruns(WorldEngine world, Timeline timeline) {
    this.world = world;
    this.timeline = timeline;
    tally = new RerunCounts(world.systems().stream().map(SystemDeclaration::name).toList());
  }

  /**
   * Makes reruns selective from the next tick on, if the history is long enough for any, and all
   * systems can be traced.
   */
  public void keepTraces() {
    whyWhole = Fallback.NO_TRACE;
    if (timeline.capacity() > 1
        && world.systems().stream().allMatch(SystemDeclaration::isTraceable)) {
      Resimulator made = world.keepTraces(tally);
      resimulator = made;
      traces = new TickTrace[Math.min(MAX_TRACES, timeline.capacity() - 1)];
      Arrays.setAll(traces, _ -> made.newTrace());
    }
  }

  public ResimulationReport report() {
    return tally.report();
  }

  /** Makes the next restore the start of a rerun to the current state. {@link #end} must follow. */
  public void begin() {
    present = timeline.cursor();
  }

  /** The base has moved to a retained state, and the live pages have yet to. */
  public void moved() {
    long from = timeline.cursor();
    if (from < present) {
      tally.correction();
      if (resimulator != null && trace(from) != null) {
        resimulator.begin();
      }
    }
  }

  /** Precedes a step, some of whose commands may not be those that it last ran with. */
  public void beforeStep(long correctedSeats) {
    long tick = timeline.cursor();
    if (tick < present) {
      rows = world.view().count();
      if (resimulator != null) {
        resimulator.prepare(trace(tick), timeline.delta(tick), correctedSeats);
      }
    }
  }

  /** Follows the capture of a step. */
  public void stepped() {
    long tick = timeline.cursor() - 1;
    if (resimulator != null) {
      traces[slot(tick)] = resimulator.exchangeTrace(traces[slot(tick)]);
    }
    if (tick < present && resimulator != null) {
      resimulator.captured();
    } else if (tick < present) {
      tally.wholeTick(rows, whyWhole);
    }
  }

  /** Follows the capture of an edit, which the trace of the tick before it knows nothing of. */
  public void amended() {
    TickTrace trace = trace(timeline.cursor() - 1);
    if (trace != null) {
      trace.clear();
    }
  }

  /** Ends a rerun, whether it got back or not. */
  public void end() {
    if (resimulator != null) {
      resimulator.end(timeline.cursor() == present);
    }
    present = NONE;
  }

  private @Nullable TickTrace trace(long tick) {
    return tick >= 0 && traces.length > 0 && traces[slot(tick)].isOf(tick)
        ? traces[slot(tick)]
        : null;
  }

  private int slot(long tick) {
    return (int) (tick % traces.length);
  }
}
