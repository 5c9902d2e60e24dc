package dev.gatun.ecs.spatial;

import dev.gatun.memory.kernel.SphereScan;
import dev.gatun.memory.page.Budget;

/** The columns of a grid's members, in some order. A member is known by its place in that order. */
final class Members {
  final int[][] columns;

  private final GridLayout layout;

  Members(GridLayout layout) {
    this.layout = layout;
    columns = new int[layout.columns][0];
  }

  /** Makes room for this many, and gives up far more room than that. */
  void fit(int count, MemberReader source) {
    for (int column = 0; column < columns.length; column++) {
      columns[column] = source.fit(columns[column], count + SphereScan.PADDING);
    }
  }

  /**
   * The array, or another in its place if it is too short for {@code length} values or far too
   * long.
   */
  static int[] fit(int[] array, int length, Budget budget) {
    return array.length >= length && array.length <= Math.max(1 << 14, 8L * length)
        ? array
        : budget.resize(array, length + length / 4 + 64);
  }

  int location(int member) {
    return columns[GridLayout.LOCATION][member];
  }

  long bits(int column, int bytes, int member) {
    int low = columns[column][member];
    return bytes == Long.BYTES
        ? (long) columns[column + 1][member] << 32 | Integer.toUnsignedLong(low)
        : low;
  }

  /** A coordinate as the state has it, and 0 for an axis that the grid lacks. */
  double coordinate(int axis, int member) {
    if (axis == layout.dimensions) {
      return 0;
    }
    return layout.isFloat
        ? Float.intBitsToFloat(columns[GridLayout.FIRST_AXIS + axis][member])
        : (double) bits(layout.column(layout.axes[axis]), layout.axes[axis].bytes, member);
  }

  double squaredDistance(int member, Point point) {
    double dx = coordinate(0, member) - point.x;
    double dy = coordinate(1, member) - point.y;
    double dz = coordinate(2, member) - point.z;
    return dx * dx + dy * dy + dz * dz;
  }
}
