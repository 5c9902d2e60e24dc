package dev.gatun.examples.outpost;

import dev.gatun.ecs.Scratch;

/**
 * Shortest paths over open ground, in steps along the axes. All its lists are in scratch memory.
 */
final class AStar {
  private AStar() {}

  /** Writes the path's cells, last step first, and returns their number. */
  static int search(GroundView ground, Scratch scratch, int from, int to, short[] path) {
    scratch.reset();
    Scratch.Ints stepsPlusOne = scratch.ints(Paths.CELLS);
    Scratch.Ints cameFrom = scratch.ints(Paths.CELLS);
    Scratch.Longs open = scratch.longs(4 * Paths.CELLS);
    stepsPlusOne.set(from, 1);
    open.set(0, from);
    int best = from;
    for (int size = 1; size > 0 && best != to; ) {
      int cell = (int) pop(open, size--);
      best = distance(cell, to) < distance(best, to) ? cell : best;
      for (int side = 0; side < 4; side++) {
        int x = Paths.x(cell) + (side == 0 ? 1 : side == 1 ? -1 : 0);
        int y = Paths.y(cell) + (side == 2 ? 1 : side == 3 ? -1 : 0);
        int next = Paths.cell(x, y);
        int steps = stepsPlusOne.get(cell) + 1;
        if (Ground.isOpen(ground, x, y)
            && (stepsPlusOne.get(next) == 0 || steps < stepsPlusOne.get(next))) {
          stepsPlusOne.set(next, steps);
          cameFrom.set(next, cell);
          // The shortest estimate first, and among those the nearest to the goal.
          long left = distance(next, to);
          push(open, size++, (steps + left) << 48 | left << 32 | next);
        }
      }
    }
    int length = 0;
    for (int cell = best; cell != from; cell = cameFrom.get(cell)) {
      path[length++] = (short) cell;
    }
    return length;
  }

  private static int distance(int a, int b) {
    return Math.abs(Paths.x(a) - Paths.x(b)) + Math.abs(Paths.y(a) - Paths.y(b));
  }

  private static void push(Scratch.Longs heap, int size, long entry) {
    int at = size;
    for (; at > 0 && heap.get((at - 1) / 2) > entry; at = (at - 1) / 2) {
      heap.set(at, heap.get((at - 1) / 2));
    }
    heap.set(at, entry);
  }

  private static long pop(Scratch.Longs heap, int size) {
    long least = heap.get(0);
    long last = heap.get(size - 1);
    int at = 0;
    for (int child = 1; child < size - 1; child = 2 * at + 1) {
      if (child + 1 < size - 1 && heap.get(child + 1) < heap.get(child)) {
        child++;
      }
      if (heap.get(child) >= last) {
        break;
      }
      heap.set(at, heap.get(child));
      at = child;
    }
    heap.set(at, last);
    return least;
  }
}
