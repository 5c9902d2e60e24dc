package dev.gatun.bench.tick;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Agents that push each other apart, on plain arrays that a counting sort puts in cell order. */
final class PlainFlock {
  static final int AGENTS = 100_000;
  static final float RADIUS = 4;

  /** This gives each agent about ten neighbours. */
  static final float SIDE = (float) Math.sqrt(5.0 * AGENTS);

  static final float SECONDS = 1f / 60;

  /** The grid has a border of empty cells, so that every agent has nine to look in. */
  private static final int WIDTH = (int) (SIDE / RADIUS) + 3;

  final float[] x = new float[AGENTS];
  final float[] y = new float[AGENTS];
  final float[] vx = new float[AGENTS];
  final float[] vy = new float[AGENTS];

  private final int[] cellOf = new int[AGENTS];
  private final int[] starts = new int[WIDTH * WIDTH + 1];
  private final int[] sortedAgent = new int[AGENTS];
  private final float[] sortedX = new float[AGENTS];
  private final float[] sortedY = new float[AGENTS];

  PlainFlock() {
    SplittableRandom random = new SplittableRandom(1);
    for (int agent = 0; agent < AGENTS; agent++) {
      x[agent] = random.nextFloat(SIDE);
      y[agent] = random.nextFloat(SIDE);
    }
  }

  /** How hard a neighbour at this offset pushes: not at all beyond the radius. */
  static float weight(float dx, float dy) {
    float overlap = RADIUS * RADIUS - (dx * dx + dy * dy);
    // The greater of it and 0, without the cost of Math.max's care for NaN.
    return (overlap + Math.abs(overlap)) * 0.5f;
  }

  static float pushed(float velocity, float push) {
    return velocity * 0.9f + push * 0.01f;
  }

  void step() {
    sort();
    for (int cell = WIDTH + 1; cell < WIDTH * (WIDTH - 1) - 1; cell++) {
      for (int at = starts[cell]; at < starts[cell + 1]; at++) {
        push(at, cell);
      }
    }
    move(x, vx);
    move(y, vy);
  }

  private void sort() {
    for (int agent = 0; agent < AGENTS; agent++) {
      int column = (int) (x[agent] / RADIUS) + 1;
      int line = (int) (y[agent] / RADIUS) + 1;
      cellOf[agent] = line * WIDTH + column;
    }
    Arrays.fill(starts, 0);
    for (int cell : cellOf) {
      starts[cell]++;
    }
    for (int cell = 0, end = 0; cell < starts.length; cell++) {
      end += starts[cell];
      starts[cell] = end;
    }
    for (int agent = 0; agent < AGENTS; agent++) {
      int at = --starts[cellOf[agent]];
      sortedAgent[at] = agent;
      sortedX[at] = x[agent];
      sortedY[at] = y[agent];
    }
  }

  private void push(int at, int cell) {
    float ownX = sortedX[at];
    float ownY = sortedY[at];
    float pushX = 0;
    float pushY = 0;
    // Three cells side by side are one range.
    for (int middle = cell - WIDTH; middle <= cell + WIDTH; middle += WIDTH) {
      for (int other = starts[middle - 1], end = starts[middle + 2]; other < end; other++) {
        float dx = ownX - sortedX[other];
        float dy = ownY - sortedY[other];
        float weight = weight(dx, dy);
        pushX += dx * weight;
        pushY += dy * weight;
      }
    }
    int agent = sortedAgent[at];
    vx[agent] = pushed(vx[agent], pushX);
    vy[agent] = pushed(vy[agent], pushY);
  }

  private static void move(float[] position, float[] velocity) {
    for (int agent = 0; agent < AGENTS; agent++) {
      position[agent] = Math.min(Math.max(position[agent] + velocity[agent] * SECONDS, 0), SIDE);
    }
  }
}
