package dev.gatun.ecs.schedule;

import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.ResimulationReport.Fallback;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.trace.BarrierWrites;
import dev.gatun.ecs.trace.CatchUpTracer;
import dev.gatun.ecs.trace.Differences;
import dev.gatun.ecs.trace.KeptResults;
import dev.gatun.ecs.trace.RerunCounts;
import dev.gatun.ecs.trace.RunMarks;
import dev.gatun.ecs.trace.TickTrace;
import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.PageStore;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Traces every tick, and makes a rerun selective. The history calls {@link #begin} once it has gone
 * back, {@link #prepare} and {@link #captured} around each tick, and then {@link #end}.
 *
 * <p>Most marks are known before a tick starts. One that turns up later, on rows that earlier
 * systems have passed over, voids the attempt: the tick is undone, and tried again with that mark.
 */
public final class Resimulator {
  private static final int MAX_ATTEMPTS = 4;

  private final TickState tick;
  private final PageStore store;
  private final List<ScheduledSystem> systems;
  private final TracedSystem[] traced;
  private final List<Permit> livePermits;
  private final RerunCounts tally;
  private final RunMarks marks;
  private final Differences differences;
  private final BarrierWrites barrierWrites;
  private final KeptResults kept;
  private final CatchUpTracer catchUp;

  private TickTrace trace;
  private @Nullable TickTrace outdatedTrace;
  private @Nullable Delta outdatedDelta;
  private boolean following;
  private boolean compares;
  private Fallback whyWhole = Fallback.NO_TRACE;
  private int attempts;
  private int stage;
  private int allRows;

  /** {@code livePermits} are those through which others than systems reach the live pages. */
  Resimulator(
      TickState tick, List<ScheduledSystem> systems, List<Permit> livePermits, RerunCounts tally) {
    this.tick = tick;
    this.systems = systems;
    this.livePermits = livePermits;
    this.tally = tally;
    store = tick.storage.store;
    marks = new RunMarks(tick.storage, tally, this::passedOver);
    differences = new Differences(tick.storage, marks, tick.grids.all);
    barrierWrites = new BarrierWrites(store);
    kept = new KeptResults(store, marks, barrierWrites);
    catchUp = new CatchUpTracer(tick.storage);

    trace = newTrace();
    traced = new TracedSystem[systems.size()];
    for (int i = 0; i < traced.length; i++) {
      traced[i] = new TracedSystem(tick, systems.get(i), systems.subList(0, i), marks, differences);
      systems.get(i).traced = traced[i];
    }
  }

  public TickTrace newTrace() {
    return new TickTrace(tick.storage.buffers, systems.size());
  }

  /** Hands over the last tick's trace, and takes {@code spare} for the next. */
  public TickTrace exchangeTrace(TickTrace spare) {
    TickTrace filled = trace;
    spare.clear();
    spare.reserveLike(filled);
    trace = spare;
    return filled;
  }

  /** Starts a rerun. The base has just gone back, and the live pages have not followed yet. */
  public void begin() {
    store.lagging().leaveBehind();
    follow(true);
  }

  /** Whether the outdated timeline is still being followed, so that its deltas are in use. */
  public boolean isFollowing() {
    return following;
  }

  /**
   * Decides what of the next tick must run again.
   *
   * @param outdated that tick's trace, if one was kept
   * @param delta what the tick changed when it was traced
   * @param correctedSeats the {@link RunReads#seatBit} of each command that differs since then
   */
  public void prepare(@Nullable TickTrace outdated, Delta delta, long correctedSeats) {
    allRows = tick.storage.directory.count(store.live());
    if (!following) {
      return;
    }
    if (!compares || outdated == null || store.divergence().isLost()) {
      fallBack(compares ? Fallback.NO_TRACE : Fallback.MOST_MARKED);
      return;
    }
    stage = 0;
    attempts = 0;
    marks.reset(true);
    differences.find(correctedSeats);
    for (int i = 0; i < outdated.touched.size(); i++) {
      marks.mark(
          (int) outdated.touched.get(i), (int) (outdated.touched.get(i) >>> 32), Cause.EXCLUSIVE);
    }
    for (int i = 0; i < traced.length && !marks.isMost(); i++) {
      traced[i].markReaders(outdated);
    }
    if (marks.isMost()) {
      fallBack(Fallback.MOST_MARKED);
      return;
    }
    outdatedTrace = outdated;
    outdatedDelta = delta;
    store.divergence().expect(delta);
  }

  /** Follows the capture of a tick that was prepared. */
  public void captured() {
    if (marks.isSelective()) {
      tally.selectiveTick(allRows, marks.rows());
    } else {
      tally.wholeTick(allRows, whyWhole);
    }
    marks.reset(false);
  }

  /**
   * Ends a rerun, however it went.
   *
   * @param returned whether it got back to the tick that it started from
   */
  public void end(boolean returned) {
    if (following) {
      store.lagging().catchUpAll(returned);
      store.divergence().clear();
      marks.reset(false);
      follow(false);
    }
    whyWhole = Fallback.NO_TRACE;
  }

  private void fallBack(Fallback why) {
    end(false);
    whyWhole = why;
  }

  private void follow(boolean on) {
    following = on;
    compares = on;
    for (int i = 0; i < livePermits.size(); i++) {
      livePermits.get(i).trace(on ? catchUp : null);
    }
  }

  private boolean passedOver(Table table) {
    for (int i = 0; stage > 0 && i < systems.size(); i++) {
      ScheduledSystem system = systems.get(i);
      if (system.stage < stage
          && system.match != null
          && !system.declaration.writes().isEmpty()
          && system.match.contains(table)) {
        return true;
      }
    }
    return false;
  }

  boolean isSelective() {
    return marks.isSelective();
  }

  void beginAttempt() {
    trace.clear();
    for (TracedSystem system : traced) {
      system.clear();
    }
    stage = 0;
    marks.retry();
    marks.catchUp();
  }

  void beginStage(int number) {
    stage = number;
  }

  /** Follows the delivery of a system's messages. */
  void takeInputs(ScheduledSystem system) {
    Objects.requireNonNull(system.traced).takeInputs(trace);
  }

  /** Precedes a system of a selective tick, and returns false if the attempt is void. */
  boolean admit() {
    return marks.catchUp();
  }

  /** Decides how the tick is tried next, after an attempt that was void or threw. */
  void failAttempt() {
    if (!marks.isLate()) {
      fallBack(Fallback.FAILURE);
    } else if (marks.isMost()) {
      fallBack(Fallback.MOST_MARKED);
    } else if (++attempts == MAX_ATTEMPTS) {
      fallBack(Fallback.LATE_MARKS);
    }
  }

  /** Applies a barrier to all rows as the systems left them, whether they ran or not. */
  void apply(Barrier barrier) {
    for (TracedSystem system : traced) {
      system.addTo(trace);
    }
    if (marks.isSelective()) {
      compares = !marks.isMost();
      kept.apply(
          Objects.requireNonNull(outdatedDelta), Objects.requireNonNull(outdatedTrace), compares);
    }
    barrierWrites.begin(trace, compares);
    try {
      barrier.apply();
    } finally {
      endWrites();
    }
    trace.complete(tick.number);
  }

  /** Precedes an edit, which in a rerun is the amendment that the timelines first differ by. */
  void beginEdit() {
    if (following) {
      barrierWrites.begin(null, true);
    }
  }

  void endWrites() {
    barrierWrites.end();
    if (compares) {
      kept.compareWrites();
    }
  }
}
