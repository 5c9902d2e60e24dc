package dev.gatun.ecs.spatial;

import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.access.FoundMember;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.FieldTable;
import dev.gatun.ecs.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Which columns a grid keeps of its members, and how its coordinates become cells. Immutable.
 *
 * <pre>
 * columns of ints  | location | a float for each axis | each field, in two halves if it is wide |
 * </pre>
 *
 * A coordinate that is a float already has no second column.
 */
final class GridLayout {
  static final int LOCATION = FoundMember.LOCATION;
  static final int FIRST_AXIS = 1;

  /** Adding this to a double that is not huge leaves the nearest whole number in the low bits. */
  private static final double TO_WHOLE = 0x1.8p52;

  final SpatialGrid grid;
  final NumberKind kind;
  final boolean isFloat;

  /** The size of one step of a coordinate. */
  final double step;

  /** In steps. */
  final double cellSize;

  final int dimensions;
  final FieldSlot[] axes;
  final FieldSlot[] fields;

  final int columns;

  /** Cells further from the origin than this have no bucket of their own. */
  final double farCell;

  final double cellsPerStep;
  private final FieldTable carried;
  final int[] columnByOrdinal;
  private final FieldSlot[] fieldByColumn;

  GridLayout(SpatialGrid grid, Storage storage) {
    this.grid = grid;
    kind = NumberKind.of(grid.x());
    isFloat = storage.numbers.isFloat(grid.x());
    step = isFloat ? 1 : storage.numbers.valueOf(grid.x(), 1);
    cellSize = grid.cellSize() / step;
    cellsPerStep = Math.clamp(1 / cellSize, Float.MIN_NORMAL, Float.MAX_VALUE);
    farCell = isFloat ? 0x1p21 : 0x1p50;
    axes =
        Stream.of(grid.x(), grid.y(), grid.z())
            .filter(Objects::nonNull)
            .map(storage.schema::slot)
            .toArray(FieldSlot[]::new);
    dimensions = axes.length;
    fields = grid.fields().stream().map(storage.schema::slot).toArray(FieldSlot[]::new);
    carried = new FieldTable(List.of(fields));
    columnByOrdinal = new int[storage.schema.fieldCount()];
    int next = FIRST_AXIS + dimensions;
    for (FieldSlot field : fields) {
      int axis = List.of(axes).indexOf(field);
      if (isFloat && axis >= 0) {
        columnByOrdinal[field.ordinal] = FIRST_AXIS + axis;
      } else {
        columnByOrdinal[field.ordinal] = next;
        next += field.bytes == Long.BYTES ? 2 : 1;
      }
    }
    columns = next;

    fieldByColumn = new FieldSlot[columns];
    System.arraycopy(axes, 0, fieldByColumn, FIRST_AXIS, dimensions);
    for (FieldSlot field : fields) {
      Arrays.fill(
          fieldByColumn,
          column(field),
          column(field) + Math.ceilDiv(field.bytes, Integer.BYTES),
          field);
    }
  }

  boolean carries(FieldSlot field) {
    return carried.find(field.field) != null;
  }

  /** The field that any column but the locations comes from. */
  FieldSlot field(int column) {
    return fieldByColumn[column];
  }

  /** The column of a field, or of its low half. */
  int column(FieldSlot field) {
    return columnByOrdinal[field.ordinal];
  }

  int column(Field field) {
    FieldSlot slot = carried.find(field);
    if (slot == null) {
      throw notCarried(field);
    }
    return column(slot);
  }

  private IllegalArgumentException notCarried(Field field) {
    return new IllegalArgumentException(
        "The grid of "
            + grid.fields()
            + " does not carry "
            + field
            + ". Make it with carrying(...), and name the field there.");
  }

  /** The value of a coordinate's bits. */
  double decode(long bits) {
    return isFloat ? Float.intBitsToFloat((int) bits) : (double) bits;
  }

  /** The nearest whole number of cells. It never falls as the coordinate rises. */
  double cell(double coordinate) {
    return Math.rint(
        isFloat ? (float) coordinate * (float) cellsPerStep : coordinate * cellsPerStep);
  }

  /** For a coordinate that is no float. */
  int lowBitsOfCell(double coordinate) {
    return (int) Double.doubleToRawLongBits(coordinate * cellsPerStep + TO_WHOLE);
  }

  String describe(Point point) {
    return "("
        + point.x * step
        + ", "
        + point.y * step
        + (dimensions == 3 ? ", " + point.z * step : "")
        + ")";
  }

  void require(boolean rightKind) {
    if (!rightKind) {
      throw kind.mismatch(grid);
    }
  }
}
