package dev.gatun.ecs.area;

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
 * Leaves out the entities that lie outside some areas. It reads every position once, which costs a
 * small part of a whole tick, and less than keeping an index of a world in which all may move.
 */
public final class AreaScan {
  /** So that a block's values stay in the first-level cache. */
  private static final int BLOCK_ROWS = 512;

  private final Storage storage;
  private final List<QueryMatch> matches;
  private final FieldSlot[][] axes;
  private final int[] words = new int[BLOCK_ROWS];
  private final double[][] coordinates = new double[3][BLOCK_ROWS];

  /** By row: an area's squared reach, less the squared distance from its centre. */
  private final double[] room = new double[BLOCK_ROWS];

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
    for (int axis = 0; axis < fields.length; axis++) {
      read(fields[axis], location, rows, coordinates[axis]);
    }
    Arrays.fill(inside, 0);
    for (int i = 0; i < areas.size(); i++) {
      PredictionArea area = areas.get(i);
      if (area.dimensions > 0) {
        Arrays.fill(room, (area.radius + margin) * (area.radius + margin));
        for (int axis = 0; axis < Math.min(area.dimensions, fields.length); axis++) {
          subtractSquares(coordinates[axis], area.centre[axis]);
        }
        addInside();
      }
    }
    for (int first = 0; first < rows; first += Long.SIZE) {
      long used = -1L >>> Math.max(0, first + Long.SIZE - rows);
      storage.leftOut.setWord(location + first, ~inside[first / Long.SIZE] & used);
    }
  }

  private void subtractSquares(double[] values, double centre) {
    for (int row = 0; row < BLOCK_ROWS; row++) {
      room[row] -= (values[row] - centre) * (values[row] - centre);
    }
  }

  /** By the signs, since a branch would be guessed wrong for each row that is inside. */
  private void addInside() {
    for (int word = 0; word < inside.length; word++) {
      long outside = 0;
      for (int bit = 0; bit < Long.SIZE; bit++) {
        outside |= Double.doubleToRawLongBits(room[word * Long.SIZE + bit]) >>> 63 << bit;
      }
      inside[word] |= ~outside;
    }
  }

  private void read(FieldSlot axis, int location, int rows, double[] values) {
    MemorySegment slab = axis.live.slab(Directory.chunk(location));
    long start =
        axis.live.offset(Directory.chunk(location)) + (long) axis.bytes * Directory.row(location);
    if (axis.bytes != Integer.BYTES) {
      for (int row = 0; row < rows; row++) {
        long bits = Pages.read(slab, start + (long) axis.bytes * row, axis.bytes);
        values[row] = storage.numbers.valueOf(axis.field, bits);
      }
      return;
    }
    MemorySegment.copy(slab, Pages.INT, start, words, 0, rows);
    if (storage.numbers.isFloat(axis.field)) {
      for (int row = 0; row < BLOCK_ROWS; row++) {
        values[row] = Float.intBitsToFloat(words[row]);
      }
    } else {
      double step = storage.numbers.valueOf(axis.field, 1);
      for (int row = 0; row < BLOCK_ROWS; row++) {
        values[row] = words[row] * step;
      }
    }
  }
}
