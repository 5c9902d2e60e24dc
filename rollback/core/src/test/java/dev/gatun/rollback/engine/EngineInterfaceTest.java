package dev.gatun.rollback.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.ChangedRows;
import dev.gatun.ecs.engine.ColumnSlice;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.ecs.engine.NetworkIdIndex;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.rollback.history.History;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Holds what the sibling modules read against the public views, over random edits and restores. */
class EngineInterfaceTest {
  record Widths(byte narrow, int middle, long wide) {}

  private static final Component<Widths> WIDTHS = Component.of(Widths.class);

  private final SplittableRandom random = new SplittableRandom(15);

  private static World world() {
    return World.builder().components(WIDTHS).build();
  }

  private void churn(World world, Consumer<History> check) {
    world.edit(editor -> editor.spawn(Archetype.of(WIDTHS), 5000, (_, _) -> {}));
    History history = History.of(world, 6);
    for (int round = 0; round < 60; round++) {
      if (random.nextInt(4) == 0) {
        history.restore(random.nextLong(history.oldestTick(), history.newestTick() + 1));
      } else {
        world.step(List.of());
        history.capture();
        world.edit(this::change);
        history.capture();
      }
      check.accept(history);
    }
  }

  private void change(WorldEditor editor) {
    for (int i = random.nextInt(4); i > 0; i--) {
      long entity = editor.select(Query.all()).entity(random.nextInt(editor.count()));
      switch (random.nextInt(4)) {
        case 0 -> editor.destroy(entity);
        case 1 -> editor.spawn(Archetype.of(WIDTHS), random.nextInt(300), (_, _) -> {});
        default ->
            editor.setBits(entity, WIDTHS.fields().get(random.nextInt(3)), random.nextInt(100));
      }
    }
  }

  private static List<Long> entities(WorldView view) {
    List<Long> entities = new ArrayList<>();
    view.forEach(Query.all(), entities::add);
    return entities;
  }

  @Test
  void theIndexFindsExactlyTheLiveEntitiesByNetworkId() {
    try (World world = world()) {
      NetworkIdIndex index = new NetworkIdIndex(new StateReader(world.view()));
      Set<Long> everSeen = new HashSet<>(Set.of(0L));
      churn(
          world,
          _ -> {
            Map<Long, Long> alive = new HashMap<>();
            entities(world.view())
                .forEach(entity -> alive.put(world.view().networkId(entity), entity));
            everSeen.addAll(alive.keySet());
            if (random.nextBoolean()) {
              everSeen.forEach(
                  id -> assertEquals(alive.getOrDefault(id, Entity.NONE), index.handleOf(id)));
            }
          });
    }
  }

  @Test
  void anyRowsOfARetainedColumnAreWhatItsViewGives() {
    ColumnSlice copied = new ColumnSlice();
    copied.memory = Arena.ofAuto().allocate(8L * StateReader.CHUNK_ROWS);
    ColumnSlice lent = new ColumnSlice();
    try (World world = world()) {
      churn(
          world,
          history -> {
            WorldView view =
                random.nextBoolean()
                    ? world.view()
                    : history.at(random.nextLong(history.oldestTick(), history.newestTick() + 1));
            StateReader state = new StateReader(view);
            List<Long> entities = entities(view);
            int first = random.nextInt(StateReader.CHUNK_ROWS);
            int rows = random.nextInt(StateReader.CHUNK_ROWS - first) + 1;
            int location = state.locate(entities.get(first));
            for (Field field : WIDTHS.fields()) {
              state.copy(field, location, rows, copied);
              ColumnSlice other = state.lend(field, location, rows, lent) ? lent : copied;
              for (int row = 0; row < rows; row++) {
                long entity = entities.get(first + row);
                assertEquals(entity, state.entityAt(location + row));
                assertEquals(view.bits(entity, field), copied.bits(row, field.bytes()));
                assertEquals(view.bits(entity, field), other.bits(row, field.bytes()));
              }
            }
          });
    }
  }

  @Test
  void everyChangedRowIsFlaggedAndAnIdleUpdateFlagsNone() {
    try (World world = world()) {
      StateReader state = new StateReader(world.view());
      ChangedRows changes = new ChangedRows(state);
      WIDTHS.fields().forEach(field -> changes.watch(field, 1 << field.index()));
      Map<Integer, long[]> last = new HashMap<>();
      churn(
          world,
          _ -> {
            changes.update();
            for (long entity : entities(world.view())) {
              long[] now = new long[] {0, 0, 0, entity};
              WIDTHS
                  .fields()
                  .forEach(field -> now[field.index()] = world.view().bits(entity, field));
              long[] before = last.put(state.locate(entity), now);
              int flags = changes.flagsAt(state.locate(entity));
              for (int i = 0; i < now.length; i++) {
                int covering = ChangedRows.ENTITIES | (i < 3 ? 1 << i : 0);
                assertTrue((before != null && before[i] == now[i]) || (flags & covering) != 0);
              }
            }
            changes.update();
            last.keySet().forEach(location -> assertEquals(0, changes.flagsAt(location)));
          });
    }
  }

  @Test
  void aParallelLoopUsesTheWorldsThreadsAndLetsNoTaskChangeTheWorld() {
    try (World world = World.builder().components(WIDTHS).threads(3).build()) {
      EngineWorld engine = new EngineWorld(world);
      CountDownLatch allRunning = new CountDownLatch(engine.threads());
      engine.parallelFor(
          3,
          _ -> {
            allRunning.countDown();
            try {
              assertTrue(allRunning.await(1, TimeUnit.MINUTES));
            } catch (InterruptedException interrupted) {
              throw new AssertionError(interrupted);
            }
          });
      assertThrows(
          IllegalStateException.class, () -> engine.parallelFor(3, _ -> world.edit(_ -> {})));
      world.step(List.of());
    }
  }
}
