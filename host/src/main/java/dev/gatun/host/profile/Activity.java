package dev.gatun.host.profile;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.EntityValues;
import java.util.Set;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;

/** What a thread was doing when it was sampled. */
enum Activity {
  OTHER,
  SEARCH,
  GRID_BUILD,
  LOOKUP;

  private static final String SPATIAL = "dev.gatun.ecs.spatial.";
  private static final Set<String> VIEWS =
      Set.of(
          EntityValues.class.getName(),
          EntityValues.Writer.class.getName(),
          WorldView.class.getName(),
          LiveWorld.class.getName(),
          "dev.gatun.ecs.access.StateView",
          "dev.gatun.ecs.access.StartView",
          "dev.gatun.ecs.access.LiveView");

  /** Goes by the outermost frame that tells, but takes a grid's build out of its search. */
  static Activity of(RecordedStackTrace stack) {
    Activity work = OTHER;
    for (RecordedFrame frame : stack.getFrames()) {
      RecordedMethod method = frame.getMethod();
      String type = method.getType().getName();
      if (type.equals(SPATIAL + "GridIndex") && method.getName().equals("buildTo")) {
        return GRID_BUILD;
      } else if (type.startsWith(SPATIAL)) {
        work = SEARCH;
      } else if (VIEWS.contains(type) && takesAHandle(method)) {
        work = LOOKUP;
      }
    }
    return work;
  }

  private static boolean takesAHandle(RecordedMethod method) {
    return method.getDescriptor().startsWith("(J");
  }
}
