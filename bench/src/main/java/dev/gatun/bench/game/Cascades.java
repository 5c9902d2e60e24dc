package dev.gatun.bench.game;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.math.Vector3;
import dev.gatun.ecs.schema.Component;
import dev.gatun.rollback.history.History;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A tick, with its capture, that destroys a random parent and so its ten children. All entities are
 * in such families. The restore that brings them back is not timed.
 */
@State(Scope.Thread)
public class Cascades extends Measured {
  private static final int CHILDREN = 10;
  private static final Archetype PLACED = Archetype.of(Component.of(Vector3.class));
  private static final Prefab CHILD = Prefab.of("child", PLACED, _ -> {});
  private static final Prefab FAMILY =
      Prefab.of(
          "family",
          PLACED,
          values -> {
            for (int i = 0; i < CHILDREN; i++) {
              values.addChild(CHILD);
            }
          });

  /** The number of entities. */
  @Param({"10000", "1000000"})
  int variant;

  private final SplittableRandom random = new SplittableRandom(1);
  private long[] parents;
  private long doomed;
  private World world;
  private History history;

  @Setup
  public void create() {
    SystemSpec destroy =
        SystemSpec.named("destroy").exclusive((_, tick) -> tick.outbox().destroy(doomed));
    world = World.builder().prefabs(FAMILY).systems(destroy).build();
    parents = new long[Math.ceilDiv(variant, 1 + CHILDREN)];
    world.edit(
        editor -> {
          for (int i = 0; i < parents.length; i++) {
            parents[i] = editor.spawn(FAMILY);
          }
        });
    history = History.of(world, 16);
    doomed = parents[0];
  }

  @Benchmark
  public void tick() {
    world.step();
    history.capture();
  }

  @TearDown(Level.Invocation)
  public void restore() {
    check(world.view().count() == (parents.length - 1) * (1 + CHILDREN), "one family to be gone");
    history.restore(0);
    check(Parent.childCount(world.view(), doomed) == CHILDREN, "it to be back");
    doomed = parents[random.nextInt(parents.length)];
  }

  @TearDown
  public void close() {
    world.close();
  }
}
