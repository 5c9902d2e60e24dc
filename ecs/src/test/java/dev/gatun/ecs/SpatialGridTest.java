package dev.gatun.ecs;

import static dev.gatun.ecs.Parts.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpatialGridTest {
  private static final SpatialGrid PLAIN = new SpatialGrid(Query.all(POSITION), X, Y, 4);

  @ParameterizedTest
  @CsvSource({"0.25, false", "8, false", "8, true", "5000, false"})
  void searchesEqualBruteForceOverTheStateThatTheTickBeganWith(double cellSize, boolean coldTerm) {
    Query members = coldTerm ? Query.all(POSITION).none(BURNING) : Query.all(POSITION).none(FROZEN);
    SpatialGrid grid = new SpatialGrid(members, X, Y, cellSize);
    SplittableRandom random = new SplittableRandom(7);
    AtomicInteger found = new AtomicInteger();

    // Some ticks change nothing, so that an index which was kept is checked too.
    SystemSpec stir =
        SystemSpec.named("stir")
            .writes(POSITION)
            .exclusive(
                (world, tick) -> {
                  List<Long> all = handles(world, Query.all());
                  for (int i = 0; i < 300; i++) {
                    long entity = all.get(random.nextInt(all.size()));
                    switch ((int) tick.number() % 6) {
                      case 0 -> world.set(all.getLast(), X, (float) random.nextInt(-60, 60));
                      case 1 -> world.set(entity, Y, random.nextFloat(-60, 60));
                      case 2 -> tick.outbox().add(entity, coldTerm ? BURNING : FROZEN);
                      case 3 -> {
                        tick.outbox().destroy(entity);
                        tick.outbox()
                            .set(tick.outbox().spawn(UNIT), X, random.nextFloat(-1e6f, 1e6f));
                      }
                      default -> {}
                    }
                  }
                });
    SystemSpec search =
        SystemSpec.named("search")
            .reads(POSITION)
            .looksUp(POSITION)
            .searches(grid)
            .exclusive(
                (_, tick) -> {
                  for (int i = 0; i < 15; i++) {
                    float x = (float) random.nextInt(-60, 60);
                    float radius = (float) random.nextInt(i == 0 ? 2_000_000 : 20);
                    Function<Long, Double> distance =
                        entity ->
                            Math.hypot(
                                tick.start().get(entity, X) - (double) x,
                                tick.start().get(entity, Y));
                    List<Long> expected =
                        handles(tick.start(), members).stream()
                            .filter(entity -> distance.apply(entity) <= radius)
                            .sorted(Comparator.comparingInt(Entity::index))
                            .toList();
                    Neighbours near = tick.neighbours(grid).within(x, 0f, radius);
                    assertThat(IntStream.range(0, near.size()).mapToObj(near::entity).toList())
                        .isEqualTo(expected);
                    assertThat(near.nearest())
                        .isEqualTo(
                            expected.stream()
                                .min(Comparator.comparing(distance))
                                .orElse(Entity.NONE));
                    found.addAndGet(near.size());
                  }
                });
    try (World world = builder(stir, search).build()) {
      spawnUnits(world, 2500);
      for (int tick = 0; tick < 24; tick++) {
        world.step();
      }
    }
    assertThat(found.get()).isGreaterThan(10_000);
  }

  @Test
  void aGridOverIntegersIsSearchedWithIntegers() {
    SpatialGrid grid = new SpatialGrid(Query.all(HEALTH), CURRENT, CURRENT, 2);
    SystemSpec search =
        SystemSpec.named("search")
            .searches(grid)
            .writes(SCORE)
            .exclusive(
                (world, tick) -> {
                  world.set(POINTS, tick.neighbours(grid).within(10, 10, 3).size());
                  assertThatThrownBy(() -> tick.neighbours(grid).within(1f, 1f, 1f))
                      .hasMessageContaining("Search it with ints");
                  assertThatThrownBy(() -> tick.neighbours(grid).within(1, 1, -1))
                      .hasMessageContaining("radius of 0 or more");
                });
    try (World world = builder(search).build()) {
      spawnUnits(world, 50);
      world.step();
      assertThat(world.view().get(POINTS)).isEqualTo(5);
    }
  }

  @Test
  void aGridThatCannotBeBuiltNamesTheCure() {
    Query all = Query.all(POSITION, BURNING);
    SpatialGrid grid = new SpatialGrid(all, X, Y, 4);
    for (double size : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThatThrownBy(() -> new SpatialGrid(all, X, Y, size))
          .hasMessageContaining("must be a positive number");
    }
    assertThatThrownBy(() -> new SpatialGrid(all, X, Y, CURRENT, 4))
        .hasMessageContaining("coordinates of one kind");
    assertThatThrownBy(() -> grid.carrying(CURRENT)).hasMessageContaining("Add it to Query.all");
    assertThatThrownBy(() -> grid.carrying(BURN_TICKS)).hasMessageContaining("temporal or static");
    assertThatThrownBy(() -> grid.carrying(Camp.ITEMS)).hasMessageContaining("tick.start()");
    assertThatThrownBy(
            () -> SystemSpec.named("both").searches(grid).searchesLive(grid).perChunk((_, _) -> {}))
        .hasMessageContaining("Choose one, or make two systems");
  }

  @Test
  void aMisusedSearchNamesTheCure() {
    refused(search -> search.within(1f), "Call from(...) first");
    refused(search -> search.from(0f, 0f).box(), "Call to(...) before box()");
    refused(search -> search.from(0f, 0f, 0f), "has 2 dimensions");
    refused(search -> search.from(0, 0), "Search it with floats");
    refused(search -> search.fromReals(0, 0), "Search it with floats");
    refused(search -> search.from(0f, 0f).nearest(1), "Search it with floats");
    refused(search -> search.from(0f, Float.NaN).within(1f), "Give finite points");
    refused(search -> search.from(0f, 0f).to(Float.NEGATIVE_INFINITY, 0f).box(), "finite points");
    refused(search -> search.from(0f, 0f).within(Float.NaN), "a radius of 0 or more");
    refused(search -> search.limit(-1), "Give 0 or more");
    refused(search -> search.where(CURRENT, 1), "Make it with carrying(...)");
    refused(search -> search.where(X, 1), "Filter a float by whereBetween");
    refused(search -> search.whereBetween(X, 0f, Float.NaN), "Give two numbers");
    refused(search -> IntStream.range(0, 9).forEach(search::except), "at most 8 conditions");
    refused(search -> search.from(0f, 0f).within(1f).get(0, CURRENT), "Make it with carrying");
    refused(search -> search.from(0f, 0f).within(1f).entity(3), "found 3 entities");
    refused(search -> search.from(0f, 0f).within(1f).fixedDistance(0), "Use distance");
    refused(search -> search.from(0f, 0f).within(1f).realDistance(0), "Use distance");
  }

  @Test
  void aSearchNeedsADeclarationAndEndsWithItsCall() {
    SystemSpec undeclared = SystemSpec.named("look").exclusive((_, tick) -> tick.search(PLAIN));
    try (World world = builder(undeclared).build()) {
      assertThatThrownBy(world::step).cause().hasMessageContaining("searches(grid)");
    }
    Search[] search = new Search[1];
    Neighbours[] result = new Neighbours[1];
    stepWith(
        kept -> {
          search[0] = kept;
          result[0] = kept.from(0f, 0f).within(1f);
        });
    assertThatThrownBy(() -> result[0].entity(0)).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> search[0].from(0f, 0f).within(1f))
        .isInstanceOf(IllegalStateException.class);
  }

  private static void refused(Consumer<Search> misuse, String cure) {
    assertThatThrownBy(() -> stepWith(misuse)).cause().hasMessageContaining(cure);
  }

  private static void stepWith(Consumer<Search> action) {
    SystemSpec system =
        SystemSpec.named("search")
            .searches(PLAIN)
            .exclusive((_, tick) -> action.accept(tick.search(PLAIN)));
    try (World world = builder(system).build()) {
      spawnUnits(world, 3);
      world.step();
    }
  }
}
