package dev.gatun.rollback.history;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** Flight Recorder events for captures and restores. */
@Category("Gatun")
@StackTrace(false)
abstract class HistoryEvent extends Event {
  @Label("Tick")
  long tick;

  @Label("Changed")
  @DataAmount
  long bytes;

  final HistoryEvent begun() {
    begin();
    return this;
  }

  final void commit(long tick, long bytes) {
    this.tick = tick;
    this.bytes = bytes;
    commit();
  }

  @Name("dev.gatun.Capture")
  @Label("Capture")
  static final class Capture extends HistoryEvent {}

  @Name("dev.gatun.Restore")
  @Label("Restore")
  static final class Restore extends HistoryEvent {}
}
