package dev.gatun.ecs.schedule;

import org.jspecify.annotations.Nullable;

/** Begins Flight Recorder's events, or returns null if nobody records them. */
public final class FlightEvents {
  /** A trimmed runtime may lack the module. An event's class cannot even be loaded there. */
  public static final boolean AVAILABLE = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private FlightEvents() {}

  static @Nullable TickEvent beginTick(long tick) {
    return AVAILABLE ? TickEvent.beginIfEnabled(tick) : null;
  }

  static @Nullable SystemEvent beginSystem(String system, long tick) {
    return AVAILABLE ? SystemEvent.beginIfEnabled(system, tick) : null;
  }
}
