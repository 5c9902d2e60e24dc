package dev.gatun.ecs.schedule;

import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.trace.Differences;
import dev.gatun.ecs.trace.ExclusiveTracer;
import dev.gatun.ecs.trace.RunMarks;
import dev.gatun.ecs.trace.TickTrace;
import dev.gatun.ecs.trace.TracedRun;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One system's part in traces: filling each tick's, and acting on an outdated one. */
final class TracedSystem {

  private final RunMarks marks;
  private final Differences differences;
  private final int number;
  private final int lookedUp;
  private final List<RunJournal> journals;

  private final @Nullable ExclusiveTracer touches;
  private final @Nullable SystemInputs inputs;

  /** By block of rows: one more than where the outdated trace has the run that starts there. */
  private int[] outdatedRuns = new int[0];

  private @Nullable TickTrace outdated;

  TracedSystem(
      TickState tick,
      ScheduledSystem system,
      List<ScheduledSystem> earlier,
      RunMarks marks,
      Differences differences) {
    SystemDeclaration declared = system.declaration;

    this.marks = marks;
    this.differences = differences;
    number = earlier.size();
    lookedUp = differences.lookupMask(declared.looksUp());

    // Exclusive systems always run again, and only they write singletons.
    List<Component<?>> written =
        earlier.stream()
            .filter(other -> system.match != null || other.match != null)
            .flatMap(other -> other.declaration.writes().stream())
            .filter(type -> declared.reads().contains(type) || declared.writes().contains(type))
            .distinct()
            .toList();
    if (system.match == null) {
      touches = new ExclusiveTracer(tick.storage, marks, number, written);
      system.lanes.getFirst().trace(touches);
      journals = List.of();
      inputs = null;
    } else {
      touches = null;
      journals = system.lanes.stream().map(Lane::traceRuns).toList();
      inputs =
          new SystemInputs(
              tick.storage,
              number,
              system.deliveries,
              written.stream().filter(Component::isSingleton).toList());
    }
  }

  void clear() {
    for (int i = 0; i < journals.size(); i++) {
      journals.get(i).clear();
    }
    if (touches != null) {
      touches.clear();
    }
  }

  /** Marks the runs that read something that differs as the tick begins. */
  void markReaders(TickTrace trace) {
    outdated = trace;
    Arrays.fill(outdatedRuns, 0);
    for (int run = trace.firstRuns[number];
        run < trace.firstRuns[number + 1];
        run = TracedRun.next(trace.runs, run)) {
      int location = TracedRun.location(trace.runs, run);
      Cause cause = marks.isMarked(location) ? null : differences.reach(trace.runs, run, lookedUp);
      if (cause != null) {
        marks.mark(location, number, cause);
      }
      int block = location / Table.SHORT_RUN_ROWS;
      if (block >= outdatedRuns.length) {
        outdatedRuns = Arrays.copyOf(outdatedRuns, 2 * block + 64);
      }
      outdatedRuns[block] = run + 1;
    }
  }

  /** Follows the delivery of the system's messages. */
  void takeInputs(TickTrace trace) {
    if (inputs != null) {
      inputs.addTo(trace);
      if (marks.isSelective()) {
        inputs.markDiffering(Objects.requireNonNull(outdated), marks);
      }
    }
  }

  /** If the run that starts at {@code location} need not go again, issues what it did before. */
  boolean skip(int location, RunJournal journal) {
    if (!marks.isSelective() || marks.isMarked(location)) {
      return false;
    }
    int block = location / Table.SHORT_RUN_ROWS;
    if (block < outdatedRuns.length && outdatedRuns[block] != 0) {
      journal.replay(Objects.requireNonNull(outdated), outdatedRuns[block] - 1);
    }
    return true;
  }

  void addTo(TickTrace trace) {
    trace.firstRuns[number] = trace.runs.size();
    for (int i = 0; i < journals.size(); i++) {
      journals.get(i).addTo(trace);
    }
    trace.firstRuns[number + 1] = trace.runs.size();
    if (touches != null) {
      touches.addTo(trace);
    }
  }
}
