package dev.gatun.verify;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.replay.Difference;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sync test names a write through a segment that outlived its chunk. */
class KeptSegmentTest {
  record Health(byte armour, int current) {}

  private static final Component<Health> HEALTH = Component.of(Health.class);
  private static final IntField CURRENT = HEALTH.intField("current");
  private static final int ROWS = 1000;
  private static final int VICTIM = 500;

  /**
   * "lend" keeps its segment on tick 0, and then sets some rows near the victim on every tick. On
   * tick 20 {@code late} runs.
   */
  private static SyncReport run(Supplier<MemorySegment[]> keeper, int setRows, Late late) {
    Game game =
        rules -> {
          MemorySegment[] kept = keeper.get();
          rules
              .systems(
                  SystemSpec.named("lend")
                      .writes(HEALTH)
                      .perChunk(
                          (chunk, tick) -> {
                            if (tick.number() == 0) {
                              kept[0] = chunk.write(CURRENT).segment();
                            }
                            for (int i = 1; i <= setRows; i++) {
                              chunk.set(VICTIM - i, CURRENT, (int) tick.number());
                            }
                          }),
                  SystemSpec.named("late")
                      .reads(HEALTH)
                      .exclusive(
                          (world, tick) -> {
                            if (tick.number() == 19) {
                              tick.outbox().destroy(world.select(Query.all()).entity(ROWS - 1));
                            } else if (tick.number() == 20) {
                              late.run(kept[0]);
                            }
                          }))
              .setUp(
                  world ->
                      world.spawn(
                          Archetype.of(HEALTH), ROWS, (chunk, _) -> chunk.write(CURRENT).fill(5)));
        };
    return SyncTest.of(App.builder(game)).run(40);
  }

  private interface Late {
    void run(MemorySegment kept);
  }

  private static void hurt(MemorySegment kept) {
    kept.setAtIndex(JAVA_INT, VICTIM, 7);
  }

  /**
   * History keeps a page in one way if it is untouched, another for a few writes, a third for many.
   */
  @ParameterizedTest
  @ValueSource(ints = {0, 3, 200})
  void aWriteThatEveryRerunRepeatsIsNamedByEntityAndField(int setRows) {
    SyncReport report = run(() -> new MemorySegment[1], setRows, KeptSegmentTest::hurt);

    assertThat(report.unrecorded()).isTrue();
    assertThat(report.fault())
        .isEqualTo(new Difference(21, "lend", 1L << 32 | VICTIM, "Health", "current", "5", "7"));
    assertThat(report.toString())
        .startsWith("A write escaped history. At tick 21, entity 500#1: Health.current went from")
        .contains("kept past its chunk, by system \"lend\"");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 200})
  void theSameGameWithoutTheWritePasses(int setRows) {
    run(() -> new MemorySegment[1], setRows, _ -> {}).assertPassed();
  }

  @Test
  void aWriteIntoAnotherWorldIsNamed() {
    MemorySegment[] shared = new MemorySegment[1];
    SyncReport report = run(() -> shared, 0, KeptSegmentTest::hurt);

    assertThat(report.unrecorded()).as("%s", report).isTrue();
    assertThat(report.fault())
        .extracting(Difference::entity, Difference::field)
        .containsExactly(1L << 32 | VICTIM, "current");
  }

  @Test
  void aWriteToTheRowOfADestroyedEntityIsNamed() {
    SyncReport report =
        run(() -> new MemorySegment[1], 0, kept -> kept.setAtIndex(JAVA_INT, ROWS - 1, 7));

    assertThat(report.fault())
        .extracting(Difference::tick, Difference::entity, Difference::subject)
        .containsExactly(21L, Entity.NONE, "a row that holds no entity");
  }
}
