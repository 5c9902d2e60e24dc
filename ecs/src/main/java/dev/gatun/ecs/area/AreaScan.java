package dev.gatun.ecs.area;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses the entities that lie inside some areas. It reads every position once, which costs a
 * small part of a whole tick, and less than keeping an index of a world in which all may move.
 */
public final class AreaScan {
  /** So that a block's values stay in the first-level cache. */
  private static final int BLOCK_ROWS = 512;

  private final Storage storage;
  private final PredictedEntities predicted;
  private final List<QueryMatch> matches;
  private final FieldSlot[][] axes;
  private final int[] words = new int[BLOCK_ROWS];
  private final double[][] coordinates = new double[3][BLOCK_ROWS];
  private final double[] squares = new double[BLOCK_ROWS];
  private final boolean[] chosen = new boolean[BLOCK_ROWS];

  /** Refuses a rule that names a component which the world lacks. */
  public AreaScan(Storage storage, PredictedEntities predicted, List<AreaRule> rules) {
    this.storage = storage;
    this.predicted = predicted;
    matches = rules.stream().map(rule -> storage.tables.match(rule.entities())).toList();
    axes =
        rules.stream()
            .map(rule -> rule.axes().stream().map(storage.schema::slot).toArray(FieldSlot[]::new))
            .toArray(FieldSlot[][]::new);
  }

  /** Has partial ticks run on the live entities that are within {@code margin} of an area. */
  public void choose(List<Area> areas, double margin) {
    predicted.restart(matches);
    for (int rule = 0; rule < axes.length; rule++) {
      for (int i = 0; i < matches.get(rule).tableCount(); i++) {
        Table table = matches.get(rule).table(i);
        int size = table.size(storage.store.live());
        for (int first = 0; first < size; first += BLOCK_ROWS) {
          choose(
              axes[rule], table.location(first), Math.min(BLOCK_ROWS, size - first), areas, margin);
        }
      }
    }
  }

  private void choose(FieldSlot[] fields, int location, int rows, List<Area> areas, double margin) {
    for (int axis = 0; axis < fields.length; axis++) {
      read(fields[axis], location, rows, coordinates[axis]);
    }
    Arrays.fill(chosen, false);
    for (int i = 0; i < areas.size(); i++) {
      Area area = areas.get(i);
      if (area.dimensions > 0) {
        Arrays.fill(squares, 0);
        for (int axis = 0; axis < Math.min(area.dimensions, fields.length); axis++) {
          addSquares(coordinates[axis], area.centre[axis]);
        }
        addNear(location, rows, (area.radius + margin) * (area.radius + margin));
      }
    }
  }

  private void addSquares(double[] values, double centre) {
    for (int row = 0; row < BLOCK_ROWS; row++) {
      squares[row] += (values[row] - centre) * (values[row] - centre);
    }
  }

  private void addNear(int location, int rows, double squaredReach) {
    for (int row = 0; row < rows; row++) {
      if (squares[row] <= squaredReach && !chosen[row]) {
        chosen[row] = true;
        predicted.add(storage.tables.liveHandle(location + row));
      }
    }
  }

  private void read(FieldSlot axis, int location, int rows, double[] values) {
    MemorySegment slab = axis.live.slab(Directory.chunk(location));
    long start =
        axis.live.offset(Directory.chunk(location)) + (long) axis.bytes * Directory.row(location);
    if (axis.bytes != Integer.BYTES) {
      for (int row = 0; row < rows; row++) {
        long bits = Pages.read(slab, start + (long) axis.bytes * row, axis.bytes);
        values[row] = AreaRule.coordinate(axis.field, bits, storage.numbers);
      }
      return;
    }
    MemorySegment.copy(slab, Pages.INT, start, words, 0, rows);
    if (axis.field instanceof FloatField
        || (axis.field instanceof RealField && storage.numbers.mode() == Numbers.Mode.FLOAT)) {
      for (int row = 0; row < BLOCK_ROWS; row++) {
        values[row] = Float.intBitsToFloat(words[row]);
      }
    } else {
      double step = AreaRule.coordinate(axis.field, 1, storage.numbers);
      for (int row = 0; row < BLOCK_ROWS; row++) {
        values[row] = words[row] * step;
      }
    }
  }
}
