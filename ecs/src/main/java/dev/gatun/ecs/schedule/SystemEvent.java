package dev.gatun.ecs.schedule;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("dev.gatun.System")
@Label("System")
@Description("One thread's share of one system")
@Category("Gatun")
@StackTrace(false)
final class SystemEvent extends Event {
  private static final SystemEvent PROBE = new SystemEvent();

  @Label("System")
  String system = "";

  @Label("Tick")
  long tick;

  @Label("Searches")
  int searches;

  @Label("Lookups")
  @Description("Reads and writes by handle")
  int lookups;

  static @Nullable SystemEvent beginIfEnabled(String system, long tick) {
    if (!PROBE.isEnabled()) {
      return null;
    }
    SystemEvent event = new SystemEvent();
    event.system = system;
    event.tick = tick;
    event.begin();
    return event;
  }
}
