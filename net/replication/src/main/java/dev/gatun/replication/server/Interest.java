package dev.gatun.replication.server;

import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.plan.Area;
import dev.gatun.replication.plan.KindSpec;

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

  /** Renews the viewer's cells, and returns the team that it should be in. */
  int find(Viewer viewer) {
    ranges.clear();
    viewer.points.clear();
    add(InterestCells.EVERYWHERE, InterestCells.EVERYWHERE + 1);
    boolean hasTeamField = false;
    int teams = 0;
    if (viewer.player >= 0) {
      int own = InterestCells.own(viewer.player);
      add(own, own + 1);
      for (int id = cells.members.first(own); id != 0; id = cells.members.next(id)) {
        int row = rows.withId(id - 1);
        KindSpec kind = rows.shape(row).encoding.kind;
        if (kind.observes() && !viewer.isWithheld(rows.withId(id))) {
          addAround(rows.anchor(row, 0), rows.anchor(row, 1), viewer);
          if (kind.team() != null) {
            hasTeamField = true;
            teams |= rows.team(row) < 0 ? 0 : 1 << rows.team(row);
          }
        }
      }
    }
    for (int i = 0; i < viewer.viewpoints.length; i += 2) {
      addAround(viewer.viewpoints[i], viewer.viewpoints[i + 1], viewer);
    }
    ranges.sort();
    LongList bounds = viewer.cells;
    bounds.clear();
    for (int i = 0; i < ranges.size(); i++) {
      long first = ranges.get(i) >>> Integer.SIZE;
      long end = ranges.get(i) & 0xFFFFFFFFL;
      int last = bounds.size() - 1;
      if (last > 0 && first <= bounds.get(last)) {
        bounds.set(last, Math.max(bounds.get(last), end));
      } else {
        bounds.accept(first);
        bounds.accept(end);
      }
    }
    if (viewer.givenTeam != Viewer.OBSERVERS_TEAM) {
      return viewer.givenTeam;
    }
    // A player with no observer, as between two lives, stays in its team.
    return hasTeamField ? teamAmong(teams, viewer.team) : viewer.team;
  }

  /** Observers that disagree move nobody into a team, or a captured one would open the enemy's. */
  private static int teamAmong(int teams, int present) {
    if (Integer.bitCount(teams) == 1) {
      return Integer.numberOfTrailingZeros(teams);
    }
    return present >= 0 && (teams & 1 << present) != 0 ? present : -1;
  }

  private void addAround(double worldX, double worldY, Viewer viewer) {
    viewer.points.accept(Double.doubleToRawLongBits(worldX));
    viewer.points.accept(Double.doubleToRawLongBits(worldY));
    Area area = cells.area;
    double x = worldX - area.minX();
    double y = worldY - area.minY();
    for (int layer = 0; layer < cells.layerCount(); layer++) {
      double radius = cells.radius(layer, viewer.profile);
      if (radius < 0) {
        continue;
      }
      // The observer may be one slack from here, and an entity one outside its cell on both axes.
      double reach = radius + (1 + Math.sqrt(2)) * area.slack();
      if (Math.min(Math.min(x, area.width() - x), Math.min(y, area.height() - y)) < reach) {
        add(cells.outside(layer), cells.outside(layer) + 1);
      }
      for (int row = cells.row(y - reach), last = cells.row(y + reach); row <= last; row++) {
        double gap = cells.gap(y, row);
        double half = Math.sqrt(reach * reach - gap * gap);
        int first = cells.firstOf(layer) + row * area.columns();
        if (x + half >= 0 && x - half <= area.width()) {
          add(first + cells.column(x - half), first + cells.column(x + half) + 1);
        }
      }
    }
  }

  private void add(int first, int end) {
    ranges.accept((long) first << 32 | end);
  }
}
