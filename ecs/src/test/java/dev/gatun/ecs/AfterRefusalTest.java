package dev.gatun.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.memory.page.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A tick that was refused leaves nothing behind for the next. */
class AfterRefusalTest {
  record Spot(float x, float y) {}

  private static final Component<Spot> SPOT = Component.of(Spot.class);
  private static final FloatField X = SPOT.floatField("x");
  private static final SpatialGrid GRID =
      new SpatialGrid(Query.all(SPOT), X, SPOT.floatField("y"), 4);
  private static final long BUDGET = 16 << 20;

  private SystemSpec.Exclusive action = (_, _) -> {};
  private boolean runsAway;

  /** A row of spots, one at each whole x. */
  private static World world(int spots, SystemSpec... systems) {
    World world = World.builder().systems(systems).memoryBudgetBytes(BUDGET).build();
    world.edit(
        editor ->
            editor.spawn(
                Archetype.of(SPOT),
                spots,
                (chunk, before) -> {
                  for (int row = 0; row < chunk.size(); row++) {
                    chunk.set(row, X, (float) (before + row));
                  }
                }));
    return world;
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aSystemThatIssuesOutOfOrderWithoutEndGivesItsScratchBack() {
    SystemSpec first =
        SystemSpec.named("first").writes(SPOT).exclusive((_, tick) -> tick.scratch());
    SystemSpec second =
        SystemSpec.named("second")
            .reads(SPOT)
            .perChunk(
                (chunk, tick) -> {
                  tick.scratch();
                  while (runsAway) {
                    chunk.outbox(1).destroy(chunk.entity(1));
                    chunk.outbox(0).destroy(chunk.entity(0));
                  }
                });
    try (World world = world(10, first, second)) {
      runsAway = true;
      assertThatThrownBy(world::step)
          .isInstanceOf(TickAbortedException.class)
          .hasCauseInstanceOf(MemoryBudgetException.class);
      runsAway = false;
      world.step();
      assertThat(world.view().count()).isEqualTo(10);
    }
  }

  @Test
  void aSortThatWasRefusedDoesNotSpoilTheNext() {
    try (World world =
        world(
            20_000,
            SystemSpec.named("search")
                .searches(GRID)
                .exclusive((live, tick) -> action.run(live, tick)))) {
      action = (_, tick) -> tick.search(GRID).from(0f, 0f).limit(0).within(1e6f);
      world.step();
      Budget budget = ((WorldEngine) world).store().budget();
      budget.addHeap(BUDGET);
      action = (_, tick) -> tick.search(GRID).from(0f, 0f).nearestFirst().within(1e6f);
      assertThatThrownBy(world::step).hasCauseInstanceOf(MemoryBudgetException.class);
      budget.addHeap(-BUDGET);

      List<Float> found = new ArrayList<>();
      action =
          (_, tick) -> {
            Neighbours near =
                tick.search(GRID).from(100.25f, 0f).nearestFirst().limit(4).within(8f);
            IntStream.range(0, near.size()).forEach(i -> found.add(near.get(i, X)));
          };
      world.step();
      assertThat(found).containsExactly(100f, 101f, 99f, 102f);
    }
  }

  @Test
  void aSearchRunsOnceAndTheOneAroundAMemberIsApartFromTheOthers() {
    List<Integer> sizes = new ArrayList<>();
    SystemSpec look =
        SystemSpec.named("look")
            .reads(SPOT)
            .perMember(
                GRID,
                (chunk, row, around, tick) -> {
                  Neighbours right = around.whereBetween(X, 2, 9).within(1f);
                  sizes.add(tick.search(GRID).from(50f, 0f).within(1f).size());
                  assertThatThrownBy(() -> around.within(1f)).hasMessageContaining("restart()");
                  sizes.add(right.size());
                  sizes.add(around.restart().within(1f).size());
                });
    try (World world = world(3, look)) {
      world.step();
    }
    assertThat(sizes).containsExactly(0, 0, 1, 0, 1, 2, 0, 0, 1);
  }
}
