package dev.gatun.ecs.spatial;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.worker.WorkerPool;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.page.Pages;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A grid's members, sorted by cell with a stable counting sort.
 *
 * <p>Cells share a ring of buckets. Cells that are adjacent in x have adjacent buckets, so a row of
 * them is one range of members. Each step in y or z turns the ring by an irrational share, which
 * spreads the rows evenly whatever shape the world has. Far cells that share a bucket are told
 * apart by distance.
 */
final class CellTable {
  /** Fewer are not worth waking another thread for. */
  static final int MEMBERS_PER_PART = 16_384;

  /**
   * Each part of the sort has counts of its own for all buckets, so more would cost more than they
   * save.
   */
  private static final int MAX_SORT_PARTS = 4;

  private static final int MIN_BUCKETS = 256;

  // The golden ratio spreads one index most evenly, and the plastic number's powers two.
  private static final double TURN_2D = 0.6180339887498949;
  private static final double TURN_Y = 0.7548776662466927;
  private static final double TURN_Z = 0.5698402909980532;

  /** After {@link #sort}, the numbers of the listed members in cell order. */
  int[] order = new int[0];

  /** After {@link #gather}, all their columns in that order. */
  final Members sorted;

  /** Each gathered member's index and then its generation, so that one cache miss brings both. */
  int[] handles = new int[0];

  int buckets;

  private final GridLayout layout;
  private final Kernels kernels;
  private final MemberReader source;
  private final int[] strides = {1, 0, 0};

  /** At n: how close two rows' buckets come, if the rows are at most n apart in y and z. */
  private final int[] gaps;

  /** By listed member: its bucket, in the low bits. */
  private int[] keys = new int[0];

  /**
   * By part and bucket: a count, and then where the part's members end. They are placed from the
   * back, which leaves the first part's with the start of each bucket.
   */
  private final int[][] counts = new int[MAX_SORT_PARTS][0];

  private int parts;

  private final IntConsumer count = this::count;
  private final IntConsumer place = this::place;
  private final IntConsumer gather = this::gather;

  CellTable(GridLayout layout, MemberReader source, Storage storage) {
    kernels = storage.kernels;
    this.layout = layout;
    this.source = source;
    sorted = new Members(layout);
    gaps = new int[layout.dimensions == 2 ? 512 : 32];
  }

  /** Where each bucket begins, and where the last ends. */
  int[] starts() {
    return counts[0];
  }

  int bucket(long cellX, long cellY, long cellZ) {
    return ((int) cellX + (int) cellY * strides[1] + (int) cellZ * strides[2]) & (buckets - 1);
  }

  int stride(int axis) {
    return strides[axis];
  }

  /** Whether no two cells of a box of this size share a bucket. */
  boolean separates(double width, double rows) {
    return rows <= gaps.length && width <= gaps[(int) rows - 1];
  }

  /** Sorts the members. The caller has begun a job. */
  void sort(WorkerPool workers) {
    setBuckets(Math.max(MIN_BUCKETS, Integer.highestOneBit(source.count)));
    parts =
        Math.clamp(
            source.count / MEMBERS_PER_PART, 1, Math.min(MAX_SORT_PARTS, workers.threadCount()));
    order = source.fit(order, source.count);
    keys = source.fit(keys, source.count);
    for (int part = 0; part < MAX_SORT_PARTS; part++) {
      counts[part] = source.fit(counts[part], part < parts ? buckets + 1 : 0);
    }
    workers.runParts(parts, count);
    sumCounts();
    workers.runParts(parts, place);
  }

  /** Fills the columns of the sorted members. The caller has begun a job. */
  void gather(WorkerPool workers) {
    sorted.fit(source.count, source);
    handles = source.fit(handles, 2 * source.count);
    parts = Math.clamp(source.count / MEMBERS_PER_PART, 1, workers.threadCount());
    workers.runParts(parts, gather);
  }

  private void gather(int part) {
    for (int column = 0; column < layout.columns; column++) {
      gather(
          source.listed.columns[column],
          order,
          sorted.columns[column],
          first(part),
          first(part + 1));
    }
    for (int i = first(part), end = first(part + 1); i < end; i++) {
      long entity = source.handle(sorted.location(i));
      handles[2 * i] = Entity.index(entity);
      handles[2 * i + 1] = Entity.generation(entity);
    }
  }

  static void gather(int[] values, int[] numbers, int[] target, int from, int to) {
    for (int i = from; i < to; i++) {
      target[i] = values[numbers[i]];
    }
  }

  private void setBuckets(int wanted) {
    if (buckets == wanted) {
      return;
    }
    buckets = wanted;
    boolean flat = layout.dimensions == 2;
    strides[1] = (int) (buckets * (flat ? TURN_2D : TURN_Y)) | 1;
    strides[2] = flat ? 0 : (int) (buckets * TURN_Z) | 1;
    gaps[0] = buckets;
    for (int n = 1; n < gaps.length; n++) {
      gaps[n] = Math.min(gaps[n - 1], gap(n, 0));
      for (int other = -n; !flat && other <= n; other++) {
        gaps[n] = Math.min(gaps[n], Math.min(gap(n, other), gap(other, n)));
      }
    }
  }

  private int gap(int rows, int layers) {
    int turn = bucket(0, rows, layers);
    return Math.min(turn, buckets - turn);
  }

  private int first(int part) {
    return (int) ((long) source.count * part / parts);
  }

  private void count(int part) {
    Arrays.fill(counts[part], 0, buckets, 0);
    // In blocks that stay in the first-level cache.
    for (int from = first(part), end = first(part + 1); from < end; from += Pages.WORDS) {
      int to = Math.min(end, from + Pages.WORDS);
      Arrays.fill(keys, from, to, 0);
      for (int axis = 0; axis < layout.dimensions; axis++) {
        addCells(axis, from, to);
      }
      countBlock(from, to, counts[part]);
    }
  }

  private void addCells(int axis, int from, int to) {
    if (layout.isFloat) {
      kernels.addCells(
          source.listed.columns[GridLayout.FIRST_AXIS + axis],
          (float) layout.cellsPerStep,
          strides[axis],
          keys,
          from,
          to);
      return;
    }
    for (int i = from; i < to; i++) {
      keys[i] += strides[axis] * layout.lowBitsOfCell(source.listed.coordinate(axis, i));
    }
  }

  private void countBlock(int from, int to, int[] tally) {
    int[] sums = keys;
    int mask = buckets - 1;
    for (int i = from; i < to; i++) {
      tally[sums[i] & mask]++;
    }
  }

  private void sumCounts() {
    int size = buckets;
    // Each part's counts come to include those of the parts before it.
    for (int part = 1; part < parts; part++) {
      add(counts[part - 1], 0, counts[part], size);
    }
    int[] ends = counts[parts - 1];
    for (int bucket = 0, sum = 0; bucket < size; bucket++) {
      sum += ends[bucket];
      ends[bucket] = sum;
    }
    for (int part = 0; part < parts - 1; part++) {
      add(ends, 1, counts[part], size);
    }
    counts[0][size] = source.count;
  }

  /** Adds each value to the target's that lies {@code shift} further on. */
  private static void add(int[] values, int shift, int[] target, int size) {
    for (int i = shift; i < size; i++) {
      target[i] += values[i - shift];
    }
  }

  private void place(int part) {
    int[] sums = keys;
    int[] ends = counts[part];
    int[] target = order;
    int mask = buckets - 1;
    for (int i = first(part + 1) - 1, from = first(part); i >= from; i--) {
      target[--ends[sums[i] & mask]] = i;
    }
  }
}
