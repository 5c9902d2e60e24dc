package dev.gatun.ecs.schedule;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("dev.gatun.Tick")
@Label("Tick")
@Description("The systems and the barrier of one tick")
@Category("Gatun")
@StackTrace(false)
final class TickEvent extends Event {
  private static final TickEvent PROBE = new TickEvent();

  @Label("Tick")
  long tick;

  static @Nullable TickEvent beginIfEnabled(long tick) {
    if (!PROBE.isEnabled()) {
      return null;
    }
    TickEvent event = new TickEvent();
    event.tick = tick;
    event.begin();
    return event;
  }
}
