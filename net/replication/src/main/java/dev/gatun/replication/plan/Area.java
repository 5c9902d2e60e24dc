package dev.gatun.replication.plan;

/** The grid of interest: square cells, in rows. */
public record Area(double minX, double minY, double cellSize, int columns, int rows) {
  /** The most cells, counting each once for every layer. */
  public static final int MAX_CELLS = 1 << 22;

  public static Area of(double minX, double minY, double maxX, double maxY, double cellSize) {
    double columns = Math.ceil((maxX - minX) / cellSize);
    double rows = Math.ceil((maxY - minY) / cellSize);
    if (!(cellSize > 0 && columns >= 1 && rows >= 1 && columns * rows <= MAX_CELLS)) {
      throw new IllegalArgumentException(
          "An area has 1 to "
              + MAX_CELLS
              + " cells, not "
              + columns
              + " by "
              + rows
              + ". Give the least coordinates first, and a larger cell size.");
    }
    return new Area(minX, minY, cellSize, (int) columns, (int) rows);
  }

  /**
   * The hysteresis: how far an entity may stray from its cell, and an observer from where its view
   * was last found.
   */
  public double slack() {
    return cellSize / 8;
  }

  public int cells() {
    return columns * rows;
  }

  public double width() {
    return columns * cellSize;
  }

  public double height() {
    return rows * cellSize;
  }
}
