package dev.gatun.rollback.history;

import dev.gatun.ecs.schedule.FlightEvents;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** A capture or restore for Flight Recorder. In a runtime without that, it is never enabled. */
abstract class HistoryEvent {
  private final @Nullable Recorded event;

  private HistoryEvent(@Nullable Recorded event) {
    this.event = event;
  }

  final boolean isEnabled() {
    return event != null && event.isEnabled();
  }

  final HistoryEvent begun() {
    if (event != null) {
      event.begin();
    }
    return this;
  }

  final void commit(long tick, long bytes) {
    if (event != null) {
      event.tick = tick;
      event.bytes = bytes;
      event.commit();
    }
  }

  static final class Capture extends HistoryEvent {
    Capture() {
      super(FlightEvents.AVAILABLE ? RecordedCapture.create() : null);
    }
  }

  static final class Restore extends HistoryEvent {
    Restore() {
      super(FlightEvents.AVAILABLE ? RecordedRestore.create() : null);
    }
  }

  /**
   * Each subclass has its own factory. With {@code new} elsewhere, the JVM would load the subclass
   * early to verify that code. That fails if Flight Recorder is missing, or is already recording.
   */
  @Category("Gatun")
  @StackTrace(false)
  abstract static class Recorded extends Event {
    @Label("Tick")
    long tick;

    @Label("Changed")
    @DataAmount
    long bytes;
  }

  @Name("dev.gatun.Capture")
  @Label("Capture")
  static final class RecordedCapture extends Recorded {
    static Recorded create() {
      return new RecordedCapture();
    }
  }

  @Name("dev.gatun.Restore")
  @Label("Restore")
  static final class RecordedRestore extends Recorded {
    static Recorded create() {
      return new RecordedRestore();
    }
  }
}
