package dev.gatun.ecs;

import dev.gatun.ecs.asset.AssetLibrary;
import dev.gatun.ecs.asset.FrozenAsset;
import dev.gatun.ecs.asset.PrefabValues;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schedule.SystemDeclaration;
import dev.gatun.ecs.schedule.SystemOrder;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schedule.WorldPlan;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.storage.StoragePlan;
import dev.gatun.memory.kernel.Kernels;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a world. Methods that take lists add to their earlier calls. One thread at a time may
 * use it.
 */
public final class WorldBuilder {
  /** The most threads that one world uses. */
  public static final int MAX_THREADS = 256;

  /** The most systems in one world, and the most phases that it may be given. */
  public static final int MAX_SYSTEMS = 1024;

  /** The most cells in one grid. */
  public static final int MAX_GRID_CELLS = 1 << 28;

  private final List<FrozenAsset> assets = new ArrayList<>();
  private final List<Prefab> prefabs = new ArrayList<>();
  private final Map<Component<?>, StoragePlan.GridSize> gridSizes = new LinkedHashMap<>();
  private final List<Component<?>> components = new ArrayList<>();
  private final List<SystemDeclaration> systems = new ArrayList<>();
  private final List<List<Phase>> phaseChains = new ArrayList<>();
  private Numbers numbers = Numbers.floats();
  private int ticksPerSecond = 60;
  private int threads = 1;
  private @Nullable Executor executor;
  private long memoryBudgetBytes = Long.MAX_VALUE;
  private long poolBytes = 1 << 28;
  private long scratchBytes = 1 << 22;
  private boolean scalarKernels;

  WorldBuilder() {}

  /** Adds components that no system declares. Those that one does are added with it. */
  public WorldBuilder components(Component<?>... components) {
    this.components.addAll(List.of(components));
    return this;
  }

  /** Adds systems. Conflicting ones run in this order, unless they ask for another. */
  public WorldBuilder systems(SystemSpec... systems) {
    Ranges.require(
        "The number of systems", (long) this.systems.size() + systems.length, 0, MAX_SYSTEMS);
    Stream.of(systems).forEach(system -> this.systems.add(system.declaration()));
    return this;
  }

  /**
   * Says that these phases come in this order. A later call can put a new phase between two that
   * are known.
   */
  public WorldBuilder phases(Phase... phases) {
    Ranges.require("The number of phases", (long) phaseCount() + phases.length, 0, MAX_SYSTEMS);
    phaseChains.add(List.of(phases));
    return this;
  }

  private int phaseCount() {
    return phaseChains.stream().mapToInt(List::size).sum();
  }

  /** Adds a {@link Component#grid} of this size, with every cell zero. */
  public WorldBuilder grid(Component<?> grid, int width, int height) {
    if (!grid.isGrid()) {
      throw new IllegalArgumentException(grid + " is no grid. Make it with Component.grid.");
    }
    Ranges.require("The width of " + grid, width, 1, MAX_GRID_CELLS);
    Ranges.require("The height of " + grid + ", at that width,", height, 1, MAX_GRID_CELLS / width);
    gridSizes.put(grid, new StoragePlan.GridSize(width, height));
    return components(grid);
  }

  /** Adds a deep, read-only copy of an asset. */
  public <R extends Record> WorldBuilder asset(AssetType<R> type, String name, R value) {
    assets.add(new FrozenAsset(type, name, value));
    return this;
  }

  /** Adds prefabs, and their components. */
  public WorldBuilder prefabs(Prefab... prefabs) {
    for (Prefab prefab : prefabs) {
      this.prefabs.add(prefab);
      components.addAll(((PrefabValues) prefab).allComponents);
    }
    return this;
  }

  /** Limits the items of all lists and text together, to at most 1 GiB. The default is 256 MiB. */
  public WorldBuilder poolBytes(long bytes) {
    poolBytes = Ranges.require("poolBytes", bytes, 0, 1 << 30);
    return this;
  }

  /** Sets the size of each thread's {@link Scratch}, up to 1 GiB. The default is 4 MiB. */
  public WorldBuilder scratchBytes(long bytes) {
    scratchBytes = Ranges.require("scratchBytes", bytes, 0, 1 << 30);
    return this;
  }

  /** Sets the number mode. The default is {@link Numbers#floats}. */
  public WorldBuilder numbers(Numbers numbers) {
    this.numbers = Objects.requireNonNull(numbers, "numbers");
    return this;
  }

  /** Sets the tick rate, from 1 to 10,000. The default is 60. */
  public WorldBuilder ticksPerSecond(int ticksPerSecond) {
    this.ticksPerSecond = Ranges.require("ticksPerSecond", ticksPerSecond, 1, 10_000);
    return this;
  }

  /** Runs systems on this many threads, counting the caller's. The default, 1, starts none. */
  public WorldBuilder threads(int threads) {
    this.threads = Ranges.require("threads", threads, 1, MAX_THREADS);
    this.executor = null;
    return this;
  }

  /**
   * Borrows all threads but the caller's from the host's executor. A tick never waits for a task
   * that has not started, so a busy executor only makes it slower.
   */
  public WorldBuilder threads(int threads, Executor executor) {
    threads(threads);
    this.executor = Objects.requireNonNull(executor, "executor");
    return this;
  }

  /**
   * Limits the memory of the world and its history together, on the heap and off it. By default
   * there is no limit.
   */
  public WorldBuilder memoryBudgetBytes(long bytes) {
    this.memoryBudgetBytes = Ranges.atLeast("memoryBudgetBytes", bytes, 1);
    return this;
  }

  /** Uses plain loops for column kernels, even where the Vector API is present. */
  public WorldBuilder scalarKernels() {
    this.scalarKernels = true;
    return this;
  }

  /** Makes an empty world at state 0. Close it to free its memory. */
  public World build() {
    return new WorldEngine(
        new WorldPlan(
            List.copyOf(components),
            SystemOrder.of(systems, phaseChains),
            Map.copyOf(gridSizes),
            new AssetLibrary(assets, prefabs),
            poolBytes,
            scratchBytes,
            numbers,
            ticksPerSecond,
            threads,
            executor,
            memoryBudgetBytes,
            scalarKernels ? Kernels.scalar() : Kernels.best()));
  }
}
