package dev.gatun.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.history.History;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views are reused, and yet show the right entity or throw, and keep every access check. */
class ReuseTest {
  private static final SpatialGrid NEAR = new SpatialGrid(Bodies.ALL, Bodies.X, Bodies.Y, 4);

  /** Bodies whose x and hits are their numbers. */
  private static World world(int bodies, SystemSpec... systems) {
    World world = World.builder().components(Bodies.TYPE).systems(systems).threads(1).build();
    world.edit(
        editor ->
            editor.spawn(
                Archetype.of(Bodies.TYPE),
                bodies,
                (chunk, before) -> {
                  for (int row = 0; row < chunk.size(); row++) {
                    chunk.set(row, Bodies.X, (float) before + row);
                    chunk.set(row, Bodies.HITS, before + row);
                  }
                }));
    return world;
  }

  private static SystemSpec.Builder reading() {
    return SystemSpec.named("test").reads(Bodies.TYPE);
  }

  private static void assertAborts(String reason, int bodies, SystemSpec system) {
    try (World world = world(bodies, system)) {
      assertThatThrownBy(world::step).rootCause().hasMessageContaining(reason);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 33, 5000, 70_000})
  void anyNumberOfViewsCanBeHeldSideBySide(int bodies) {
    SystemSpec hold =
        reading()
            .exclusive(
                (live, _) -> {
                  Entities all = live.select(Bodies.ALL);
                  List<Bodies> held = new ArrayList<>();
                  for (int i = 0; i < bodies; i++) {
                    held.add(Bodies.of(live, all.entity(i)));
                  }
                  int wrong = 0;
                  for (int i = 0; i < bodies; i++) {
                    wrong += held.get(i).hits() == i ? 0 : 1;
                  }
                  assertThat(wrong).isZero();
                });
    try (World world = world(bodies, hold)) {
      for (int tick = 0; tick < 4; tick++) {
        world.step();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 32, 33, 64, 200})
  void aViewThatIsKeptIntoTheNextCallThrows(int bodies) {
    List<Bodies> kept = new ArrayList<>();
    SystemSpec keep =
        reading()
            .exclusive(
                (live, _) -> {
                  List<Bodies> made = new ArrayList<>();
                  live.forEach(Bodies.ALL, entity -> made.add(Bodies.of(live, entity)));
                  for (Bodies old : kept) {
                    assertThatThrownBy(old::hits).hasMessageContaining("Bodies was kept past");
                  }
                  kept.clear();
                  kept.addAll(made);
                });
    try (World world = world(bodies, keep)) {
      for (int tick = 0; tick < 6; tick++) {
        world.step();
      }
      assertThatThrownBy(kept.getFirst()::entity).hasMessageContaining("was kept past the call");
    }
  }

  @Test
  void aViewOfTheHostLastsUntilTheNextStepOrEdit() {
    try (World world = world(200, reading().exclusive((_, _) -> {}))) {
      for (int round = 0; round < 6; round++) {
        Bodies kept = Bodies.of(world.view(), world.view().select(Bodies.ALL).entity(7));
        world.view().forEach(Bodies.ALL, entity -> Bodies.of(world.view(), entity));
        assertThat(kept.hits()).isEqualTo(7);
        if (round % 2 == 0) {
          world.step();
        } else {
          world.edit(_ -> assertThat(kept.hits()).isEqualTo(7));
        }
        world.view().forEach(Bodies.ALL, entity -> Bodies.of(world.view(), entity));
        assertThatThrownBy(kept::hits).hasMessageContaining("was kept past");
        world.step();
      }
    }
  }

  @Test
  void aViewOfAnEditOutlastsItsBulkSpawnsButNotItsEntity() {
    try (World world = world(9)) {
      world.edit(
          editor -> {
            Bodies held = Bodies.of(editor, editor.select(Bodies.ALL).entity(7));
            editor.spawn(
                Archetype.of(Bodies.TYPE), 9000, (chunk, _) -> Bodies.of(chunk, 0).hits(1));
            assertThat(held.hits()).isEqualTo(7);
            editor.destroy(held.entity());
            editor.spawn(Archetype.of(Bodies.TYPE));
            assertThatThrownBy(held::hits).isInstanceOf(StaleHandleException.class);
          });
    }
  }

  @Test
  void threadsThatReadBesideTheHostNeverShareAView() {
    try (World world = world(20_000)) {
      Entities all = world.view().select(Bodies.ALL);
      for (int round = 0; round < 10; round++) {
        assertThat(
                IntStream.range(0, all.size())
                    .parallel()
                    .mapToObj(i -> Bodies.of(world.view(), all.entity(i)))
                    .distinct()
                    .count())
            .isEqualTo(all.size());
        world.step();
      }
    }
  }

  private static void viewAll(WorldView view, Entities all, Object[] escaped) {
    for (int i = 0; i < all.size(); i++) {
      escaped[0] = Bodies.of(view, all.entity(i));
    }
    escaped[0] = ScoreView.of(view);
  }

  @Test
  void viewsOfManyEntitiesAllocateNothingInAnyCodeThatRunsEachTick() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Object[] escaped = new Object[1];
    Map<String, Long> least = new TreeMap<>();
    BiConsumer<String, WorldView> measure =
        (place, view) -> {
          Entities all = view.select(Bodies.ALL);
          long before = threads.getCurrentThreadAllocatedBytes();
          viewAll(view, all, escaped);
          least.merge(place, threads.getCurrentThreadAllocatedBytes() - before, Math::min);
        };
    Derived<DerivedResource> index =
        Derived.of(
            "index",
            _ ->
                new DerivedResource() {
                  @Override
                  public void invalidate() {}

                  @Override
                  public void refresh(WorldView start) {
                    measure.accept("refresh", start);
                  }
                });
    SystemSpec system =
        reading().consults(index).exclusive((live, _) -> measure.accept("system", live));
    try (World world = world(70_000, system)) {
      History history = History.of(world, 4);
      for (int tick = 0; tick < 5; tick++) {
        world.step();
        history.capture();
        measure.accept("host", world.view());
        world.edit(editor -> measure.accept("edit", editor));
        history.capture();
        WorldView past = history.at(tick);
        ScoreView.of(past);
        measure.accept("history", past);
      }
    }
    assertThat(least).hasSize(5).allSatisfy((_, bytes) -> assertThat(bytes).isZero());
  }

  @Test
  void reusedViewsCountAsMemoryButOnlyWhileTheyAreNeededAgainAndAgain() {
    try (World world = world(20_000)) {
      Entities all = world.view().select(Bodies.ALL);
      world.step();
      long before = world.memoryUse().heapBytes();
      viewAll(world.view(), all, new Object[1]);
      world.step();
      assertThat(world.memoryUse().heapBytes()).isEqualTo(before);
      viewAll(world.view(), all, new Object[1]);
      assertThat(world.memoryUse().heapBytes()).isGreaterThan(before + 20_000 * 100);
      for (int tick = 0; tick < 600; tick++) {
        world.step();
      }
      assertThat(world.memoryUse().heapBytes()).isLessThanOrEqualTo(before);
    }
  }

  @Test
  void reusedViewsStayWithinTheMemoryBudget() {
    try (World world = World.builder().components(Bodies.TYPE).memoryBudgetBytes(6 << 20).build()) {
      world.edit(editor -> editor.spawn(Archetype.of(Bodies.TYPE), 40_000, (_, _) -> {}));
      for (int tick = 0; tick < 3; tick++) {
        viewAll(world.view(), world.view().select(Bodies.ALL), new Object[1]);
        world.step();
      }
      assertThat(world.memoryUse().reservedBytes()).isLessThanOrEqualTo(6 << 20);
    }
  }

  @Test
  void aRowThatIsKeptIntoTheNextChunkThrows() {
    List<Bodies> firsts = new ArrayList<>();
    assertAborts(
        "was kept past its chunk or search",
        10_000,
        reading()
            .exclusive(
                (live, _) ->
                    live.readChunks(
                        Bodies.ALL,
                        chunk -> {
                          firsts.add(Bodies.of(chunk, 0));
                          firsts.getFirst().hits();
                        })));
    assertThat(firsts).hasSize(2);
  }

  @Test
  void aMemberThatIsKeptIntoTheNextSearchThrows() {
    assertAborts(
        "was kept past its chunk or search",
        100,
        reading()
            .searches(NEAR)
            .exclusive(
                (_, tick) -> {
                  Neighbours near = tick.neighbours(NEAR);
                  Bodies found = Bodies.of(near.within(10f, 0f, 0.5f), 0);
                  assertThat(found.x()).isEqualTo(10);
                  near.within(50f, 0f, 0.5f);
                  found.x();
                }));
  }

  @Test
  void aViewMayDoOnlyWhatItsSourceMay() {
    assertAborts(
        "wrote Body.hits but declares only reads(Body)",
        1,
        reading().perChunk((chunk, _) -> Bodies.of(chunk, 0).hits(1)));
    assertAborts(
        "but declares only reads(Body)", 1, reading().perChunk((chunk, _) -> Bodies.write(chunk)));
    assertAborts(
        "Add Body to looksUp(...)",
        1,
        reading().perChunk((chunk, tick) -> Bodies.of(tick.start(), chunk.entity(0)).hits()));
    assertAborts(
        "Bodies only reads",
        1,
        reading().perChunk((chunk, tick) -> Bodies.of(tick.start(), chunk.entity(0)).hits(1)));
    assertAborts(
        "Bodies only writes",
        1,
        reading().perChunk((chunk, _) -> Bodies.of(chunk.outbox(0), chunk.entity(0)).hits()));
    assertAborts(
        "NaN",
        1,
        SystemSpec.named("test")
            .writes(Bodies.TYPE)
            .perChunk((chunk, _) -> Bodies.of(chunk, 0).x(Float.NaN)));

    Command command = new Command(KeysView.TYPE);
    KeysView.of(command).x(1);
    Marches.of(command.addOrder(Marches.TYPE)).stops().add();
    CommandView given = command;
    assertThatThrownBy(() -> KeysView.of(given).x(2)).hasMessageContaining("only reads");
    try (World world = world(0)) {
      assertThatThrownBy(() -> Marches.of(world.view(), given.order(0)).stops().clear())
          .hasMessageContaining("only reads");
    }
  }

  @Test
  void theInitializersOfATickReuseTheirViews() {
    Set<Bodies> views = Collections.newSetFromMap(new IdentityHashMap<>());
    SystemSpec spawn =
        reading()
            .exclusive(
                (_, tick) ->
                    tick.outbox()
                        .spawn(
                            Archetype.of(Bodies.TYPE),
                            1,
                            (chunk, _) -> views.add(Bodies.of(chunk, 0).hits(7))));
    try (World world = world(0, spawn)) {
      for (int tick = 0; tick < 200; tick++) {
        world.step();
      }
      assertThat(world.view().get(world.view().select(Bodies.ALL).entity(199), Bodies.HITS))
          .isEqualTo(7);
    }
    assertThat(views.size()).isLessThan(100);
  }

  @Test
  void allEventsThatAListenerIsToldOfShareOneView() {
    SystemSpec emit =
        reading()
            .exclusive(
                (_, tick) -> {
                  for (int i = 1; i <= 300; i++) {
                    Booms.emit(tick.outbox(), 0, 0).radius(i).tag(i);
                  }
                });
    Set<Booms> views = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<Integer> radii = new HashSet<>();
    try (App app = App.builder(rules -> rules.systems(emit)).build();
        Events events = Events.of(app)) {
      events.addListener(
          event -> {
            views.add(Booms.of(event));
            radii.add(Booms.of(event).radius());
          });
      app.step();
    }
    assertThat(radii).hasSize(300);
    assertThat(views).hasSize(1);
  }

  /** The third tick is far too early for the JIT, so no escape analysis hides anything. */
  @Test
  void aTickAllocatesNothingOnceItsViewsExist() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] allocated = new long[1];
    Object[] escaped = new Object[8];
    SystemSpec use =
        SystemSpec.named("use")
            .writes(Bodies.TYPE)
            .looksUp(Bodies.TYPE)
            .reads(ScoreView.TYPE)
            .sends(Blows.TYPE)
            .perChunk(
                (chunk, tick) -> {
                  long before = threads.getCurrentThreadAllocatedBytes();
                  for (int row = 0; row < chunk.size(); row++) {
                    escaped[0] = Bodies.of(chunk, row).hits(row);
                    escaped[1] = Bodies.of(tick.start(), chunk.entity(row));
                    escaped[2] = Bodies.of(chunk.outbox(row), chunk.entity(row));
                    escaped[3] = Blows.send(chunk.outbox(row), chunk.entity(row)).damage(1);
                    escaped[4] = ScoreView.of(tick.singletons()).latest();
                    escaped[5] = KeysView.of(tick.command(0));
                    escaped[6] = Bodies.read(chunk);
                    escaped[7] = Bodies.write(chunk);
                  }
                  allocated[0] = threads.getCurrentThreadAllocatedBytes() - before;
                });
    List<Command> commands = List.of(new Command(KeysView.TYPE));
    try (World world = world(100, use)) {
      world.step(commands);
      assertThat(allocated[0]).isPositive();
      world.step(commands);
      // The JVM itself allocates now and then, as when it compiles a method.
      long least = Long.MAX_VALUE;
      for (int tick = 0; tick < 3; tick++) {
        world.step(commands);
        least = Math.min(least, allocated[0]);
      }
      assertThat(least).isZero();
    }
  }
}
