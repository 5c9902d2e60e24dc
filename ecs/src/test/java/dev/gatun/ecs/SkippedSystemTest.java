package dev.gatun.ecs;

import static dev.gatun.ecs.Parts.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.schedule.WorldEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkippedSystemTest {
  private static final Archetype PLAIN = Archetype.of(POSITION);
  private static final Query PLACED = Query.all(POSITION);
  private static final SystemSpec BARRIER = SystemSpec.named("barrier").barrier();

  /** Moves every entity, and replaces or marks some, so that the barrier moves rows. */
  private static final SystemSpec CHURN =
      SystemSpec.named("churn")
          .writes(POSITION)
          .exclusive(
              (world, tick) -> {
                Random random = new Random(tick.number());
                Outbox outbox = tick.outbox();
                world.forEach(
                    PLACED,
                    entity -> {
                      world.set(entity, X, (float) random.nextInt(200));
                      switch (random.nextInt(12)) {
                        case 0 -> outbox.destroy(entity);
                        case 1 -> outbox.spawn(PLAIN);
                        case 2 -> outbox.add(entity, HEALTH);
                        case 3 -> outbox.add(entity, BURNING);
                        case 4 -> outbox.remove(entity, BURNING);
                        default -> {}
                      }
                    });
              });

  private final List<String> calls = new ArrayList<>();

  /** Has no refresh of its own. */
  private class Cache implements DerivedResource {
    @Override
    public void invalidate() {
      calls.add("invalidate");
    }
  }

  private final class Index extends Cache {
    String seen = "";

    @Override
    public void refresh(WorldView start) {
      calls.add("refresh");
      seen = describe(start);
    }
  }

  private static String describe(WorldView view) {
    StringBuilder text = new StringBuilder(view.dump());
    view.readChunks(PLACED, chunk -> text.append(chunk.entity(0) + " " + chunk.read(X).get(0)));
    return text.toString();
  }

  private static World world(int threads, int entities, SystemSpec... systems) {
    World world =
        World.builder()
            .threads(threads)
            .components(POSITION, HEALTH, BURNING)
            .systems(systems)
            .build();
    world.edit(editor -> editor.spawn(PLAIN, entities, (_, _) -> {}));
    return world;
  }

  private List<String> callsOfStep(World world) {
    calls.clear();
    world.step();
    return List.copyOf(calls);
  }

  private static SystemSpec.Exclusive search(SpatialGrid grid, int searches, List<Long> found) {
    return (_, tick) -> {
      for (int i = 0; i < searches; i++) {
        Neighbours near = tick.search(grid).from((float) i, 0f).inCellOrder().within(3f);
        for (int member = 0; member < near.size(); member++) {
          found.add(near.entity(member));
        }
      }
    };
  }

  /** The number of searches decides how far an index is built. */
  @ParameterizedTest
  @CsvSource({"1, 1, false", "1, 12, true", "3, 200, false", "3, 200, true"})
  void aGridAfterABarrierIsBuiltOnlyWhenItsSystemRunsAndStillShowsTheTicksStart(
      int threads, int searches, boolean hasColdTerm) {
    SpatialGrid grid = new SpatialGrid(hasColdTerm ? PLACED.none(BURNING) : PLACED, X, Y, 8);
    List<Long> before = new ArrayList<>();
    List<Long> after = new ArrayList<>();
    SystemSpec.Condition seldom = tick -> tick.number() % 4 == 3;
    SystemSpec early =
        SystemSpec.named("look")
            .searches(grid)
            .when(seldom)
            .exclusive(search(grid, searches, before));
    SystemSpec late =
        SystemSpec.named("look")
            .searches(grid)
            .when(seldom)
            .exclusive(search(grid, searches, after));
    try (World expected = world(1, 1500, early, CHURN, BARRIER);
        World world = world(threads, 1500, CHURN, BARRIER, late)) {
      while (world.tick() < 16) {
        expected.step();
        world.step();
        assertThat(((WorldEngine) world).gridBuilds()).isEqualTo(world.tick() / 4);
      }
    }
    assertThat(after).isNotEmpty().isEqualTo(before);
  }

  @Test
  void aResourceIsRefreshedOnlyWhenItsSystemRunsAndStillSeesTheTicksStart() {
    Index index = new Index();
    Derived<Index> key = Derived.of("index", _ -> index);
    SystemSpec sometimes =
        SystemSpec.named("sometimes")
            .consults(key)
            .when(tick -> tick.number() % 4 >= 2)
            .exclusive((_, _) -> calls.add("run"));
    SystemSpec seldom = SystemSpec.named("seldom").uses(key).every(4, 3).exclusive((_, _) -> {});
    try (World world = world(2, 60, CHURN, BARRIER, sometimes, seldom)) {
      for (int round = 0; round < 3; round++) {
        assertThat(callsOfStep(world)).isEmpty();
        assertThat(callsOfStep(world)).isEmpty();
        String start = describe(world.view());
        assertThat(callsOfStep(world)).containsExactly("invalidate", "refresh", "run");
        assertThat(index.seen).isEqualTo(start);
        assertThat(callsOfStep(world)).containsExactly("refresh", "run");
      }
    }
  }

  @Test
  void aConditionThatAsksForAResourceGetsItRefreshed() {
    Derived<Index> key = Derived.of("index", _ -> new Index());
    SystemSpec never =
        SystemSpec.named("never")
            .consults(key)
            .when(tick -> tick.number() == 1 && tick.derived(key).seen.isEmpty())
            .exclusive((_, _) -> calls.add("run"));
    try (World world = world(1, 3, never)) {
      assertThat(callsOfStep(world)).isEmpty();
      assertThat(callsOfStep(world)).containsExactly("invalidate", "refresh");
    }
  }

  @Test
  void aCacheWithNoRefreshSurvivesSkippedTicks() {
    Derived<Cache> key = Derived.of("cache", _ -> new Cache());
    try (World world =
        world(1, 3, SystemSpec.named("seldom").uses(key).every(3).exclusive((_, _) -> {}))) {
      while (world.tick() < 10) {
        world.step();
      }
    }
    assertThat(calls).containsExactly("invalidate");
  }
}
