package dev.gatun.ecs;

import static dev.gatun.ecs.Parts.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveSearchTest {
  private static final int UNITS = 6000;
  private static final SpatialGrid GRID =
      new SpatialGrid(Query.all(POSITION, HEALTH), X, Y, 16).carrying(CURRENT);

  private final Set<String> seen = ConcurrentHashMap.newKeySet();

  /** Each unit has a line of y to itself. Each system that writes adds a digit of its own. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aLiveSearchSeesTheWritesOfEarlierSystemsAndNoOthers(int threads) {
    SystemSpec[] systems = {
      SystemSpec.named("first")
          .with(POSITION)
          .looksUp(POSITION)
          .searchesLive(GRID)
          .perChunk(looks("first")),
      SystemSpec.named("move").writes(POSITION).perChunk((chunk, _) -> move(chunk, 1)),
      SystemSpec.named("start")
          .with(POSITION)
          .looksUp(POSITION)
          .searches(GRID)
          .perChunk(looks("start")),
      SystemSpec.named("moved")
          .with(POSITION)
          .looksUp(POSITION)
          .searchesLive(GRID)
          .perChunk(looks("moved")),
      SystemSpec.named("heal").writes(HEALTH).perChunk((chunk, _) -> chunk.write(CURRENT).fill(7)),
      SystemSpec.named("own")
          .writes(POSITION)
          .looksUp(POSITION)
          .searchesLive(GRID)
          .perChunk(
              (chunk, tick) -> {
                move(chunk, 10);
                looks("own").run(chunk, tick);
              }),
      SystemSpec.named("member")
          .writes(POSITION)
          .looksUp(POSITION)
          .searchesLive(GRID)
          .perMember(
              GRID,
              (chunk, _, _, tick) -> {
                move(chunk, 100);
                looks("member").run(chunk, tick);
              }),
      SystemSpec.named("last")
          .with(POSITION)
          .looksUp(POSITION)
          .searchesLive(GRID)
          .perChunk(looks("last")),
      SystemSpec.named("reset")
          .writes(POSITION, HEALTH)
          .perChunk(
              (chunk, tick) -> {
                chunk.write(X).fill(1000f * (float) (tick.number() + 1));
                chunk.write(CURRENT).fill(0);
              })
    };
    try (World world = builder(systems).threads(threads).build()) {
      world.edit(
          editor -> {
            for (int i = 0; i < UNITS; i++) {
              editor.set(editor.spawn(UNIT), Y, (float) i);
            }
          });
      for (int tick = 0; tick < 3; tick++) {
        seen.clear();
        world.step();
        assertThat(seen)
            .containsExactlyInAnyOrder(
                "first x 0.0, health 0",
                "start x 0.0, health 0",
                "moved x 1.0, health 0",
                "own x 1.0, health 7",
                "member x 11.0, health 7",
                "last x 111.0, health 7");
      }
    }
  }

  private static void move(SystemChunk chunk, float by) {
    for (int row = 0; row < chunk.size(); row++) {
      chunk.set(row, X, chunk.get(row, X) + by);
    }
  }

  private SystemSpec.PerChunk looks(String name) {
    return (chunk, tick) -> {
      float start = 1000f * (float) tick.number();
      for (int row = 0; row < chunk.size(); row++) {
        int y = Entity.index(chunk.entity(row));
        if (y % 50 == 0) {
          Neighbours near =
              tick.search(GRID).from(start, (float) y).to(start + 200, (float) y).box();
          assertThat(near.size()).isOne();
          // A lookup shows the tick's start, whatever the grid shows.
          assertThat(tick.start().get(near.entity(0), X)).isEqualTo(start);
          assertThat(tick.start().get(near.entity(0), Y)).isEqualTo((float) y);
          seen.add(name + " x " + (near.get(0, X) - start) + ", health " + near.get(0, CURRENT));
        }
      }
    };
  }
}
