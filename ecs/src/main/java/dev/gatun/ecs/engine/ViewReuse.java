package dev.gatun.ecs.engine;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.cursor.ViewSource;

/** Lets code between ticks, such as a bot, reuse generated views for one call, as a system does. */
public final class ViewReuse {
  private ViewReuse() {}

  public static void begin(WorldView world) {
    ((ViewSource) world).views().beginCall();
  }

  /** Ends the validity of the views that were made since {@link #begin}. */
  public static void end(WorldView world) {
    ((ViewSource) world).views().endCall();
  }
}
