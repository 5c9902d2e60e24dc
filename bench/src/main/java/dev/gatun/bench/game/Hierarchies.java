package dev.gatun.bench.game;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.math.Transform;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.rollback.history.History;
import java.util.List;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * World transforms in 3D, on one thread. Each tree is a root, three children and six grandchildren.
 * Between two timings every local position, rotation and scale changes, and the state is captured.
 */
public class Hierarchies extends Measured {
  private static final Component<Transform> LOCAL = Component.of(Transform.class).named("Local");
  private static final Component<Transform> WORLD = LOCAL.named("World");
  private static final List<FloatField> LOCAL_PARTS = parts(LOCAL);
  private static final List<FloatField> WORLD_PARTS = parts(WORLD);
  private static final int PARTS = LOCAL_PARTS.size();

  /** The parent of each entity of a tree, in the order in which a prefab spawns them. */
  private static final int[] TREE = {-1, 0, 1, 1, 0, 4, 4, 0, 7, 7};

  private static List<FloatField> parts(Component<Transform> transform) {
    return transform.fields().stream().map(FloatField.class::cast).toList();
  }

  /** The same trees as an array for each part, with parents before their children. */
  @State(Scope.Thread)
  public static class Plain {
    final int[] parents = new int[ENTITIES];
    final float[][] local = new float[PARTS][ENTITIES];
    final float[][] world = new float[PARTS][ENTITIES];
    int moves;

    @Setup
    public void create() {
      SplittableRandom random = new SplittableRandom(1);
      for (int i = 0; i < ENTITIES; i++) {
        int place = i % TREE.length;
        parents[i] = place == 0 ? -1 : i - place + TREE[place];
        for (float[] part : local) {
          part[i] = random.nextFloat(0.4f, 0.6f);
        }
      }
    }

    @TearDown(Level.Invocation)
    public void move() {
      float factor = factor(moves++);
      for (float[] part : local) {
        for (int i = 0; i < ENTITIES; i++) {
          part[i] *= factor;
        }
      }
    }

    @TearDown
    public void verify() {
      check(world[0][ENTITIES - 1] != 0 && world[9][ENTITIES - 1] < 0.5f, "a grandchild's place");
    }

    void update() {
      float[] localX = local[0];
      float[] localY = local[1];
      float[] localZ = local[2];
      float[] x = world[0];
      float[] y = world[1];
      float[] z = world[2];
      float[] turnX = world[3];
      float[] turnY = world[4];
      float[] turnZ = world[5];
      float[] turnW = world[6];
      float[] scaleX = world[7];
      float[] scaleY = world[8];
      float[] scaleZ = world[9];
      for (int i = 0; i < ENTITIES; i++) {
        int parent = parents[i];
        if (parent < 0) {
          for (int part = 0; part < PARTS; part++) {
            world[part][i] = local[part][i];
          }
          continue;
        }
        float qx = turnX[parent];
        float qy = turnY[parent];
        float qz = turnZ[parent];
        float qw = turnW[parent];
        float vx = localX[i] * scaleX[parent];
        float vy = localY[i] * scaleY[parent];
        float vz = localZ[i] * scaleZ[parent];
        float tx = 2 * (qy * vz - qz * vy);
        float ty = 2 * (qz * vx - qx * vz);
        float tz = 2 * (qx * vy - qy * vx);
        x[i] = x[parent] + ((vx + qw * tx) + (qy * tz - qz * ty));
        y[i] = y[parent] + ((vy + qw * ty) + (qz * tx - qx * tz));
        z[i] = z[parent] + ((vz + qw * tz) + (qx * ty - qy * tx));
        float bx = local[3][i];
        float by = local[4][i];
        float bz = local[5][i];
        float bw = local[6][i];
        turnX[i] = (qw * bx + qx * bw) + (qy * bz - qz * by);
        turnY[i] = (qw * by + qy * bw) + (qz * bx - qx * bz);
        turnZ[i] = (qw * bz + qz * bw) + (qx * by - qy * bx);
        turnW[i] = (qw * bw - qx * bx) - (qy * by + qz * bz);
        scaleX[i] = local[7][i] * scaleX[parent];
        scaleY[i] = local[8][i] * scaleY[parent];
        scaleZ[i] = local[9][i] * scaleZ[parent];
      }
    }
  }

  /** A world whose only system computes the transforms. */
  @State(Scope.Thread)
  public static class Trees {
    final Plain expected = new Plain();
    final long[] handles = new long[ENTITIES];
    World world;
    History history;
    int moves;

    @Setup
    public void create() {
      SystemSpec place =
          SystemSpec.named("place")
              .worldTransforms(TransformField.of(LOCAL, ""), TransformField.of(WORLD, ""));
      world = World.builder().systems(place).build();
      expected.create();
      world.edit(this::spawn);
      history = History.of(world, 2);
    }

    private void spawn(WorldEditor editor) {
      for (int i = 0; i < ENTITIES; i++) {
        int parent = expected.parents[i];
        handles[i] = editor.spawn(Archetype.of(LOCAL, WORLD));
        if (parent >= 0) {
          Parent.set(editor, handles[i], handles[parent]);
        }
        for (int part = 0; part < PARTS; part++) {
          editor.set(handles[i], LOCAL_PARTS.get(part), expected.local[part][i]);
        }
      }
    }

    @TearDown(Level.Invocation)
    public void captureAndMove() {
      history.capture();
      float factor = factor(moves++);
      world.edit(
          editor ->
              editor.writeChunks(
                  Query.all(LOCAL),
                  chunk -> LOCAL_PARTS.forEach(part -> chunk.write(part).scale(factor))));
      history.capture();
    }

    @TearDown
    public void verify() {
      world.step();
      if (moves % 2 == 1) {
        expected.move();
      }
      expected.update();
      for (int part = 0; part < PARTS; part++) {
        for (int i = 0; i < ENTITIES; i++) {
          check(
              world.view().get(handles[i], WORLD_PARTS.get(part)) == expected.world[part][i],
              "the transforms that plain arrays give");
        }
      }
      world.close();
    }
  }

  /** Halves and doubles in turn, which is exact. */
  private static float factor(int move) {
    return move % 2 == 0 ? 0.5f : 2;
  }

  @Benchmark
  public void gatun(Trees state) {
    state.world.step();
  }

  @Benchmark
  public void arrays(Plain state) {
    state.update();
  }
}
