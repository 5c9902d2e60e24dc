package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Q32Transform;
import dev.gatun.ecs.math.Transform;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random ticks, edits, restores and frames, against an oracle that reads both states by handle and
 * blends in doubles.
 */
class BlendModelTest {
  /** The error that the manual states. */
  private static final double MAX_ERROR_RADIANS = 0.001;

  record Floats(Transform at, int jumps, byte team) {}

  record FixedPoint(Q32Transform at, int jumps, byte team) {}

  record Marked() {}

  record Hidden() {}

  private static final Component<Marked> MARKED = Component.of(Marked.class);
  private static final Component<Hidden> HIDDEN = Component.of(Hidden.class, Tier.COLD);
  private static final List<String> TEAMS = List.of("a", "b", "c");

  private Component<?> type;
  private TransformField<Field> at;
  private List<Field> pose;
  private SplittableRandom random;
  private int spawned;
  private boolean dense;
  private double largestTurn;

  @ParameterizedTest
  @CsvSource({
    "1,false,false,1",
    "2,true,false,1",
    "3,false,true,1",
    "4,true,true,1",
    "5,false,false,3",
    "6,true,false,4",
    "7,false,false,1",
    "9,false,true,2",
    "11,false,false,1",
    "13,false,false,3"
  })
  void everyBufferHoldsTheBlendOfTheLastTwoStates(
      long seed, boolean fixedPoint, boolean scalar, int stepTicks) {
    random = new SplittableRandom(seed);
    type = fixedPoint ? Component.of(FixedPoint.class) : Component.of(Floats.class);
    at = TransformField.of(type, "at");
    pose =
        List.of(
            at.position().x(),
            at.position().y(),
            at.position().z(),
            at.rotation().x(),
            at.rotation().y(),
            at.rotation().z(),
            at.rotation().w());
    Query drawn = seed % 2 == 0 ? Query.all(type).none(HIDDEN) : Query.all(type);
    // With no counter of jumps, and pages that are rewritten whole, history is read in place.
    dense = seed > 6;
    // Small turns take a shorter path, and these lie on both sides of its limit.
    largestTurn = seed > 10 ? 0.03 * Math.pow((double) seed - 10, 2) : 0;
    Placement plain = Placement.of(at).steppedEvery(stepTicks, 0);
    Placement placement = dense ? plain : plain.teleportsWhen(type.intField("jumps"));
    Drawing drawing =
        Drawing.forPlayer(0)
            .add(
                Layer.meshes(drawn, Shapes.CUBE, placement)
                    .size(at.scale())
                    .materialBy(type.intField("team"), TEAMS));
    AppBuilder builder =
        App.builder(
            rules ->
                rules
                    .ticksPerSecond(100)
                    .components(type, MARKED, HIDDEN)
                    .setUp(world -> spawn(world, 2100)));
    List<InstanceBuffer> buffers = Stream.generate(InstanceBuffer::growing).limit(3).toList();
    int blended = 0;
    try (Stage stage = new Stage((scalar ? builder.scalarKernels() : builder).build(), drawing)) {
      App app = stage.app;
      for (int frame = 0; frame < 90; frame++) {
        for (int ticks = random.nextInt(-1, 4); ticks > 0; ticks--) {
          app.step();
          if (app.tick() % stepTicks == 0) {
            stage.edit(this::change);
          }
        }
        if (random.nextInt(5) == 0) {
          app.restore(random.nextLong(app.history().oldestTick(), app.history().newestTick() + 1));
        }
        stage.input.buffer(buffers.get(random.nextInt(buffers.size())));
        boolean paused = random.nextInt(6) == 0;
        stage.compose(
            paused ? TickPolicy.PAUSED : TickPolicy.PLAYING, random.nextLong(Stage.TICK_NANOS / 3));
        blended += check(stage, drawn, stepTicks, paused, "seed " + seed + ", frame " + frame);
      }
    }
    assertThat(blended).isGreaterThan(1000);
  }

  private void spawn(WorldEditor world, int count) {
    for (int i = 0; i < count; i++) {
      long entity = world.spawn(Archetype.of(type));
      // The width names the entity in the buffer.
      set(world, entity, at.scale().x(), ++spawned);
      set(world, entity, at.position().x(), random.nextDouble(-3, 3));
      turn(world, entity);
    }
  }

  private void change(WorldEditor world) {
    if (dense) {
      world.writeChunks(
          Query.all(type),
          chunk -> pose.forEach(field -> chunk.write((FloatField) field).scale(1)));
    }
    Entities all = world.select(Query.all(type));
    int first = random.nextInt(all.size());
    int kind = random.nextInt(9);
    for (int i = first; i < Math.min(all.size(), first + (kind < 3 ? 700 : 30)); i++) {
      long entity = all.entity(i);
      switch (kind == 8 ? random.nextInt(8) : kind) {
        case 0 -> move(world, entity, 1);
        case 1 -> turn(world, entity);
        case 2 -> {
          move(world, entity, random.nextBoolean() ? 1 : 40);
          turn(world, entity);
        }
        case 3 -> {
          move(world, entity, 1);
          world.set(entity, type.intField("jumps"), dense ? 0 : random.nextInt(2));
        }
        case 4 -> {
          world.destroy(entity);
          spawn(world, random.nextInt(3));
        }
        case 5 -> {
          move(world, entity, 1);
          toggle(world, entity, MARKED);
        }
        case 6 -> toggle(world, entity, HIDDEN);
        default -> {
          set(world, entity, at.scale().y(), random.nextInt(5));
          world.set(entity, type.intField("team"), random.nextInt(7));
        }
      }
    }
  }

  private static void toggle(WorldEditor world, long entity, Component<?> tag) {
    if (world.has(entity, tag)) {
      world.remove(entity, tag);
    } else {
      world.add(entity, tag);
    }
  }

  private void move(WorldEditor world, long entity, double distance) {
    Field axis = pose.get(random.nextInt(3));
    double old = get(world, entity, axis);
    set(world, entity, axis, old - Math.copySign(distance * random.nextDouble(0.5, 1), old));
  }

  private void turn(WorldEditor world, long entity) {
    double[] q = {
      random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian()
    };
    for (int i = 0; largestTurn > 0 && i < 4; i++) {
      q[i] = get(world, entity, pose.get(3 + i)) + q[i] * largestTurn;
    }
    for (int i = 0; i < 4; i++) {
      set(world, entity, pose.get(3 + i), q[i] / Math.sqrt(dot(q, q)));
    }
  }

  /** Returns how many entities were between two different places. */
  private int check(Stage stage, Query drawn, int stepTicks, boolean paused, String where) {
    Map<Float, float[]> rows = new HashMap<>();
    Stage.rows(stage.view, stage.view.instances())
        .forEach(row -> rows.put(row[InstanceBuffer.SIZE], row));
    App app = stage.app;
    WorldView now = app.view();
    long fresh = app.tick() / stepTicks * stepTicks;
    WorldView then =
        paused || fresh <= app.history().oldestTick() ? now : app.history().at(fresh - 1);
    double progress = ((double) (app.tick() - fresh) + app.fraction()) / stepTicks;
    Entities entities = now.select(drawn);
    assertThat(rows).as(where).hasSize(entities.size());
    IntField jumps = type.intField("jumps");
    IntField team = type.intField("team");
    int blended = 0;
    for (int i = 0; i < entities.size(); i++) {
      long entity = entities.entity(i);
      double[] to = poseOf(now, entity);
      double[] from =
          then.isAlive(entity) && then.get(entity, jumps) == now.get(entity, jumps)
              ? poseOf(then, entity)
              : to;
      double distance = Math.hypot(to[0] - from[0], Math.hypot(to[1] - from[1], to[2] - from[2]));
      from = distance > 10 ? to : from;
      blended += distance > 0 && distance <= 10 ? 1 : 0;
      float[] row = rows.get((float) get(now, entity, at.scale().x()));
      boolean right =
          row[InstanceBuffer.SIZE + 1] == get(now, entity, at.scale().y())
              && row[InstanceBuffer.MATERIAL] == now.get(entity, team) % 3;
      for (int axis = 0; axis < 3; axis++) {
        right &= Math.abs(row[axis] - (from[axis] + (to[axis] - from[axis]) * progress)) < 1e-4;
      }
      if (!right
          || !(angleFromSlerp(
                  row, Arrays.copyOfRange(from, 3, 7), Arrays.copyOfRange(to, 3, 7), progress)
              < MAX_ERROR_RADIANS)) {
        throw new AssertionError(
            where
                + ": "
                + Arrays.toString(row)
                + " is not "
                + progress
                + " of the way from "
                + Arrays.toString(from)
                + " to "
                + Arrays.toString(to));
      }
    }
    return blended;
  }

  private static double angleFromSlerp(float[] row, double[] from, double[] to, double progress) {
    double angle = Math.max(1e-6, Math.acos(Math.min(1, Math.abs(dot(from, to)))));
    double[] exact = new double[4];
    double[] drawn = new double[4];
    for (int i = 0; i < 4; i++) {
      exact[i] =
          (from[i] * Math.sin((1 - progress) * angle)
                  + Math.signum(dot(from, to)) * to[i] * Math.sin(progress * angle))
              / Math.sin(angle);
      drawn[i] = row[InstanceBuffer.ROTATION + i];
    }
    double sign = Math.signum(dot(exact, drawn));
    Arrays.setAll(drawn, i -> drawn[i] * sign - exact[i]);
    return 4 * Math.asin(Math.sqrt(dot(drawn, drawn)) / 2);
  }

  private static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  }

  private double[] poseOf(WorldView world, long entity) {
    double[] values = new double[pose.size()];
    Arrays.setAll(values, i -> get(world, entity, pose.get(i)));
    return values;
  }

  private static double get(WorldView world, long entity, Field field) {
    return world.numbers().toDouble(field, world.bits(entity, field));
  }

  private static void set(WorldEditor world, long entity, Field field, double value) {
    world.setBits(entity, field, world.numbers().fromDouble(field, value));
  }
}
