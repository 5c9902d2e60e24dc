package dev.gatun.rollback.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Length;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.memory.MemoryUse;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("ArrayRecordComponent")
class MemoryLimitsTest {
  record Wide(@Length(16) float[] values) {}

  record Tag() {}

  private static final Component<Wide> WIDE = Component.of(Wide.class);
  private static final Component<Tag> TAG = Component.of(Tag.class);
  private static final List<FloatField> FIELDS = WIDE.array("values", WIDE::floatField);
  private static final Archetype PLAIN = Archetype.of(WIDE);

  private long[] handles = new long[100_000];
  private final SplittableRandom random = new SplittableRandom(1);
  private SystemSpec.Exclusive action = (_, _) -> {};

  @AutoClose
  private final World world =
      World.builder()
          .components(TAG)
          .systems(
              SystemSpec.named("act")
                  .writes(WIDE)
                  .exclusive((live, tick) -> action.run(live, tick)))
          .build();

  @ParameterizedTest
  @CsvSource({"100000, true", "100000, false", "1000000, true", "1000000, false"})
  void aWorldAndItsHistoryOfNearChangesStayWithinTheirLimits(int entities, boolean inBulk) {
    handles = new long[entities];
    History history = populate(inBulk);
    action =
        (live, _) -> {
          for (int first = random.nextInt(handles.length - 1000), i = first;
              i < first + 1000;
              i++) {
            for (int field = 0; field < 3; field++) {
              live.set(handles[i], FIELDS.get(field), random.nextFloat());
            }
          }
        };
    run(history, 600);
    MemoryUse use = world.memoryUse();
    long worldLimit = (long) (1.3 * 64 * handles.length) + 32L * handles.length;
    assertThat(use.worldBytes()).isBetween(64L * handles.length, worldLimit);
    assertThat(use.historyBytes()).isLessThanOrEqualTo(use.worldBytes() + 2 * 15 * 12_000);
    assertThat(use.reservedBytes() - use.historyBytes()).isLessThanOrEqualTo(worldLimit);
    run(history, 600);
    assertThat(world.memoryUse().reservedBytes()).isEqualTo(use.reservedBytes());
  }

  @Test
  void steadyChurnWithRollbacksTakesNoMoreMemoryOverTime() {
    History history = populate(true);
    action =
        (live, tick) ->
            live.forEach(
                Query.all(WIDE),
                entity -> {
                  if ((Entity.index(entity) + tick.number()) % 400 == 0) {
                    tick.outbox().destroy(entity);
                    tick.outbox().spawn(PLAIN);
                  }
                });
    long[] reserved = new long[4];
    for (int round = 0; round < reserved.length; round++) {
      for (int rollback = 0; rollback < 10; rollback++) {
        run(history, 12);
        history.restore(world.tick() - 4);
      }
      reserved[round] = world.memoryUse().reservedBytes();
    }
    assertThat(reserved[3]).isEqualTo(reserved[1]);
  }

  @Test
  void anArchetypeThatEmptiesGivesItsMemoryBackOnceHistoryHasForgottenIt() {
    History history = populate(true);
    long before = world.memoryUse().worldBytes();
    for (boolean tagged : new boolean[] {true, false}) {
      action =
          tagged
              ? (_, tick) -> tick.outbox().addAll(Query.all(), TAG)
              : (_, tick) -> tick.outbox().removeAll(Query.all(), TAG);
      run(history, 1);
      action = (_, _) -> {};
      run(history, 40);
      assertThat(world.memoryUse().worldBytes()).isLessThan(before * 11 / 10);
      assertThat(world.view().get(handles[handles.length - 1], FIELDS.getFirst())).isEqualTo(1);
    }
  }

  @Test
  void aLargeTickCostsMemoryOnlyUntilSoonAfterHistoryDropsIt() {
    History history = populate(true, 120);
    action = (_, tick) -> tick.outbox().destroy(tick.outbox().spawn(PLAIN));
    run(history, 130);
    MemoryUse before = world.memoryUse();
    SystemSpec.Exclusive usual = action;
    action = (live, tick) -> live.forEach(Query.all(), tick.outbox()::destroy);
    run(history, 1);
    action = usual;
    run(history, 100);
    MemoryUse held = world.memoryUse();
    run(history, 400);
    MemoryUse after = world.memoryUse();
    assertThat(held.heapBytes() - before.heapBytes()).isBetween(2L << 20, 40L << 20);
    // Each slot of history keeps room for the numbers of the pages that changed.
    assertThat(after.heapBytes() - before.heapBytes()).isLessThan(120 * (16 << 10));
    assertThat(held.historyBytes() - before.historyBytes()).isGreaterThan(64L * handles.length);
    assertThat(after.historyBytes() - before.historyBytes()).isLessThan(1 << 20);
    // The blocks that history gave back stay in the pool, in slabs that are partly in use.
    assertThat(after.reservedBytes() - before.reservedBytes()).isLessThan(12 << 20);
  }

  @Test
  void theBudgetCountsTheHeap() {
    try (Stage stage = new Stage(5, World.builder().memoryBudgetBytes(4 << 20))) {
      MemoryUse before = stage.world.memoryUse();
      // Messages lie on the heap alone.
      stage.tick((_, tick) -> sendNotes(tick, 5000));
      MemoryUse after = stage.world.memoryUse();
      assertThat(after.reservedBytes() - before.reservedBytes())
          .isGreaterThanOrEqualTo(after.heapBytes() - before.heapBytes());
      assertThat(after.heapBytes() - before.heapBytes()).isGreaterThan(5000 * 4 * 8);

      long hash = stage.hash();
      assertThatThrownBy(() -> stage.tick((_, tick) -> sendNotes(tick, 200_000)))
          .cause()
          .isInstanceOf(MemoryBudgetException.class)
          .hasMessageContaining("Raise memoryBudgetBytes");
      assertThat(stage.world.memoryUse().reservedBytes()).isLessThanOrEqualTo(4 << 20);
      assertThat(stage.hash()).isEqualTo(hash);
      stage.tick((live, _) -> live.set(stage.units[0], Stage.VALUE, 9));
      assertThat(stage.view.get(stage.units[0], Stage.VALUE)).isEqualTo(9);
    }
  }

  @Test
  void aWorldOfFiveEntitiesAndAnEmptiedArchetypeAreSmall() {
    try (Stage stage = new Stage(5)) {
      stage.idle(40);
      MemoryUse small = stage.world.memoryUse();
      stage.tick((_, tick) -> tick.outbox().add(stage.units[0], Stage.TAG));
      assertThat(stage.world.memoryUse().worldBytes() - small.worldBytes()).isLessThan(32 << 10);
      stage.tick((_, tick) -> tick.outbox().remove(stage.units[0], Stage.TAG));
      stage.idle(40);
      assertThat(small.reservedBytes()).isLessThan(512 << 10);
      assertThat(stage.world.memoryUse().worldBytes()).isEqualTo(small.worldBytes());
    }
  }

  @Test
  void aSmallTableThatOutgrowsItsPagesKeepsItsValuesAndHashAcrossARollback() {
    try (Stage stage = new Stage(500);
        Stage twin = new Stage(500)) {
      SystemSpec.Exclusive change = (live, _) -> live.set(stage.units[499], Stage.VALUE, -1);
      SystemSpec.Exclusive grow =
          (live, tick) -> {
            live.set(stage.units[7], Stage.VALUE, -2);
            tick.outbox().spawn(Stage.PLAIN, 600, (chunk, _) -> chunk.write(Stage.VALUE).fill(-3));
          };
      stage.tick(change);
      twin.tick(change);
      stage.tick(grow);
      long grownHash = stage.hash();
      assertThat(values(stage.history.at(1))).isEqualTo(values(twin.view));

      stage.history.restore(1);
      assertThat(values(stage.view)).isEqualTo(values(twin.view));
      stage.tick(grow);
      assertThat(stage.hash()).isEqualTo(grownHash);
      assertThat(values(stage.view))
          .isEqualTo(
              IntStream.range(0, 1100)
                  .mapToObj(i -> i == 7 ? -2 : i == 499 ? -1 : i < 500 ? i : -3)
                  .toList());

      stage.history.restore(1);
      stage.idle(40);
      twin.idle(40);
      assertThat(stage.hash()).isEqualTo(twin.hash());
      assertThat(values(stage.view)).isEqualTo(values(twin.view));
    }
  }

  private static List<Integer> values(WorldView view) {
    List<Integer> values = new ArrayList<>();
    view.forEach(Query.all(), unit -> values.add(view.get(unit, Stage.VALUE)));
    return values;
  }

  private static void sendNotes(Tick tick, int count) {
    for (int i = 0; i < count; i++) {
      tick.outbox().send(Stage.NOTE, Entity.NONE);
    }
  }

  private History populate(boolean inBulk) {
    return populate(inBulk, 16);
  }

  private History populate(boolean inBulk, int historyTicks) {
    world.edit(
        editor -> {
          for (int done = 0; done < handles.length; done += inBulk ? handles.length : 1) {
            int first = done;
            editor.spawn(
                PLAIN,
                inBulk ? handles.length : 1,
                (chunk, before) -> {
                  chunk.write(FIELDS.getFirst()).fill(1);
                  for (int row = 0; row < chunk.size(); row++) {
                    handles[first + before + row] = chunk.entity(row);
                  }
                });
          }
          editor.writeChunks(
              Query.all(WIDE), chunk -> FIELDS.forEach(field -> chunk.write(field).fill(1)));
        });
    return History.of(world, historyTicks);
  }

  private void run(History history, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
      world.step();
      history.capture();
    }
  }
}
