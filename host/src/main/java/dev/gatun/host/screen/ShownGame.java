package dev.gatun.host.screen;

import dev.gatun.frame.SimulationSettings;
import dev.gatun.host.network.WorkDone;
import dev.gatun.rollback.Simulation;
import java.util.List;
import java.util.Optional;

/** The game that a player or an editor shows: a simulation, and everybody else in it. */
interface ShownGame extends AutoCloseable {
  /** What the frame body drives. It is another once a replicated guest has come back. */
  Simulation simulation();

  /** Whom the person plays as, or {@link SimulationSettings#SPECTATOR}. */
  default int player() {
    return 0;
  }

  /** Whether the person can change between playing and watching. */
  default boolean canChangeSeat() {
    return false;
  }

  /**
   * Asks to give up the seat, or to take a free one. {@link #player} changes once that is granted.
   */
  default void toggleSeat() {}

  /** More lines to show beside the costs, such as the state of a connection. */
  default List<String> status() {
    return List.of();
  }

  /** What the local world has done so far. */
  WorkDone work();

  /** The game's tick rate. */
  default int ticksPerSecond() {
    return simulation().settings().ticksPerSecond();
  }

  /** The most simulated time that one frame may cover. */
  default long maxFrameNanos() {
    return Long.MAX_VALUE;
  }

  /**
   * Lets the others act, before the ticks of a frame that is not paused. Returns whether the
   * person's controls are wanted too.
   */
  boolean beforeTicks(long elapsedNanos);

  /** Whether the game can wait for this player, as one with other people in it cannot. */
  default boolean canPause() {
    return true;
  }

  /** Whether there is nothing more to show, as when a server has gone. */
  default boolean isOver() {
    return false;
  }

  /** Why it is over without a proper end, if it is. */
  default Optional<String> failure() {
    return Optional.empty();
  }

  @Override
  void close();
}
