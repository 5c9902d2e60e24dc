package dev.gatun.rollback;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.history.HistoryView;

/**
 * A simulation that runs one {@link App} of its own, and is read through it. One thread at a time
 * may call it. Only the engine extends this.
 */
public abstract class AppBackedSimulation implements Simulation {
  /** The app that the subclass drives. */
  protected final App app;

  /** Takes over {@code app}. */
  protected AppBackedSimulation(App app) {
    this.app = app;
  }

  @Override
  public Settings settings() {
    return app.settings();
  }

  @Override
  public long tick() {
    return app.tick();
  }

  @Override
  public long confirmedTick() {
    return app.confirmedTick();
  }

  @Override
  public CommandView command(int player, long tick) {
    return app.command(player, tick);
  }

  @Override
  public void addListener(TickListener listener) {
    app.addListener(listener);
  }

  @Override
  public void removeListener(TickListener listener) {
    app.removeListener(listener);
  }

  @Override
  public WorldView view() {
    return app.view();
  }

  @Override
  public EntityValues.Writer presentation() {
    return app.presentation();
  }

  @Override
  public HistoryView history() {
    return app.history();
  }

  /** What this simulation's world has done. */
  public Statistics statistics() {
    return app.statistics();
  }

  /** The memory that the world and its history hold. */
  public MemoryUse memoryUse() {
    return app.memoryUse();
  }
}
