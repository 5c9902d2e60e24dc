package dev.gatun.ecs.schedule;

import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.area.PredictedEntities;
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

  private static final int NO_WRITER = -1;

  final List<GridIndex> all = new ArrayList<>();

  private final Map<String, List<GridIndex>> bySystem = new HashMap<>();

  private boolean stale = true;

  SpatialIndices(
      Storage storage,
      List<SystemDeclaration> systems,
      PredictedEntities predicted,
      WorkerPool workers) {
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
                      new GridIndex(
                          grid, all.size(), key.writer != NO_WRITER, storage, predicted, workers));
                  return all.getLast();
                }));
      }
      bySystem.put(system.name(), own);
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

  void beginTick() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).beginTick(stale);
    }
    stale = false;
  }
}
