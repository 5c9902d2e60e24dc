package dev.gatun.rollback.engine;

import dev.gatun.ecs.TickLog;

/**
 * A tick listener that hears what became of a predicted event, from a simulation that never reruns
 * a tick that it has shown. The event's tick must not be confirmed yet.
 */
public interface EventVerdicts {
  /** The event of that tick and key stands with these values, or else never happened. */
  void judged(long tick, TickLog.Emitted events, int event, boolean stands);
}
