package dev.gatun.ecs;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.memory.MemoryUse;
import java.util.List;
import java.util.function.Consumer;

/**
 * Entities, their components, and the systems that change them. One thread at a time may call a
 * world, and never from inside its own systems.
 *
 * <p>A step or an edit is atomic: if it throws, the world is as it was. Most games leave their
 * world to an {@code App}; a host with a loop of its own pairs it with a {@code History}.
 */
public sealed interface World extends AutoCloseable permits WorldEngine {
  /** Begins to describe a world. */
  static WorldBuilder builder() {
    return new WorldBuilder();
  }

  /** The number of the current state: 0 at first, and one more after each step. */
  long tick();

  /** The current state, to be read between ticks. The view follows the world as it changes. */
  WorldView view();

  /** Writes volatile components, between ticks. */
  EntityValues.Writer presentation();

  /** Changes the current state directly. */
  void edit(Consumer<? super WorldEditor> changes);

  /** Runs one tick with no players. */
  default void step() {
    step(List.of());
  }

  /**
   * Runs the systems and the barrier once, with one command for each player.
   *
   * @throws TickAbortedException if a system or an operation failed
   */
  void step(List<? extends CommandView> commands);

  /** The same, with a command for the {@link Tick#HOST} too. */
  void step(List<? extends CommandView> commands, CommandView hostCommand);

  /**
   * Makes every derived resource forget all it knows before the next tick. No result may change.
   */
  void invalidateDerived();

  /** The memory that this world and its history hold. */
  MemoryUse memoryUse();

  /** Whether column kernels use the Vector API. Results are the same either way. */
  boolean hasVectorKernels();

  /** Stops the world's threads and frees all its native memory, history included. */
  @Override
  void close();
}
