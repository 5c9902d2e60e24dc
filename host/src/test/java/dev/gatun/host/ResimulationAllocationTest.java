package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Rules;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResimulationAllocationTest {
  @Test
  void selectiveRerunsAllocateNothingOnceWarm(@TempDir Path folder) throws Exception {
    String path =
        Java.pathOf(
            Relay.class,
            App.class,
            World.class,
            MemoryUse.class,
            com.carrotsearch.hppc.LongLongHashMap.class,
            com.dynatrace.hash4j.hashing.Hashing.class);
    assertThat(Java.run(folder, Java.NO_C2, "-cp", path, Relay.class.getName()))
        .isEqualTo(
            new Java(
                0, "0 bytes, whole ticks {}, causes [EXCLUSIVE, MESSAGE, OWN_VALUES, SEARCH]", ""));
  }

  /**
   * The first row of each run searches, writes to the next run, emits, replaces a spark and changes
   * a list.
   */
  static final class Relay {
    record Unit(int x, int y, int age, @Handle long next) {}

    record Spark(int glow) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Diary(int[] notes) {}

    record Note(int x) {}

    record Pop() {}

    record Keys(int x) {}

    static final Component<Unit> UNIT = Component.of(Unit.class);
    static final IntField X = UNIT.intField("x");
    static final IntField AGE = UNIT.intField("age");
    static final EntityField NEXT = UNIT.entityField("next");
    static final Component<Spark> SPARK = Component.of(Spark.class);
    static final IntField GLOW = SPARK.intField("glow");
    static final Component<Diary> DIARY = Component.singleton(Diary.class);
    static final ListField NOTES = DIARY.listField("notes");
    static final IntField NOTED = DIARY.intField("notes");
    static final Archetype SPARKS = Archetype.of(SPARK);
    static final MessageType<Note> NOTE = MessageType.of(Note.class);
    static final IntField NOTED_X = NOTE.intField("x");
    static final EventType<Pop> POP = EventType.of(Pop.class);
    static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
    static final IntField NEW_X = KEYS.intField("x");
    static final SpatialGrid GRID = new SpatialGrid(Query.all(UNIT), X, UNIT.intField("y"), 4);
    static final long FIRST = 1L << 32;
    static final int RUN = 1024;

    public static void main(String[] arguments) {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      try (App app =
          App.builder(Relay::define).selectiveResimulation(true).historyTicks(4).build()) {
        Command guess = new Command(KEYS);
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          for (int i = 0; i < 40; i++) {
            app.step();
            app.step();
            guess.set(NEW_X, 4 * RUN + i);
            app.correct(0, app.tick() - 2, guess);
            app.reconcile();
          }
          least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        ResimulationReport report = app.resimulation();
        IO.print(
            least
                + " bytes, whole ticks "
                + report.wholeTicks()
                + ", causes "
                + report.spreads().stream()
                    .map(spread -> spread.cause().name())
                    .distinct()
                    .sorted()
                    .toList());
      }
    }

    private static void define(Rules rules) {
      rules
          .commands(KEYS)
          .components(SPARK, DIARY)
          .systems(
              SystemSpec.named("steer")
                  .writes(UNIT)
                  .exclusive((world, tick) -> world.set(FIRST, X, tick.command(0).get(NEW_X))),
              SystemSpec.named("tell")
                  .writes(UNIT)
                  .searches(GRID)
                  .sends(NOTE)
                  .perChunk(Relay::tell),
              SystemSpec.named("hear")
                  .writes(UNIT)
                  .receives(NOTE)
                  .perChunk((chunk, _) -> chunk.set(1, AGE, chunk.inbox(NOTE).get(0, NOTED_X))))
          .setUp(
              world ->
                  world.spawn(
                      Archetype.of(UNIT),
                      8 * RUN,
                      (chunk, before) -> {
                        for (int row = 0; row < chunk.size(); row++) {
                          chunk.set(row, X, before + row);
                          chunk.set(row, NEXT, FIRST + (before + row + RUN) % (8 * RUN));
                        }
                      }));
    }

    private static void tell(SystemChunk chunk, Tick tick) {
      chunk.write(AGE).fill(tick.neighbours(GRID).within(chunk.get(2, X), 0, 50).size());
      Outbox outbox = chunk.outbox(0);
      outbox.send(NOTE, chunk.get(0, NEXT)).set(NOTED_X, chunk.get(0, X));
      long spark = outbox.spawn(SPARKS);
      outbox.emit(POP, spark, Entity.NONE);
      outbox.remove(spark, SPARK);
      outbox.set(spark, GLOW, 1);
      outbox.destroy(spark);
      outbox.add(NOTES).set(NOTED, 2);
      outbox.remove(NOTES).set(NOTED, 2);
    }
  }
}
