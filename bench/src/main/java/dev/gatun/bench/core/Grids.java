package dev.gatun.bench.core;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.rollback.history.History;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One capture after a patch of a large grid changed, at another place each tick. */
public class Grids extends Measured {
  record Tile(byte value) {}

  private static final Component<Tile> TILES = Component.grid(Tile.class);
  private static final IntField VALUE = TILES.intField("value");
  static final int SIDE = 2048;
  private static final int PATCH = 32;

  /** A world whose ticks add one to each cell of a patch. */
  @State(Scope.Thread)
  public static class Patched {
    final World world =
        World.builder()
            .grid(TILES, SIDE, SIDE)
            .systems(SystemSpec.named("patch").writes(TILES).exclusive(this::patch))
            .build();
    final History history = History.of(world, HISTORY_TICKS);
    long bytes;

    private void patch(LiveWorld live, Tick tick) {
      GridView.Writable grid = live.write(TILES);
      int left = corner(tick.number(), 0);
      int top = corner(tick.number(), 1);
      for (int y = top; y < top + PATCH; y++) {
        for (int x = left; x < left + PATCH; x++) {
          grid.set(x, y, VALUE, (byte) (grid.get(x, y, VALUE) + 1));
        }
      }
    }

    private static int corner(long tick, int axis) {
      return Math.floorMod(Hashing.xxh3_64().hashLongToLong(2 * tick + axis), SIDE - PATCH + 1);
    }

    /** Goes back as far as it can, and compares every cell with a plain array's. */
    @TearDown
    public void verify() {
      check(bytes >= PATCH * PATCH, "a capture of the whole patch, not " + bytes + " bytes");
      history.restore(history.oldestTick());
      byte[] expected = new byte[SIDE * SIDE];
      for (long tick = 0; tick < world.tick(); tick++) {
        int first = corner(tick, 1) * SIDE + corner(tick, 0);
        for (int cell = 0; cell < PATCH * PATCH; cell++) {
          expected[first + cell / PATCH * SIDE + cell % PATCH]++;
        }
      }
      GridView grid = world.view().read(TILES);
      for (int cell = 0; cell < expected.length; cell++) {
        check(
            grid.get(cell % SIDE, cell / SIDE, VALUE) == expected[cell],
            "the cells of the restored tick");
      }
      world.close();
    }
  }

  /** The same, stepped before each capture. */
  public static class Stepped extends Patched {
    @Setup(Level.Invocation)
    public void step() {
      world.step();
    }
  }

  @Benchmark
  public void capture(Stepped grid) {
    grid.bytes = grid.history.capture();
  }

  @Benchmark
  public void captureWithItsTick(Patched grid) {
    grid.world.step();
    grid.bytes = grid.history.capture();
  }
}
