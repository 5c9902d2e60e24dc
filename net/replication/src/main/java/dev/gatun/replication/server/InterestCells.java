package dev.gatun.replication.server;

import dev.gatun.replication.plan.Area;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * The places that a client can watch, and the rows in each. Every row is in at most one.
 *
 * <pre>
 * | everywhere | each player's own | outside the area, for each layer | the area, row by row, for layer 0 | ...
 * </pre>
 *
 * Kinds that every profile watches equally far share a layer.
 */
final class InterestCells {
  static final int NONE = -1;
  static final int EVERYWHERE = 0;

  final Area area;
  final int count;

  /** The ids of each cell's rows. */
  final IntLists members = new IntLists();

  /** How many clients watch each cell. No change is noted in a cell that none does. */
  final AtomicIntegerArray watchers;

  private final double cellsPerUnit;
  private final int firstOutside;
  private final int firstOfArea;

  /** For each layer, each profile's radius, or -1. */
  private final List<List<Double>> layers;

  private final ReplicationSpec declared;

  InterestCells(ReplicationSpec declared, int players) {
    this.declared = declared;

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
    firstOutside = own(players);
    firstOfArea = firstOutside + layers.size();
    count = firstOfArea + layers.size() * area.cells();
    watchers = new AtomicIntegerArray(count);
  }

  private List<Double> radii(KindSpec kind) {
    return declared.profiles().stream()
        .map(profile -> profile.radii().getOrDefault(kind.name(), -1.0))
        .toList();
  }

  static int own(int player) {
    return 1 + player;
  }

  int watcherCount(int cell) {
    return cell == NONE ? 0 : watchers.getPlain(cell);
  }

  int outside(int layer) {
    return firstOutside + layer;
  }

  boolean isOutside(int cell) {
    return cell >= firstOutside && cell < firstOfArea;
  }

  boolean isInArea(int cell) {
    return cell >= firstOfArea;
  }

  double outsideRadius(int cell, int profile) {
    return radius(cell - firstOutside, profile);
  }

  double centreX(int cell) {
    return area.minX() + ((cell - firstOfArea) % area.columns() + 0.5) * area.cellSize();
  }

  double centreY(int cell) {
    int row = (cell - firstOfArea) / area.columns() % area.rows();
    return area.minY() + (row + 0.5) * area.cellSize();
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

  /** A kind's one cell, the first of its layer, or {@link #NONE} if no profile watches it. */
  int firstOf(KindSpec kind) {
    int layer = layers.indexOf(radii(kind));
    return kind.place() instanceof KindSpec.Place.Everywhere
        ? EVERYWHERE
        : layer < 0 ? NONE : firstOf(layer);
  }

  /** The cell for a point: {@code current}, while the point is near that. */
  int cellAt(int firstOfLayer, double worldX, double worldY, int current) {
    if (firstOfLayer == NONE) {
      return NONE;
    }
    double x = worldX - area.minX();
    double y = worldY - area.minY();
    int number = current - firstOfLayer;
    if (number >= 0
        && number < area.cells()
        && isNear(x, number % area.columns())
        && isNear(y, number / area.columns())) {
      return current;
    }
    return x >= 0 && x <= area.width() && y >= 0 && y <= area.height()
        ? firstOfLayer + row(y) * area.columns() + column(x)
        : outside((firstOfLayer - firstOfArea) / area.cells());
  }

  /** Whether a coordinate is within the slack of a row or a column. */
  private boolean isNear(double coordinate, int line) {
    return Math.abs(coordinate - (line + 0.5) * area.cellSize())
        <= area.cellSize() / 2 + area.slack();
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
}
