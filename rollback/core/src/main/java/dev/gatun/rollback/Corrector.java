package dev.gatun.rollback;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;

/**
 * Decides what a player really did, in a networked game. A server runs it, or else every peer, and
 * then again in each rerun. So it must be as deterministic as a system. It is called on the thread
 * that drives the simulation.
 */
@FunctionalInterface
public interface Corrector {
  /**
   * Returns the authoritative command: {@code requested} itself, changed or not, or another.
   *
   * @param world the state that the command's tick begins with, without volatile components
   */
  CommandView correct(int player, Command requested, WorldView world);
}
