package dev.gatun.rollback;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;

/**
 * Says where a player is, for a {@link PredictionAreas#follow prediction area} around them. It is
 * called between ticks, on the thread that drives the simulation.
 */
@FunctionalInterface
public interface PlayerEntity {
  /** The entity that stands for the player, or {@link Entity#NONE} while there is none. */
  long of(WorldView world, int player);
}
