package dev.gatun.bench.core;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.FloatColumn;
import dev.gatun.ecs.schema.FloatField;
import java.util.SplittableRandom;

/**
 * A standard world whose one system makes a known pattern of changes, with new values every tick.
 */
public final class Workload {
  static final int CHANGED_ENTITIES = 1000;

  public enum Pattern {
    /** Every field of every entity. */
    ALL(Measured.ENTITIES * 16 * 4),
    /** Three fields of entities in adjacent rows, a different run each tick. */
    NEAR(CHANGED_ENTITIES * 3 * 4),
    /** The same in a world ten times larger. */
    NEAR_IN_LARGE_WORLD(CHANGED_ENTITIES * 3 * 4),
    /** Three fields of random entities. */
    SCATTERED(CHANGED_ENTITIES * 3 * 4),
    /** Random entities destroyed, and as many spawned. */
    CHURN(CHANGED_ENTITIES * 15 * 4);

    final int leastBytes;

    Pattern(int leastBytes) {
      this.leastBytes = leastBytes;
    }
  }

  final StandardWorld standard;

  private final Pattern pattern;
  private final SplittableRandom random = new SplittableRandom(1);
  private float value = 1;

  Workload(Pattern pattern) {
    this.pattern = pattern;
    standard =
        new StandardWorld(
            (pattern == Pattern.NEAR_IN_LARGE_WORLD ? 10 : 1) * Measured.ENTITIES,
            1,
            SystemSpec.named("change")
                .writes(Positions.TYPE, Velocities.TYPE, Others.TYPE)
                .exclusive(this::change));
    for (int tick = 0; tick < 2 * Measured.HISTORY_TICKS; tick++) {
      standard.stepAndCapture();
    }
  }

  private void change(LiveWorld world, Tick tick) {
    value = value < 1 << 23 ? value + 1 : 2;
    long[] handles = standard.handles;
    switch (pattern) {
      case ALL -> world.writeChunks(StandardWorld.EVERYTHING, this::fill);
      case NEAR, NEAR_IN_LARGE_WORLD -> {
        int first = random.nextInt(handles.length - CHANGED_ENTITIES);
        for (int i = first; i < first + CHANGED_ENTITIES; i++) {
          move(world, handles[i]);
        }
      }
      case SCATTERED -> {
        for (int i = 0; i < CHANGED_ENTITIES; i++) {
          move(world, drawDistinct(i));
        }
      }
      case CHURN -> {
        for (int i = 0; i < CHANGED_ENTITIES; i++) {
          tick.outbox().destroy(drawDistinct(i));
        }
        tick.outbox()
            .spawn(
                StandardWorld.ARCHETYPE,
                CHANGED_ENTITIES,
                (chunk, before) -> {
                  fill(chunk);
                  StandardWorld.noteHandles(chunk, handles, before);
                });
      }
    }
  }

  /** One step of a shuffle, which leaves the drawn handle at {@code index}. */
  private long drawDistinct(int index) {
    long[] handles = standard.handles;
    int other = random.nextInt(index, handles.length);
    long drawn = handles[other];
    handles[other] = handles[index];
    handles[index] = drawn;
    return drawn;
  }

  private void fill(Chunk chunk) {
    for (int i = 0; i < StandardWorld.FIELDS.size(); i++) {
      chunk.write(StandardWorld.FIELDS.get(i)).fill(value);
    }
  }

  private void move(LiveWorld world, long entity) {
    world.set(entity, Positions.X, value);
    world.set(entity, Positions.Y, value);
    world.set(entity, Positions.Z, value);
  }

  /** A digest of a state's handles and values, which owes nothing to the engine's hash. */
  static long digest(WorldView view) {
    long[] digest = {0};
    view.readChunks(
        StandardWorld.EVERYTHING,
        chunk -> {
          for (FloatField field : StandardWorld.FIELDS) {
            FloatColumn column = chunk.read(field);
            for (int row = 0; row < chunk.size(); row++) {
              digest[0] = digest[0] * 31 + Float.floatToRawIntBits(column.get(row));
            }
          }
          for (int row = 0; row < chunk.size(); row++) {
            digest[0] = digest[0] * 31 + chunk.entity(row);
          }
        });
    return digest[0];
  }

  /** Checks that ticks change the world, and that a restore undoes them. Then frees the world. */
  void checkRoundTripAndClose(int ticks) {
    long tick = standard.world.tick();
    long before = digest(standard.world.view());
    for (int i = 0; i < ticks; i++) {
      standard.stepAndCapture();
    }
    Measured.check(digest(standard.world.view()) != before, "ticks to change the world");
    standard.history.restore(tick);
    Measured.check(digest(standard.world.view()) == before, "a restore to give the earlier values");
    standard.close();
  }
}
