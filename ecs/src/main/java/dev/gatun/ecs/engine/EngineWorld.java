package dev.gatun.ecs.engine;

import dev.gatun.ecs.World;
import dev.gatun.ecs.schedule.WorldEngine;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** A world's definition, its threads and its probes. */
public final class EngineWorld {
  private final WorldEngine world;

  public EngineWorld(World world) {
    this.world = (WorldEngine) world;
  }

  public WorldDefinition definition() {
    return new WorldDefinition(world.plan());
  }

  /** The threads that {@link #parallelFor} can use, the caller's included. */
  public int threads() {
    return world.plan().threads();
  }

  /**
   * Runs tasks 0 up to {@code count} on the world's threads, between ticks, and returns when all
   * have run. It allocates nothing. Tasks may read the live state, each through a {@link
   * StateReader} of its own, and cannot change it. If one throws, so does this.
   */
  public void parallelFor(int count, IntConsumer task) {
    world.parallelFor(count, task);
  }

  /**
   * From now on, each tick notes a digest of what each system wrote and issued. The supplier gives
   * the latest tick's by system name, in the order in which the systems ran.
   */
  public Supplier<Map<String, Long>> keepSystemDigests() {
    return world.keepSystemDigests()::bySystem;
  }
}
