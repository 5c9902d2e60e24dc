package dev.gatun.frame;

import dev.gatun.ecs.engine.Ranges;

/**
 * How a host runs the simulation. None of this changes what a tick computes. Immutable.
 *
 * @param player the local player, for whom the input source speaks, or {@link #SPECTATOR}
 * @param speed what elapsed time is multiplied by, from 0 to 1,000
 */
public record SimulationSettings(int player, double speed) {
  /** In place of a player: someone who gives no input. */
  public static final int SPECTATOR = -1;

  /** Player 0, in real time. */
  public static final SimulationSettings DEFAULT = new SimulationSettings(0, 1);

  /** Checks the speed. */
  public SimulationSettings {
    Ranges.require("The speed", speed, 0, 1000);
  }
}
