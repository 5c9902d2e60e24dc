package dev.gatun.bench.replicate;

import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.FloatColumn;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.examples.crowd.Beings;
import dev.gatun.examples.crowd.Crowd;
import dev.gatun.examples.crowd.Models;
import dev.gatun.examples.crowd.Positions;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Every entity's quantised state, sorted by cell. The baseline makes it once a tick, so that its
 * clients read neighbours from neighbouring memory and quantise nothing themselves.
 */
final class Census {
  // An entity's longs.
  static final int HANDLE = 0;
  static final int PLACE = 1;
  static final int REST = 2;
  static final int STRIDE = 3;

  static final int STEPS_PER_METRE = 64;
  static final int CELL_STEPS = 32 * STEPS_PER_METRE;
  static final int ACROSS = ((int) Crowd.SIDE) * STEPS_PER_METRE / CELL_STEPS;

  private static final Query ALL = Query.all(Positions.TYPE, Models.TYPE).optional(Beings.TYPE);

  final long[] sorted = new long[STRIDE * Crowd.ENTITIES];

  /** Where each cell's entities begin in {@link #sorted}. */
  final int[] starts = new int[ACROSS * ACROSS + 2];

  private final long[] found = new long[sorted.length];
  private final Consumer<ChunkView> collect = this::collect;
  private int end;

  static long place(float x, float y) {
    return (long) (x * STEPS_PER_METRE + 0.5f) << 32 | (int) (y * STEPS_PER_METRE + 0.5f);
  }

  static long rest(int model, int facing, int health, int stamina) {
    return (long) model << 48 | (facing & 0xFFL) << 32 | (long) health << 16 | stamina;
  }

  static int line(int steps) {
    return Math.clamp(steps / CELL_STEPS, 0, ACROSS - 1);
  }

  private static int cell(long place) {
    return line((int) place) * ACROSS + line((int) (place >> 32));
  }

  void take(WorldView world) {
    end = 0;
    Arrays.fill(starts, 0);
    world.readChunks(ALL, collect);
    for (int cell = 2; cell < starts.length; cell++) {
      starts[cell] += starts[cell - 1];
    }
    for (int at = 0; at < end; at += STRIDE) {
      int cell = cell(found[at + PLACE]);
      int to = starts[cell + 1];
      starts[cell + 1] = to + STRIDE;
      sorted[to + HANDLE] = found[at + HANDLE];
      sorted[to + PLACE] = found[at + PLACE];
      sorted[to + REST] = found[at + REST];
    }
  }

  private void collect(ChunkView chunk) {
    FloatColumn x = chunk.read(Positions.X);
    FloatColumn y = chunk.read(Positions.Y);
    IntColumn model = chunk.read(Models.NUMBER);
    int rows = chunk.size();
    for (int row = 0, at = end; row < rows; row++, at += STRIDE) {
      found[at + HANDLE] = chunk.entity(row);
      found[at + PLACE] = place(x.get(row), y.get(row));
      found[at + REST] = rest(model.get(row), 0, 0, 0);
      starts[cell(found[at + PLACE]) + 2] += STRIDE;
    }
    if (chunk.has(Beings.TYPE)) {
      IntColumn facing = chunk.read(Beings.FACING);
      IntColumn health = chunk.read(Beings.HEALTH);
      IntColumn stamina = chunk.read(Beings.STAMINA);
      for (int row = 0; row < rows; row++) {
        found[end + STRIDE * row + REST] |=
            rest(0, facing.get(row), health.get(row), stamina.get(row));
      }
    }
    end += STRIDE * rows;
  }
}
