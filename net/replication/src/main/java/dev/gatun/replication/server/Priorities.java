package dev.gatun.replication.server;

import com.carrotsearch.hppc.IntDoubleHashMap;
import dev.gatun.replication.plan.Area;

/** Says which records matter most to a viewer that cannot be sent them all. */
final class Priorities {
  private static final double RESERVE_DISCOUNT = 1024;

  private final EncodedRows rows;
  private final InterestCells cells;
  private final IntDoubleHashMap distanceByCell = new IntDoubleHashMap(1 << 9);

  Priorities(EncodedRows rows, InterestCells cells) {
    this.rows = rows;
    this.cells = cells;
  }

  /** Whether a record goes in every snapshot, whatever the budget. */
  boolean cannotWait(Viewer viewer, int id, long due) {
    int row = rows.withId(id);
    // When the owner's copy goes, the shared one takes its place, and so must be right.
    return (due & Records.TAKES_AWAY) != 0
        || rows.shape(row).isPredicted
        || (rows.shape(row).encoding.kind.mayBeOwned()
            && viewer.held.containsKey(id + 1)
            && !viewer.owns(row));
  }

  /** Precedes a viewer's {@link #of}. */
  void begin() {
    distanceByCell.clear();
  }

  /** It rises with every tick that a record waits, so none waits for ever. */
  float of(Viewer viewer, int id, long waitedTicks) {
    int row = rows.withId(id);
    double cellsAway = distance(viewer, row) / cells.area.cellSize();
    // A client shows its own copy, so the shared one is only in reserve.
    double weight =
        rows.shape(row).encoding.kind.priority() / (viewer.owns(row) ? RESERVE_DISCOUNT : 1);
    return (float) (weight * (double) waitedTicks / (1 + cellsAway));
  }

  /** It goes by cells, so that the order of records tells nothing finer of a position. */
  private double distance(Viewer viewer, int row) {
    int cell = rows.get(row, EncodedRows.CELL);
    if (!distanceByCell.containsKey(cell)) {
      double distance =
          cells.isOutside(cell)
              ? cells.outsideRadius(cell, viewer.profile)
              : cells.isInArea(cell)
                  ? viewer.distanceTo(cells.centreX(cell), cells.centreY(cell))
                  : 0;
      // A view of infinite radius must not starve what is outside the area.
      distanceByCell.put(cell, Math.min(distance, Area.MAX_CELLS * cells.area.cellSize()));
    }
    return distanceByCell.get(cell);
  }
}
