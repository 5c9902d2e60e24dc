package dev.gatun.ecs.schedule;

import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.spatial.GridIndex;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.worker.WorkerPool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The indices of a world's spatial grids. Systems that see a grid at the same point of the tick
 * share one.
 */
final class SpatialIndices {
  /** A grid, after the last system that has written it: none, for the tick's start. */
  private record Key(SpatialGrid grid, int writer) {}

  private record Need(GridIndex index, Timing timing) {}

  private static final int NO_WRITER = -1;

  final List<GridIndex> all = new ArrayList<>();

  private final Map<String, List<GridIndex>> bySystem = new HashMap<>();

  /** Those of the tick's start that a system searches after a barrier has moved their rows. */
  private final List<Need> neededAfterBarrier = new ArrayList<>();

  private boolean stale = true;

  SpatialIndices(Storage storage, List<SystemDeclaration> systems, WorkerPool workers) {
    Map<Key, GridIndex> byKey = new HashMap<>();
    for (int i = 0; i < systems.size(); i++) {
      SystemDeclaration system = systems.get(i);
      List<GridIndex> own = new ArrayList<>();
      for (SpatialGrid grid : system.searches()) {
        int writer = system.searchesLive().contains(grid) ? i - 1 : NO_WRITER;
        while (writer != NO_WRITER && !systems.get(writer).changes(grid)) {
          writer--;
        }
        own.add(
            byKey.computeIfAbsent(
                new Key(grid, writer),
                key -> {
                  all.add(
                      new GridIndex(grid, all.size(), key.writer != NO_WRITER, storage, workers));
                  return all.getLast();
                }));
      }
      bySystem.put(system.name(), own);
      if (systems.subList(0, i).stream().anyMatch(SystemDeclaration::isBarrier)) {
        own.stream()
            .filter(index -> !index.isLive())
            .forEach(index -> neededAfterBarrier.add(new Need(index, system.timing())));
      }
    }
  }

  /** The index for each grid that the system searches, in that order. */
  List<GridIndex> of(SystemDeclaration system) {
    return Objects.requireNonNull(bySystem.get(system.name()));
  }

  /** Has the next tick keep nothing from earlier ones. */
  void invalidate() {
    stale = true;
  }

  void beforeBarrierInMidTick(long tick) {
    for (int i = 0; i < neededAfterBarrier.size(); i++) {
      if (neededAfterBarrier.get(i).timing.allows(tick)) {
        neededAfterBarrier.get(i).index.buildNow();
      }
    }
  }

  void beginTick() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).beginTick(stale);
    }
    stale = false;
  }
}
