package dev.gatun.replication.server;

import dev.gatun.replication.EntityKind;
import dev.gatun.replication.plan.Area;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec;
import java.util.List;
import java.util.Objects;

/**
 * The places that a client can watch, and the rows in each. Every row is in at most one, so what a
 * client holds follows from the cells that it watches, and no table of clients by entities is kept.
 *
 * <pre>
 * | everywhere | each player's own | the area, row by row, for layer 0 | for layer 1 | ...
 * </pre>
 *
 * Kinds that every profile watches equally far share a layer.
 */
final class InterestCells {
  static final int NONE = -1;
  static final int EVERYWHERE = 0;

  /** A client's team bit when it has none. */
  static final long NO_TEAM = 1L << EntityKind.MAX_TEAMS;

  final Area area;
  final int count;

  /** How many clients hold each cell's entities. Nothing is logged for a cell that none does. */
  final short[] holders;

  private final EncodedRows rows;
  private final double cellsPerUnit;
  private final int firstOfArea;
  private final int[] firstRows;

  /** For each layer, each profile's radius, or -1. */
  private final List<List<Double>> layers;

  private final ReplicationSpec declared;

  InterestCells(ReplicationSpec declared, int players, EncodedRows rows) {
    this.declared = declared;
    this.rows = rows;
    area = Objects.requireNonNullElse(declared.area(), new Area(0, 0, 1, 1, 1));
    layers =
        declared.kinds().stream()
            .map(this::radii)
            .filter(radii -> radii.stream().anyMatch(radius -> radius >= 0))
            .distinct()
            .toList();
    if ((long) layers.size() * area.cells() > Area.MAX_CELLS) {
      throw new IllegalArgumentException(
          "The area's "
              + area.cells()
              + " cells are needed "
              + layers.size()
              + " times, once for each distance at which kinds are watched, and the limit is "
              + Area.MAX_CELLS
              + ". Use larger cells, or watch more kinds equally far.");
    }
    cellsPerUnit = 1 / area.cellSize();
    firstOfArea = own(players);
    count = firstOfArea + layers.size() * area.cells();
    holders = new short[count];
    firstRows = new int[count];
  }

  private List<Double> radii(KindSpec kind) {
    return declared.profiles().stream()
        .map(profile -> profile.radii().getOrDefault(kind.name(), -1.0))
        .toList();
  }

  static int own(int player) {
    return 1 + player;
  }

  static long teamBit(int team) {
    return team < 0 ? NO_TEAM : 1L << team;
  }

  /** The team bits of the clients that may see an entity. */
  static long visibleTo(int hiddenFrom) {
    return hiddenFrom == 0 ? -1 : Integer.toUnsignedLong(~hiddenFrom);
  }

  int layerCount() {
    return layers.size();
  }

  double radius(int layer, int profile) {
    return layers.get(layer).get(profile);
  }

  int firstOf(int layer) {
    return firstOfArea + layer * area.cells();
  }

  /** The first cell of a kind's layer, or {@link #NONE} if no profile watches it. */
  int firstOf(KindSpec kind) {
    int layer = layers.indexOf(radii(kind));
    return layer < 0 ? NONE : firstOf(layer);
  }

  /** The cell for a point inside the area: {@code current}, while the point is near that. */
  int cellAt(int firstOfLayer, double x, double y, int current) {
    int cell = firstOfLayer + row(y) * area.columns() + column(x);
    if (cell == current || current == NONE) {
      return cell;
    }
    int row = (current - firstOfLayer) / area.columns();
    int column = (current - firstOfLayer) % area.columns();
    return Math.max(gap(x, column), gap(y, row)) <= area.slack() ? current : cell;
  }

  int column(double x) {
    return Math.max(0, Math.min((int) (x * cellsPerUnit), area.columns() - 1));
  }

  int row(double y) {
    return Math.max(0, Math.min((int) (y * cellsPerUnit), area.rows() - 1));
  }

  /** How far a coordinate is from a row or a column. */
  double gap(double coordinate, int line) {
    double low = line * area.cellSize();
    return Math.max(0, Math.max(low - coordinate, coordinate - low - area.cellSize()));
  }

  int firstRow(int cell) {
    return firstRows[cell];
  }

  /** Moves a row's bytes to another place, and mends the links to it. */
  void relocate(int from, int to) {
    rows.relocate(from, to);
    int cell = rows.get(to, EncodedRows.CELL);
    int previous = rows.get(to, EncodedRows.PREVIOUS);
    int next = rows.get(to, EncodedRows.NEXT);
    if (cell != NONE && previous == EncodedRows.NONE) {
      firstRows[cell] = to;
    } else if (cell != NONE) {
      rows.set(previous, EncodedRows.NEXT, to);
    }
    if (cell != NONE && next != EncodedRows.NONE) {
      rows.set(next, EncodedRows.PREVIOUS, to);
    }
  }

  /** Moves a row to another cell, or to none. */
  void move(int row, int to) {
    int from = rows.get(row, EncodedRows.CELL);
    if (from != NONE) {
      int previous = rows.get(row, EncodedRows.PREVIOUS);
      int next = rows.get(row, EncodedRows.NEXT);
      if (previous == EncodedRows.NONE) {
        firstRows[from] = next;
      } else {
        rows.set(previous, EncodedRows.NEXT, next);
      }
      if (next != EncodedRows.NONE) {
        rows.set(next, EncodedRows.PREVIOUS, previous);
      }
    }
    rows.set(row, EncodedRows.CELL, to);
    if (to != NONE) {
      rows.set(row, EncodedRows.PREVIOUS, EncodedRows.NONE);
      rows.set(row, EncodedRows.NEXT, firstRows[to]);
      if (firstRows[to] != EncodedRows.NONE) {
        rows.set(firstRows[to], EncodedRows.PREVIOUS, row);
      }
      firstRows[to] = row;
    }
  }
}
