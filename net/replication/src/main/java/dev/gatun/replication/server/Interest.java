package dev.gatun.replication.server;

import dev.gatun.memory.buffer.LongList;

/** Finds the cells that a client should hold, from its observers and its profile. */
final class Interest {
  private final EncodedRows rows;
  private final InterestCells cells;

  /** Ranges of cells: the first in the high half, and the end in the low. */
  private final LongList ranges = new LongList();

  Interest(EncodedRows rows, InterestCells cells) {
    this.rows = rows;
    this.cells = cells;
  }

  /** Fills the viewer's wanted cells, and returns the team that it should be in. */
  int find(Viewer viewer) {
    ranges.clear();
    add(InterestCells.EVERYWHERE, InterestCells.EVERYWHERE + 1);
    // A player with no observer, as between two lives, stays in its team.
    int team = viewer.team;
    if (viewer.player >= 0) {
      int own = InterestCells.own(viewer.player);
      add(own, own + 1);
      int oldest = Integer.MAX_VALUE;
      for (int row = cells.firstRow(own);
          row != EncodedRows.NONE;
          row = rows.get(row, EncodedRows.NEXT)) {
        RowShape shape = rows.shape(row);
        if (shape.encoding.kind.observes()) {
          long anchor = EncodedRows.offset(row) + shape.anchor;
          addAround(
              rows.bytes.getDouble(anchor),
              rows.bytes.getDouble(anchor + Double.BYTES),
              viewer.profile);
          if (shape.encoding.kind.team() != null && rows.get(row, EncodedRows.ID) < oldest) {
            oldest = rows.get(row, EncodedRows.ID);
            team = rows.team(row);
          }
        }
      }
    }
    for (int i = 0; i < viewer.viewpoints.length; i += 2) {
      addAround(
          cells.area.insideX(viewer.viewpoints[i]),
          cells.area.insideY(viewer.viewpoints[i + 1]),
          viewer.profile);
    }
    ranges.sort();
    viewer.wanted.size = 0;
    for (int i = 0; i < ranges.size(); i++) {
      viewer.wanted.add((int) (ranges.get(i) >>> 32), (int) ranges.get(i));
    }
    return viewer.givenTeam == Viewer.OBSERVERS_TEAM ? team : viewer.givenTeam;
  }

  private void addAround(double x, double y, int profile) {
    for (int layer = 0; layer < cells.layerCount(); layer++) {
      double radius = cells.radius(layer, profile);
      if (radius < 0) {
        continue;
      }
      // The observer may be one slack from here, and an entity one outside its cell on both axes.
      double reach = radius + (1 + Math.sqrt(2)) * cells.area.slack();
      for (int row = cells.row(y - reach), last = cells.row(y + reach); row <= last; row++) {
        double gap = cells.gap(y, row);
        double half = Math.sqrt(Math.max(0, reach * reach - gap * gap));
        int first = cells.firstOf(layer) + row * cells.area.columns();
        add(first + cells.column(x - half), first + cells.column(x + half) + 1);
      }
    }
  }

  private void add(int first, int end) {
    ranges.accept((long) first << 32 | end);
  }
}
