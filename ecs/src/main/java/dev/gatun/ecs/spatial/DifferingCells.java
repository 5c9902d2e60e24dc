package dev.gatun.ecs.spatial;

import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageReader;

/**
 * The cells of one grid in which a member lies that two timelines disagree about. Its z is left
 * out.
 */
public final class DifferingCells {
  private static final int SIDE_BITS = 9;
  private static final int SIDE = 1 << SIDE_BITS;

  private final GridIndex grid;

  /** Each is x in the high half and y in the low. */
  private final LongList cells = new LongList();

  /** The same cells, wrapped around a square, for small searches. */
  private final long[] wrapped = new long[SIDE * SIDE / Long.SIZE];

  public DifferingCells(GridIndex grid) {
    this.grid = grid;
  }

  public boolean carries(FieldSlot field) {
    return grid.layout.carries(field);
  }

  public boolean hasColdTerms() {
    return grid.match.hasColdTerms();
  }

  public boolean covers(Table table) {
    return grid.match.contains(table);
  }

  /** Adds the cell of the row at {@code location}, as it is in {@code state}. */
  public void add(PageReader state, int location) {
    long x = cell(state, grid.layout.axes[0], location);
    long y = cell(state, grid.layout.axes[1], location);
    cells.accept(x << 32 | (y & 0xFFFFFFFFL));
    wrapped[bit(x, y) >>> 6] |= 1L << bit(x, y);
  }

  private long cell(PageReader state, FieldSlot field, int location) {
    return (int)
        grid.layout.cell(
            grid.layout.decode(
                state.read(EntityFields.address(field, location, field.bytes), field.bytes)));
  }

  /** Whether any may lie within these bounds, which are inclusive. */
  public boolean anyWithin(int left, int top, int right, int bottom) {
    if (((double) right - left + 1) * ((double) bottom - top + 1) >= cells.size()) {
      for (int i = 0; i < cells.size(); i++) {
        long x = cells.get(i) >> 32;
        int y = (int) cells.get(i);
        if (x >= left && x <= right && y >= top && y <= bottom) {
          return true;
        }
      }
      return false;
    }
    for (long y = top; y <= bottom; y++) {
      for (long x = left; x <= right; x++) {
        if ((wrapped[bit(x, y) >>> 6] & 1L << bit(x, y)) != 0) {
          return true;
        }
      }
    }
    return false;
  }

  public void clear() {
    for (int i = 0; i < cells.size(); i++) {
      wrapped[bit(cells.get(i) >> 32, cells.get(i)) >>> 6] = 0;
    }
    cells.clear();
  }

  private static int bit(long x, long y) {
    return ((int) y & (SIDE - 1)) << SIDE_BITS | ((int) x & (SIDE - 1));
  }
}
