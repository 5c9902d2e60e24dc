package dev.gatun.ecs.area;

import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.kernel.SphereScan;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/**
 * Leaves out the entities that lie outside some areas. It reads every position once, which costs a
 * small part of a whole tick, and less than keeping an index of a world in which all may move.
 */
public final class AreaScan {
  /** So that a block's values stay in the first-level cache. */
  private static final int BLOCK_ROWS = 1024;

  private final Storage storage;
  private final List<QueryMatch> matches;
  private final FieldSlot[][] axes;
  private final int[][] coordinates = new int[3][BLOCK_ROWS + SphereScan.PADDING];
  private final SphereScan scan = new SphereScan();
  private final long[] inside = new long[BLOCK_ROWS / Long.SIZE];
  private final double margin;
  private List<PredictionArea> areas = List.of();

  /** Refuses a rule that names a component which the world lacks. */
  public AreaScan(Storage storage, List<AreaRule> rules, double margin) {
    this.storage = storage;
    this.margin = margin;
    matches = rules.stream().map(rule -> storage.tables.match(rule.entities())).toList();
    axes =
        rules.stream()
            .map(rule -> rule.axes().stream().map(storage.schema::slot).toArray(FieldSlot[]::new))
            .toArray(FieldSlot[][]::new);
    scan.picked = new int[BLOCK_ROWS + SphereScan.PADDING];
    scan.xs = coordinates[0];
    scan.ys = coordinates[1];
    scan.skipped = -1;
    scan.rangeValues = 2;
  }

  /** Returns this, set to leave out what is further than the margin from all of these. */
  public AreaScan around(List<PredictionArea> areas) {
    this.areas = areas;
    return this;
  }

  void choose() {
    for (int rule = 0; rule < axes.length; rule++) {
      for (int i = 0; i < matches.get(rule).tableCount(); i++) {
        Table table = matches.get(rule).table(i);
        int size = table.size(storage.store.live());
        for (int first = 0; first < size; first += BLOCK_ROWS) {
          choose(axes[rule], table.location(first), Math.min(BLOCK_ROWS, size - first));
        }
      }
    }
  }

  private void choose(FieldSlot[] fields, int location, int rows) {
    Arrays.fill(inside, 0);
    for (int i = 0; i < areas.size(); i++) {
      if (areas.get(i).dimensions > 0) {
        addInside(areas.get(i), fields, location, rows);
      }
    }
    for (int first = 0; first < rows; first += Long.SIZE) {
      long used = -1L >>> Math.max(0, first + Long.SIZE - rows);
      storage.leftOut.setWord(location + first, ~inside[first / Long.SIZE] & used);
    }
  }

  private void addInside(PredictionArea area, FieldSlot[] fields, int location, int rows) {
    boolean isFlat = Math.min(area.dimensions, fields.length) == 2;
    scan.x = read(fields[0], area.centre[0], location, rows, coordinates[0]);
    scan.y = read(fields[1], area.centre[1], location, rows, coordinates[1]);
    scan.z = isFlat ? 0 : read(fields[2], area.centre[2], location, rows, coordinates[2]);
    scan.zs = isFlat ? null : coordinates[2];
    scan.outer = (float) ((area.radius + margin) * (area.radius + margin));
    scan.ranges[1] = rows;
    scan.count = 0;
    storage.kernels.scan(scan);
    for (int i = 0; i < scan.count; i++) {
      inside[scan.picked[i] / Long.SIZE] |= 1L << scan.picked[i];
    }
  }

  /**
   * Reads coordinates as the bits of floats, and returns the centre's. Other kinds of number are
   * measured from the centre, since a float may be too coarse for them far from the origin.
   */
  private float read(FieldSlot axis, double centre, int location, int rows, int[] values) {
    MemorySegment slab = axis.live.slab(Directory.chunk(location));
    long start =
        axis.live.offset(Directory.chunk(location)) + (long) axis.bytes * Directory.row(location);
    if (axis.bytes != Integer.BYTES) {
      for (int row = 0; row < rows; row++) {
        long bits = Pages.read(slab, start + (long) axis.bytes * row, axis.bytes);
        values[row] =
            Float.floatToRawIntBits((float) (storage.numbers.valueOf(axis.field, bits) - centre));
      }
      return 0;
    }
    MemorySegment.copy(slab, Pages.INT, start, values, 0, rows);
    if (storage.numbers.isFloat(axis.field)) {
      return (float) centre;
    }
    double step = storage.numbers.valueOf(axis.field, 1);
    for (int row = 0; row < rows; row++) {
      values[row] = Float.floatToRawIntBits((float) (values[row] * step - centre));
    }
    return 0;
  }
}
