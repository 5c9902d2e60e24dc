package dev.gatun.ecs.access;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.memory.page.PageReader;

/** One view's access to one grid. Each field lies in pages of its own, row after row. */
public final class GridCells implements GridView.Writable {
  private final ComponentSlot grid;
  private final PageReader state;
  private final Permit permit;
  private final NanCheck nans;

  GridCells(ComponentSlot grid, PageReader state, Permit permit, NanCheck nans) {
    if (grid.home != ComponentSlot.Home.GRID) {
      throw new IllegalArgumentException(grid + " is no grid. Read and write it by field.");
    }
    this.grid = grid;
    this.state = state;
    this.permit = permit;
    this.nans = nans;
  }

  @Override
  public int width() {
    return grid.width;
  }

  @Override
  public int height() {
    return grid.height;
  }

  @Override
  public long bits(int x, int y, Field field) {
    FieldSlot slot = permit.readable(own(field));
    long address = slot.byIndex.address(cell(x, y));
    if (permit.tracer != null) {
      permit.tracer.cell(address);
    }
    return state.read(address, slot.bytes);
  }

  @Override
  public void setBits(int x, int y, Field field, long bits) {
    FieldSlot slot = permit.writable(own(field));
    if (nans.refuses(field, bits)) {
      NanCheck.requireHeld(field, Entity.NONE, bits(x, y, field));
    }
    slot.byIndex.update(cell(x, y), field.checkBits(bits));
  }

  @Override
  public void fillBits(int x, int y, int width, int height, Field field, long bits) {
    FieldSlot slot = permit.writable(own(field));
    if (nans.refuses(field, field.checkBits(bits))) {
      throw NanCheck.refusal(field, Entity.NONE);
    }
    if ((x | y | width | height) < 0 || width > grid.width - x || height > grid.height - y) {
      throw outside(width + " by " + height + " cells from (" + x + ", " + y + ")");
    }
    for (int row = y; row < y + height; row++) {
      for (int column = x; column < x + width; column++) {
        slot.byIndex.update(row * grid.width + column, bits);
      }
    }
  }

  private Field own(Field field) {
    if (!field.owner().equals(grid.component)) {
      throw new IllegalArgumentException(field + " is not a field of the grid " + grid + ".");
    }
    return field;
  }

  private int cell(int x, int y) {
    if (!contains(x, y)) {
      throw outside("cell (" + x + ", " + y + ")");
    }
    return y * grid.width + x;
  }

  private IndexOutOfBoundsException outside(String what) {
    return new IndexOutOfBoundsException(
        "The grid "
            + grid
            + " is "
            + grid.width
            + " by "
            + grid.height
            + ", so it has no "
            + what
            + ". Test contains first.");
  }
}
