package dev.gatun.ecs.transform;

import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.worker.WorkerPool;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Computes all world transforms of one world. It copies the transforms into arrays, where a parent
 * is one index away, works through those in a {@link HierarchyOrder}, and copies the results back.
 * No result depends on that order or on the threads.
 */
public final class WorldTransforms {
  private static final int TASKS_PER_THREAD = 4;

  private final Storage storage;
  private final WorkerPool workers;
  private final QueryMatch placed;
  private final List<QueryMatch> chosen;
  private final TransformColumns columns;
  private final HierarchyOrder order;
  private final IntConsumer load = this::load;
  private final IntConsumer compute = this::compute;
  private final IntConsumer store = this::store;
  private int capacity;

  // The runs or slices that the current tasks share.
  private int first;
  private int count;
  private int tasks;

  /** Only tables that one of {@code chosen} matches are computed. The others are read. */
  public WorldTransforms(
      Storage storage, TransformLayout layout, List<QueryMatch> chosen, WorkerPool workers) {
    this.storage = storage;
    this.workers = workers;
    this.chosen = chosen;
    placed = storage.tables.match(layout.placed);
    columns = new TransformColumns(storage, layout, TASKS_PER_THREAD * workers.threadCount());
    order = new HierarchyOrder(storage, columns, placed, this::computes);
  }

  public void update() {
    int rows = placed.count(storage.store.live());
    if (rows > capacity || rows < capacity / 4 - Table.ROWS) {
      resize(rows + rows / 8 + Table.SHORT_RUN_ROWS);
    }
    order.update();
    workers.beginJob();
    try {
      share(0, order.runCount(), rows, load);
      for (int wave = 0; wave + 1 < order.waveStarts.size(); wave++) {
        int from = (int) order.waveStarts.get(wave);
        int to = (int) order.waveStarts.get(wave + 1);
        share(from, to, sliceStart(to) - sliceStart(from), compute);
      }
      share(0, order.runCount(), rows, store);
    } finally {
      workers.endJob();
    }
  }

  private void resize(int rows) {
    int longsPerRow = Math.ceilDiv(columns.poses.bytes() + HierarchyOrder.BYTES, Long.BYTES);
    if (rows > capacity) {
      storage.buffers.requireRoom(capacity * longsPerRow, rows * longsPerRow);
    }
    columns.poses.resize(rows);
    order.resize(rows);
    storage.buffers.resized(capacity * longsPerRow, rows * longsPerRow);
    capacity = rows;
  }

  private void share(int from, int to, int rows, IntConsumer task) {
    first = from;
    count = to - from;
    int most = Math.min(count, TASKS_PER_THREAD * workers.threadCount());
    tasks = Math.max(1, Math.min(most, rows / Table.SHORT_RUN_ROWS));
    workers.runParts(tasks, task);
  }

  private int start(int task) {
    return first + (int) ((long) count * task / tasks);
  }

  private int sliceStart(int slice) {
    return (int) order.sliceStarts.get(slice);
  }

  private void load(int task) {
    for (int run = start(task); run < start(task + 1); run++) {
      columns.load(computes(run), order.location(run), order.size(run), order.firstRow(run));
    }
  }

  private void compute(int task) {
    for (int slice = start(task); slice < start(task + 1); slice++) {
      columns.poses.toWorld(
          task, order.children, sliceStart(slice), sliceStart(slice + 1), order.parents);
    }
  }

  private void store(int task) {
    for (int run = start(task); run < start(task + 1); run++) {
      if (computes(run)) {
        columns.store(order.location(run), order.size(run), order.firstRow(run));
      }
    }
  }

  private boolean computes(int run) {
    Table table = storage.tables.at(order.location(run));
    boolean isChosen = false;
    for (int i = 0; i < chosen.size(); i++) {
      isChosen |= chosen.get(i).contains(table);
    }
    return isChosen && columns.computes(table);
  }
}
