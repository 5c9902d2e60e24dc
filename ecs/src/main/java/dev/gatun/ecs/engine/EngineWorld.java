package dev.gatun.ecs.engine;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schedule.TickRecord;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.EventType;
import java.util.Map;
import java.util.function.Consumer;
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

  /**
   * The live state for a corrector: without its volatile components, which differ between peers.
   */
  public WorldView ruleView() {
    return world.ruleView();
  }

  /** Runs a tick that another world decided: no system runs, and {@code changes} is its barrier. */
  public void stepWithoutSystems(Consumer<WorldEditor> changes) {
    world.stepWithoutSystems(changes);
  }

  /** During such a tick, adds another log's event to its own. */
  public void emit(TickLog.Emitted events, int index) {
    TickRecord record = world.latestRecord();
    EventType<?> type = events.type(index);
    int event =
        record.emit(
            type,
            events.source(index),
            events.sourceOrigin(index),
            events.target(index),
            events.targetOrigin(index));
    record.setEventBits(event, EventType.VALUE, events.bits(index, EventType.VALUE));
    record.setEventBits(event, EventType.TAG, events.bits(index, EventType.TAG));
    for (int i = 0; i < type.fields().size(); i++) {
      record.setEventBits(event, type.fields().get(i), events.bits(index, type.fields().get(i)));
    }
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
