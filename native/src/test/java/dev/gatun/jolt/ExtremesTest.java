package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import dev.gatun.rollback.history.History;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Scenes from the far ends of what is allowed, where Jolt's own arithmetic gives out. */
class ExtremesTest extends NeedsJolt {
  private static final int SCENES = 300 * Integer.getInteger("gatun.seeds", 1);

  @Test
  void anAbsurdSceneEitherRunsAndRollsBackExactlyOrIsRefused() {
    int ran = 0;
    for (int seed = 0; seed < SCENES; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      try (Physics physics =
              Stage.withGeometry(Physics.builder().maxBodies(8).maxContacts(128)).build();
          World world =
              World.builder()
                  .ticksPerSecond(seed % 3 == 0 ? 8 : 64)
                  .systems(physics.system())
                  .build()) {
        world.edit(editor -> arrange(editor, random));
        History history = History.of(world, 16, physics);
        try {
          run(world, history, 12);
          long hash = history.hash(12);
          history.restore(random.nextInt(12));
          run(world, history, 12);
          assertThat(history.hash(12)).as("seed %d", seed).isEqualTo(hash);
          ran++;
        } catch (TickAbortedException refused) {
          assertThat(refused.getCause())
              .as("seed %d", seed)
              .hasMessageFindingMatch("left the numbers|Push less");
          history.restore(world.tick());
        }
        world.edit(
            editor -> {
              Cast cast = physics.cast(signed(random, 1e9), signed(random, 1), 0);
              Hits hits =
                  (random.nextBoolean() ? cast : cast.sphere(size(random, 1e-3, 1e5)))
                      .along(editor, signed(random, 1e9), signed(random, 1e9), 0);
              for (int hit = 0; hit < hits.size(); hit++) {
                assertThat(hits.fraction(hit)).isBetween(0f, 1f);
                assertThat(hits.x(hit) + hits.normalX(hit)).isFinite();
              }
              editor.forEach(
                  Query.all(Body.TYPE),
                  body -> assertThat(editor.get(body, BodyPose.POSITION.x())).isFinite());
            });
      }
    }
    assertThat(ran).isGreaterThan(SCENES / 2);
  }

  private static void run(World world, History history, int toTick) {
    while (world.tick() < toTick) {
      world.step();
      history.capture();
    }
  }

  private static void arrange(WorldEditor world, SplittableRandom random) {
    long previous = Entity.NONE;
    double spread = random.nextInt(4) == 0 ? 1e9 : 3;
    for (int i = 0; i < 6; i++) {
      Motion motion =
          List.of(Motion.STATIC, Motion.KINEMATIC, Motion.DYNAMIC, Motion.DYNAMIC)
              .get(random.nextInt(4));
      Shape shape = List.of(Shape.values()).get(random.nextInt(motion == Motion.STATIC ? 5 : 4));
      long body = Stage.describe(world, world.spawn(Stage.BODY), motion, shape, 0, 0, 0);
      fill(world, body, BodyPose.POSITION, random, spread);
      for (FloatField field :
          List.of(
              Body.HALF_SIZE.x(),
              Body.HALF_SIZE.y(),
              Body.HALF_SIZE.z(),
              Body.RADIUS,
              Body.HALF_LENGTH)) {
        world.set(body, field, size(random, 1e-3, 1e5));
      }
      world.set(body, Body.MASS, random.nextBoolean() ? 0 : size(random, 1e-3, 1e9));
      world.set(body, Body.FRICTION, size(random, 1e-3, 1e3));
      world.set(body, Body.RESTITUTION, random.nextFloat());
      world.set(body, Body.CONTINUOUS, random.nextBoolean());
      world.set(body, Body.SENSOR, shape != Shape.MESH && random.nextInt(6) == 0);
      world.set(body, Body.REPORTS_CONTACTS, true);
      fill(world, body, BodyVelocity.LINEAR, random, random.nextBoolean() ? 1 : 1e6);
      fill(world, body, BodyVelocity.ANGULAR, random, random.nextInt(8) > 0 ? 100 : 1e9);
      for (var vector : List.of(BodyPush.FORCE, BodyPush.TORQUE, BodyPush.ORIGIN_IMPULSE)) {
        fill(world, body, vector, random, random.nextInt(8) > 0 ? 1 : 1e12);
      }
      if (random.nextInt(3) == 0) {
        world.add(body, Joint.TYPE);
        world.set(body, Joint.KIND, List.of(Joint.Kind.values()).get(random.nextInt(3)));
        world.set(body, Joint.FIRST, previous);
        world.set(body, Joint.SECOND, body);
        world.set(body, Joint.AXIS.x(), 1f);
        world.set(body, Joint.MAX, random.nextFloat());
        fill(world, body, Joint.FIRST_ANCHOR, random, spread);
      }
      previous = body;
    }
  }

  private static void fill(
      WorldEditor world,
      long body,
      VectorField<FloatField> vector,
      SplittableRandom random,
      double limit) {
    Stage.set(
        world, body, vector, signed(random, limit), signed(random, limit), signed(random, limit));
  }

  private static float signed(SplittableRandom random, double limit) {
    return (random.nextInt(3) - 1) * size(random, 1e-3, limit);
  }

  /** Every order of magnitude is as likely as the next. */
  private static float size(SplittableRandom random, double min, double max) {
    return (float) (min * StrictMath.pow(max / min, random.nextDouble()));
  }
}
