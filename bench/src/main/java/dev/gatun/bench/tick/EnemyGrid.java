package dev.gatun.bench.tick;

import java.util.Arrays;

/**
 * {@link PlainSwarm}'s drones, chained by cell. A tick has only about a thousand searches, so a
 * counting sort adds more to the build than it saves them.
 */
final class EnemyGrid {
  private static final float CELLS_PER_UNIT = 1f / 4;

  private final SwarmRows drones;
  private final float edge;
  private final int side;
  private final int[] first;
  private final int[] next;

  EnemyGrid(SwarmRows drones, float edge) {
    this.drones = drones;
    this.edge = edge;
    side = cell(edge) + 1;
    first = new int[side * side];
    next = new int[drones.x.length];
  }

  private int cell(float coordinate) {
    return (int) ((coordinate + edge) * CELLS_PER_UNIT);
  }

  void build() {
    // In a loop of their own, the cells are worked out by vectors.
    for (int row = 0; row < drones.size; row++) {
      next[row] = cell(drones.y[row]) * side + cell(drones.x[row]);
    }
    Arrays.fill(first, -1);
    for (int row = 0; row < drones.size; row++) {
      int cell = next[row];
      next[row] = first[cell];
      first[cell] = row;
    }
  }

  /** The row of the drone with the lowest index that is near and of another team, or -1. */
  int enemyNear(int team, float x, float y, float radius) {
    int left = Math.max(0, cell(x - radius));
    int right = Math.min(side - 1, cell(x + radius));
    int bottom = Math.min(side - 1, cell(y + radius));
    int found = -1;
    for (int line = Math.max(0, cell(y - radius)); line <= bottom; line++) {
      for (int cell = line * side + left; cell <= line * side + right; cell++) {
        for (int row = first[cell]; row >= 0; row = next[row]) {
          if (drones.team[row] != team) {
            double dx = (double) drones.x[row] - x;
            double dy = (double) drones.y[row] - y;
            if (dx * dx + dy * dy <= (double) radius * radius
                && (found < 0 || (int) drones.handle[row] < (int) drones.handle[found])) {
              found = row;
            }
          }
        }
      }
    }
    return found;
  }
}
