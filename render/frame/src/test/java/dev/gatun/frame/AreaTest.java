package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.rollback.App;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runners go along +x at one speed, through prediction areas. So a runner's x says at what time it
 * is drawn, and its step from frame to frame shows any jump.
 */
class AreaTest {
  /** The name is the runner's own, since a predicted spawn's handle and network id change. */
  record Runner(float x, float y, float angle, float age, int name, int life) {}

  private static final Component<Runner> RUNNER = Component.of(Runner.class);
  private static final FloatField X = RUNNER.floatField("x");
  private static final FloatField Y = RUNNER.floatField("y");
  private static final FloatField ANGLE = RUNNER.floatField("angle");
  private static final FloatField AGE = RUNNER.floatField("age");
  private static final IntField NAME = RUNNER.intField("name");
  private static final IntField LIFE = RUNNER.intField("life");
  private static final Query ALL = Query.all(RUNNER);
  private static final Placement PLACE = Placement.at(X, Y).turned(ANGLE);
  private static final Attribute BLENDED_AGE = Attribute.of(AGE).blended();
  private static final InstanceLayout LAYOUT =
      InstanceLayout.byColumn(24)
          .add(Attribute.X, 0, Format.FLOAT)
          .add(Attribute.ANGLE, 4, Format.FLOAT)
          .add(BLENDED_AGE, 8, Format.FLOAT)
          .add(Attribute.of(NAME), 12, Format.INT32)
          .add(Attribute.ENTITY, 16, Format.INT64);

  private static final int RUNNERS = 1300;
  private static final double SPEED = 0.5;
  private static final double TURN = 0.125;
  private static final int FRAMES_A_TICK = 3;
  private static final double STEP = SPEED / FRAMES_A_TICK;

  /** Whoever gets here is put back by 200, which is a teleport. */
  private static final float END = 100;

  private record Drawn(long entity, double x, double angle, double age) {}

  private final List<InstanceBuffer> buffers =
      Stream.generate(InstanceBuffer::growing).limit(2).toList();
  private final FrameView view = new FrameView();
  private int frames;

  private static App game() {
    SystemSpec run = SystemSpec.named("run").writes(RUNNER).perChunk(AreaTest::run);
    return App.builder(rules -> rules.systems(run).predictNearby(ALL, X, Y).setUp(AreaTest::setUp))
        .build();
  }

  private static float start(int name) {
    return name * 37 % 200 - END;
  }

  private static void setUp(WorldEditor world) {
    for (int name = 0; name < RUNNERS; name++) {
      long runner = world.spawn(Archetype.of(RUNNER));
      world.set(runner, X, start(name));
      world.set(runner, Y, (float) (name % 41 - 20));
      world.set(runner, NAME, name);
      world.set(runner, LIFE, name % 9 == 0 ? name : 1_000_000);
    }
  }

  private static void run(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      float x = chunk.get(row, X) + (float) SPEED;
      int name = chunk.get(row, NAME);
      chunk.set(row, X, x < END ? x : x - 2 * END);
      chunk.set(row, ANGLE, (float) Math.IEEEremainder(chunk.get(row, ANGLE) + TURN, Math.TAU));
      chunk.set(row, AGE, chunk.get(row, AGE) + 1);
      if (chunk.get(row, AGE) >= chunk.get(row, LIFE)) {
        chunk.outbox(row).destroy(chunk.entity(row));
      } else if (name < RUNNERS && name % 150 == tick.number() % 150) {
        Outbox outbox = chunk.outbox(row);
        long child = outbox.spawn(Archetype.of(RUNNER));
        outbox.set(child, X, chunk.get(row, X));
        outbox.set(child, Y, chunk.get(row, Y));
        outbox.set(child, NAME, name + RUNNERS * (1 + (int) tick.number()));
        outbox.set(child, LIFE, 40);
      }
    }
  }

  private static FrameBody body(App app, Drawing drawing) {
    return new FrameBody(app, drawing.add(Layer.meshes(ALL, Shapes.CUBE, PLACE)), LAYOUT);
  }

  private Map<Integer, Drawn> draw(FrameBody body, int frameOfTick) {
    InstanceBuffer buffer = buffers.get(frames++ % 2);
    body.extract((double) frameOfTick / FRAMES_A_TICK, buffer, view);
    Map<Integer, Drawn> byName = new HashMap<>();
    Batches batches = view.instances();
    for (int batch = 0; batch < batches.size(); batch++) {
      for (int i = batches.first(batch); i < batches.first(batch) + batches.count(batch); i++) {
        byName.put(
            (int) buffer.getLong(i, Attribute.of(NAME)),
            new Drawn(
                buffer.getLong(i, Attribute.ENTITY),
                buffer.get(i, Attribute.X),
                buffer.get(i, Attribute.ANGLE),
                buffer.get(i, BLENDED_AGE)));
      }
    }
    return byName;
  }

  @Test
  void theInsideIsDrawnAtThePresentAndTheOutsideEvenlyFromConfirmedStates() {
    try (App app = game()) {
      FrameBody body = body(app, Drawing.forPlayer(0));
      app.predictionAreas().set(0, 0, 0, 30);
      List<Double> outsideTimes = new ArrayList<>();
      while (app.tick() < 90) {
        app.step();
        if (app.tick() % 3 == 0 && app.tick() > 5) {
          app.confirm(app.tick() - 5);
        }
        for (int frame = 0; frame < FRAMES_A_TICK; frame++) {
          Map<Integer, Drawn> drawn = draw(body, frame);
          // Runner 20 starts outside, at 40.
          double outside = (drawn.get(20).x - start(20)) / SPEED;
          assertThat(outside).isLessThanOrEqualTo((double) app.confirmedTick());
          assertThat(drawn.get(20).age).isCloseTo(outside, within(1e-3));
          outsideTimes.add(outside);
          double now = (double) (app.tick() - 1) + (double) frame / FRAMES_A_TICK;
          // Runner 143 starts inside, at -9. Runner 225 starts at 25, and soon leaves.
          if (app.tick() < 70) {
            assertThat(drawn.get(143).x).isCloseTo(start(143) + now * SPEED, within(1e-3));
            assertThat(drawn.get(143).age).isCloseTo(now, within(1e-3));
          } else {
            assertThat(drawn.get(225).x).isCloseTo(start(225) + outside * SPEED, within(1e-3));
          }
        }
      }
      for (int frame = 60; frame < outsideTimes.size(); frame++) {
        assertThat((outsideTimes.get(frame) - outsideTimes.get(frame - 1)) * FRAMES_A_TICK)
            .isBetween(0.4, 1.15);
      }
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("gatun.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nobodyJumpsOrRunsBackwardsWhateverTheAreasAndConfirmationsDo(int seed) {
    Random random = new Random(seed * 7919L);
    try (App app = game()) {
      FrameBody body = body(app, Drawing.forPlayer(0));
      Map<Integer, Drawn> last = Map.of();
      int fast = 0;
      int slow = 0;
      int depth = 6;
      while (app.tick() < 200) {
        if (random.nextInt(25) == 0 || app.tick() == 10) {
          double radius = new double[] {0, 15, 30, 30, 5000}[random.nextInt(5)];
          app.predictionAreas().set(0, random.nextInt(-90, 90), 0, radius);
          depth = random.nextInt(9);
        } else if (random.nextInt(90) == 0) {
          app.predictionAreas().remove(0);
        }
        app.step();
        if (random.nextInt(3) > 0 || app.tick() - app.confirmedTick() > 11) {
          app.confirm(Math.max(app.confirmedTick(), app.tick() - depth));
        }
        for (int frame = 0; frame < FRAMES_A_TICK; frame++) {
          Map<Integer, Drawn> drawn = draw(body, frame);
          for (Map.Entry<Integer, Drawn> each : drawn.entrySet()) {
            Drawn before = last.get(each.getKey());
            Drawn now = each.getValue();
            // A teleport is shown at once, and the times of the two sides disagree on when.
            if (before == null || Math.abs(before.x) > END - 10) {
              continue;
            }
            double step = (now.x - before.x) / STEP;
            double turn = Math.IEEEremainder(now.angle - before.angle, Math.TAU);
            turn *= FRAMES_A_TICK / TURN;
            if (step < -0.01 || step > 2 || (!app.predictionAreas().isEmpty() && turn > 2)) {
              throw new AssertionError(
                  "In state %d, %s came from %s: %.2f steps"
                      .formatted(app.tick(), each, before, step));
            }
            fast += step > 1.4 ? 1 : 0;
            slow += step > 0.4 && step < 0.6 ? 1 : 0;
          }
          last = drawn;
        }
      }
      assertThat(List.of(fast, slow)).as("crossings").allMatch(steps -> steps > 1000);
    }
  }

  @Test
  void paintersPickingAndSpritesOnSeveralFramesAgreeWithTheLayer() {
    try (App app = game()) {
      Placement doubled = Placement.at(Source.of(X).times(2), Source.of(Y));
      Map<Long, Double> painted = new HashMap<>();
      Vector3d place = new Vector3d();
      Drawing drawing =
          Drawing.forPlayer(0)
              .eachFrame(
                  (world, sketch) -> {
                    painted.clear();
                    // Other runners each time, so that it takes some up in mid-fade.
                    for (int i = frames / 4 % 7; i < world.count(ALL); i += 7) {
                      long runner = world.select(ALL).entity(i);
                      painted.put(runner, sketch.locate(runner, doubled, place).x / 2);
                    }
                  });
      FrameBody body = body(app, drawing);
      List<Sprites> sprites =
          Stream.generate(() -> new Sprites(app, ALL, PLACE, Attribute.of(NAME))).limit(5).toList();
      app.predictionAreas().set(0, 0, 0, 30);
      while (app.tick() < 50) {
        app.step();
        app.confirm(Math.max(0, app.tick() - 7));
        for (int frame = 0; frame < FRAMES_A_TICK; frame++) {
          Sprites flat = sprites.get(frames % 5).extract((double) frame / FRAMES_A_TICK);
          Map<Integer, Drawn> drawn = draw(body, frame);
          assertThat(flat.size()).isEqualTo(drawn.size());
          for (int i = 0; i < flat.size(); i++) {
            Drawn runner = drawn.get(flat.getInt(i, NAME));
            body.locate(runner.entity, place);
            double most =
                Math.max(
                    Math.abs(painted.getOrDefault(runner.entity, runner.x) - runner.x),
                    Math.max(Math.abs(flat.x(i) - runner.x), Math.abs(place.x - runner.x)));
            if (most > 1e-3) {
              throw new AssertionError(runner + " is " + most + " off in state " + app.tick());
            }
          }
        }
      }
    }
  }
}
