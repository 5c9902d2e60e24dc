package dev.gatun.rollback;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schedule.TickRecord;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.rollback.history.History;
import dev.gatun.rollback.timeline.SelectiveReruns;
import java.util.List;
import java.util.function.LongSupplier;

/** The one way in which an app's world advances and goes back, and the count of what that cost. */
final class Stepper {
  private final WorldEngine world;
  private final History history;
  private final LongSupplier stopwatch;
  final SelectiveReruns reruns;
  private long ticks;
  private long rollbacks;
  private long spawned;
  private long destroyed;
  private long capturedBytes;
  private long tickNanos;
  private long captureNanos;
  private long restoreNanos;

  Stepper(WorldEngine world, History history, LongSupplier stopwatch) {
    this.world = world;
    this.history = history;
    this.stopwatch = stopwatch;
    reruns = SelectiveReruns.of(history);
  }

  void simulate(List<CommandView> commands, CommandView hostCommand, long correctedSeats) {
    long start = stopwatch.getAsLong();
    reruns.beforeStep(correctedSeats);
    world.step(commands, hostCommand);
    tickNanos += stopwatch.getAsLong() - start;
  }

  void capture() {
    TickRecord record = world.latestRecord();
    long start = stopwatch.getAsLong();
    capturedBytes += history.capture();
    captureNanos += stopwatch.getAsLong() - start;
    spawned += record.spawned();
    destroyed += record.destroyed();
    ticks++;
  }

  void restore(long tick) {
    long start = stopwatch.getAsLong();
    history.restore(tick);
    restoreNanos += stopwatch.getAsLong() - start;
    rollbacks++;
  }

  /** Goes back in order to run to the current state again. {@link #endRerun} must follow. */
  void beginRerun(long tick) {
    reruns.begin();
    restore(tick);
  }

  void endRerun() {
    long start = stopwatch.getAsLong();
    reruns.end();
    restoreNanos += stopwatch.getAsLong() - start;
  }

  Statistics statistics() {
    return new Statistics(
        ticks, rollbacks, spawned, destroyed, capturedBytes, tickNanos, captureNanos, restoreNanos);
  }
}
