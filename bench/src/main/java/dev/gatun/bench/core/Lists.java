package dev.gatun.bench.core;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.rollback.history.History;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One capture after 1,000 random lists of 100,000 each got one more int. */
public class Lists extends Measured {
  @SuppressWarnings("ArrayRecordComponent")
  record Path(int[] steps) {}

  private static final Component<Path> PATH = Component.of(Path.class);
  private static final ListField STEPS = PATH.listField("steps");
  private static final IntField STEP = PATH.intField("steps");
  static final int LISTS = 100_000;
  private static final int APPENDS = 1000;

  /** Whether a list's block has room for one more. */
  public enum Variant {
    IN_PLACE(32, Integer.BYTES + Long.BYTES),
    /** Lists of 31 ints fill their blocks, so each has to move. */
    MOVING(31, 16 * Integer.BYTES);

    final int length;
    final long leastBytesPerList;

    Variant(int length, long leastBytesPerList) {
      this.length = length;
      this.leastBytesPerList = leastBytesPerList;
    }
  }

  /** The lists grow in a shuffled order. When all have, the world goes back to its start. */
  @State(Scope.Thread)
  public static class Growing {
    private static final int TICKS = LISTS / APPENDS;

    @Param Variant variant = Variant.IN_PLACE;
    final World world =
        World.builder()
            .systems(SystemSpec.named("append").writes(PATH).exclusive(this::append))
            .build();
    History history;
    long bytes;
    private final long[] paths = new long[LISTS];
    private int done;

    @Setup
    public void create() {
      List<Long> spawned = new ArrayList<>();
      world.edit(
          editor ->
              IntStream.range(0, LISTS)
                  .forEach(_ -> spawned.add(editor.spawn(Archetype.of(PATH)))));
      Collections.shuffle(spawned, new SplittableRandom(1));
      Arrays.setAll(paths, spawned::get);
      history = History.of(world, HISTORY_TICKS);
      refill();
    }

    /** Empties the pool first, so that each list gets a block for its length and no more. */
    private void refill() {
      world.edit(
          editor -> editor.forEach(Query.all(PATH), path -> editor.write(path, STEPS).clear()));
      history.capture();
      world.edit(
          editor -> editor.forEach(Query.all(PATH), path -> fill(editor.write(path, STEPS))));
      history.capture();
      // Idle ticks, so that no timed capture has to free what the refill left in the history.
      done = TICKS;
      for (int tick = 0; tick < HISTORY_TICKS; tick++) {
        world.step();
        history.capture();
      }
      done = 0;
    }

    private void fill(ListView.Writable steps) {
      for (int i = 0; i < variant.length; i++) {
        steps.add().set(STEP, i);
      }
    }

    private void append(LiveWorld live, Tick tick) {
      for (int i = done * APPENDS; i < Math.min(LISTS, (done + 1) * APPENDS); i++) {
        // Never the value that an earlier round left there, which would be no change.
        live.write(paths[i], STEPS).add().set(STEP, ~(int) tick.number());
      }
    }

    @Setup(Level.Invocation)
    public void prepare() {
      if (done == TICKS) {
        refill();
      }
    }

    final void step() {
      world.step();
      done++;
    }

    @TearDown
    public void verify() {
      check(
          bytes >= APPENDS * variant.leastBytesPerList, "more to capture than " + bytes + " bytes");
      history.restore(world.tick() - 1);
      for (int i = 0; i < LISTS; i++) {
        ListView steps = world.view().read(paths[i], STEPS);
        boolean grown = i < (done - 1) * APPENDS;
        check(steps.size() == variant.length + (grown ? 1 : 0), "the lengths of the restored tick");
        for (int index = 0; index < steps.size(); index++) {
          long expected =
              index < variant.length ? index : ~(world.tick() - (done - 1) + i / APPENDS);
          check(steps.get(index, STEP) == expected, "the items of the restored tick");
        }
      }
      world.close();
    }
  }

  /** The same, stepped before each capture. */
  public static class Stepped extends Growing {
    @Override
    public void prepare() {
      super.prepare();
      step();
    }
  }

  @Benchmark
  public void capture(Stepped lists) {
    lists.bytes = lists.history.capture();
  }

  /** Sparse writers pay for history as they write, and the capture alone does not show that. */
  @Benchmark
  public void captureWithItsTick(Growing lists) {
    lists.step();
    lists.bytes = lists.history.capture();
  }
}
