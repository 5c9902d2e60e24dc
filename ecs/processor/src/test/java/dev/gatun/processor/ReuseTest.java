package dev.gatun.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.view.ViewType;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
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
  @ValueSource(ints = {2, 33, 5000, ViewType.MAX_REUSED + 100})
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
  void aViewOfTheHostStaysWithItsEntityUntilThatDies() {
    try (World world = world(200, reading().exclusive((_, _) -> {}))) {
      Bodies kept = Bodies.of(world.view(), world.view().select(Bodies.ALL).entity(7));
      for (int tick = 0; tick < 3; tick++) {
        world.step();
        world.view().forEach(Bodies.ALL, entity -> Bodies.of(world.view(), entity));
        assertThat(kept.hits()).isEqualTo(7);
      }
      world.edit(
          editor -> {
            editor.destroy(kept.entity());
            editor.spawn(Archetype.of(Bodies.TYPE));
          });
      assertThatThrownBy(kept::hits).isInstanceOf(StaleHandleException.class);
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
    assertThatThrownBy(() -> Marches.of(given.order(0)).stops().clear())
        .hasMessageContaining("only reads");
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
