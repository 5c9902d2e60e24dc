package dev.gatun.jolt;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import dev.gatun.jolt.generated.Shim;
import dev.gatun.rollback.App;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadInputTest extends NeedsJolt {
  private final long allocations = Shim.gj_live_allocations();

  @AfterEach
  void noNativeMemoryLeaked() {
    assertThat(Shim.gj_live_allocations()).isEqualTo(allocations);
  }

  static Stream<Arguments> badBodies() {
    return Stream.of(
        bad("has 0 in halfSize", (world, it) -> world.set(it, Body.HALF_SIZE.y(), 0f)),
        bad("or another Body.SHAPE", (world, it) -> Stage.set(world, it, Body.HALF_SIZE, 0, 0, 0)),
        bad(
            "unit quaternion and not angles",
            (world, it) -> world.set(it, BodyPose.ROTATION.y(), 90f)),
        bad(
            "It has the hull \"spire\", the mesh \"yard\".",
            (world, it) -> world.set(it, Body.SHAPE, Shape.MESH)),
        bad("has -1 in radius", (world, it) -> world.set(it, Body.RADIUS, -1f)),
        bad("has -2 in mass", (world, it) -> world.set(it, Body.MASS, -2f)),
        bad("has 2 in restitution", (world, it) -> world.set(it, Body.RESTITUTION, 2f)),
        bad("has 2e+06 in linear", (world, it) -> world.set(it, BodyVelocity.LINEAR.x(), 2e6f)),
        bad("has 2e+09 in angular", (world, it) -> world.set(it, BodyVelocity.ANGULAR.x(), 2e9f)),
        bad("Push less", (world, it) -> world.set(it, BodyPush.IMPULSE.y(), -1e9f)),
        bad("Push less", (world, it) -> world.set(it, BodyPush.FORCE.y(), -1e9f)),
        bad("Push less", (world, it) -> world.set(it, BodyPush.ANGULAR_IMPULSE.y(), 1e11f)),
        bad("Push less", (world, it) -> world.set(it, BodyPush.TORQUE.y(), 1e11f)),
        bad("has 32 in layer", (world, it) -> world.set(it, Body.LAYER, 32)),
        bad("rotation of length 0.5", (world, it) -> world.set(it, BodyPose.ROTATION.w(), 0.5f)),
        bad("Give the entity a BodyPose", (world, it) -> world.remove(it, BodyPose.TYPE)),
        bad("not a known mesh", (world, it) -> world.set(it, Body.SHAPE, Shape.MESH)),
        bad(
            "Make it static",
            (world, it) -> Stage.describe(world, it, Motion.DYNAMIC, Shape.MESH, 0, 0, 0)),
        bad("does not name two bodies", (world, it) -> world.add(it, Joint.TYPE)),
        bad(
            "hinge with no axis",
            (world, it) -> {
              world.add(it, Joint.TYPE);
              world.set(it, Joint.FIRST, it);
              world.set(it, Joint.KIND, Joint.Kind.HINGE);
            }),
        bad(
            "left the numbers",
            (world, it) -> {
              Stage.describe(world, it, Motion.DYNAMIC, Shape.HULL, 0, 1e9f, 0);
              world.add(it, Joint.TYPE);
              world.set(it, Joint.KIND, Joint.Kind.DISTANCE);
              world.set(it, Joint.FIRST, it);
              world.set(it, Joint.SECOND_ANCHOR.y(), 1e9f);
              world.set(it, Joint.FIRST_ANCHOR.y(), -1e9f);
              world.set(it, Joint.MAX, 1f);
            }));
  }

  private static Arguments bad(String message, ObjLongConsumer<WorldEditor> change) {
    return arguments(message, change);
  }

  @ParameterizedTest
  @MethodSource("badBodies")
  void aBadBodyFailsItsTickAndIsNamed(String message, ObjLongConsumer<WorldEditor> change) {
    try (Stage stage = new Stage()) {
      stage.floor();
      long box = stage.box(0, 0.5f, 0);
      stage.run(2);
      stage.edit(world -> change.accept(world, box));
      assertRefused(stage, "of entity " + Entity.toString(box), message);
      stage.edit(world -> world.destroy(box));
      stage.run(2);
    }
  }

  @Test
  void everyFloatOfEveryComponentRefusesNanAndInfinity() {
    try (Stage stage = new Stage()) {
      long box = stage.box(0, 0, 0);
      long joint = stage.joint(Joint.Kind.HINGE, box, Entity.NONE);
      for (var component :
          List.of(Body.TYPE, BodyPose.TYPE, BodyVelocity.TYPE, BodyPush.TYPE, Joint.TYPE)) {
        long entity = component.equals(Joint.TYPE) ? joint : box;
        for (var field : component.fields()) {
          if (field instanceof FloatField number) {
            float good = stage.get(entity, number);
            assertThatThrownBy(() -> stage.set(entity, number, Float.NaN))
                .hasMessageContaining("cannot be NaN");
            stage.set(entity, number, Float.NEGATIVE_INFINITY);
            assertRefused(stage, "The " + component.name() + " of", "has -inf in");
            stage.set(entity, number, good);
            stage.run(1);
          }
        }
      }
    }
  }

  @Test
  void eachLimitIsNamedAndLosesNothing() {
    try (Stage stage = new Stage(Physics.builder().maxBodies(8).maxJoints(1).maxContacts(6))) {
      long floor = stage.floor();
      for (int i = 0; i < 6; i++) {
        stage.box(3f * i, 0.5f, 0);
      }
      stage.run(1);
      long seventh = stage.box(-3, 0.5f, 0);
      assertRefused(stage, "raise maxContacts (now 6)");
      stage.set(seventh, BodyPose.POSITION.y(), 50);
      stage.run(1);
      long eighth = stage.box(-9, 50, 0);
      assertRefused(stage, "has 9 bodies", "raise maxBodies (now 8)");
      stage.edit(world -> world.destroy(eighth));
      stage.joint(Joint.Kind.FIXED, floor, seventh);
      stage.run(1);
      stage.joint(Joint.Kind.FIXED, floor, seventh);
      assertRefused(stage, "raise maxJoints (now 1)");
    }
  }

  private static void assertRefused(Stage stage, String... parts) {
    byte[] before = Stage.bytesOf(stage.physics);
    assertThatThrownBy(() -> stage.run(1))
        .isInstanceOf(TickAbortedException.class)
        .cause()
        .hasMessageContainingAll(parts);
    assertThat(Stage.bytesOf(stage.physics)).isEqualTo(before);
  }

  static Stream<Arguments> badGeometry() {
    float[] triangle = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    return Stream.of(
        arguments("has 0 points", Geometry.hull()),
        arguments("has no volume", Geometry.hull(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)),
        arguments("cannot be built", Geometry.hull(new float[12])),
        arguments("NaN in a point", Geometry.hull(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, Float.NaN)),
        arguments("corner at vertex 3", Geometry.mesh(triangle, new int[] {0, 1, 3})),
        arguments("corner at vertex -1", Geometry.mesh(triangle, new int[] {0, 1, -1})),
        arguments("has no area", Geometry.mesh(triangle, new int[] {0, 1, 1})));
  }

  @ParameterizedTest
  @MethodSource("badGeometry")
  void badGeometryIsRefusedByName(String message, Geometry geometry) {
    assertThatThrownBy(() -> Physics.builder().geometry("rock", geometry).build())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("\"rock\"", message);
  }

  @Test
  void badSettingsAreRefused() {
    assertThatThrownBy(() -> Physics.builder().gravity(0, Float.NaN, 0))
        .hasMessageContaining("Gravity must be finite");
    assertThatThrownBy(() -> Physics.builder().everyTicks(0))
        .hasMessageContaining("everyTicks must be 1");
    assertThatThrownBy(() -> Geometry.hull(1, 2)).hasMessageContaining("Give three for each point");
    try (Physics physics = Physics.builder().everyTicks(60).build();
        World world = World.builder().systems(physics.system()).build()) {
      assertThatThrownBy(world::step).cause().hasMessageContaining("Lower everyTicks");
    }
  }

  @Test
  void rulesThatLeaveOutTheSystemAreRefused() {
    assertThatThrownBy(() -> App.builder(rules -> Physics.builder().addTo(rules)).build())
        .hasStackTraceContaining("Add physics.system() to rules.systems");
  }

  @Test
  void badCastsAndUseAfterCloseAreRefused() {
    Stage stage = new Stage();
    Physics physics = stage.physics;
    stage.edit(
        world -> {
          assertThatThrownBy(() -> physics.cast(Float.NaN, 0, 0).along(world, 1, 0, 0))
              .hasMessageContaining("The cast has NaN in position");
          assertThatThrownBy(() -> physics.cast(0, 0, 0).along(world, 1e30f, 0, 0))
              .hasMessageContaining("in its path");
          assertThatThrownBy(() -> physics.cast(0, 0, 0).sphere(0).along(world, 1, 0, 0))
              .hasMessageContaining("has 0 in radius");
          assertThatThrownBy(
                  () -> physics.cast(0, 0, 0).hull(Geometry.TYPE.id("yard")).along(world, 1, 0, 0))
              .hasMessageContainingAll("not a known hull", "the hull \"spire\"");
          assertThatThrownBy(() -> physics.cast(0, 0, 0).along(world, 1, 0, 0).entity(0))
              .isInstanceOf(IndexOutOfBoundsException.class);
        });
    physics.close();
    assertThatThrownBy(stage::awakeCount).hasMessageContaining("is closed");
    stage.close();
    assertThatThrownBy(() -> physics.cast(0, 0, 0)).hasMessageContaining("is closed");
  }

  @Test
  void aSecondUserIsRefusedWhileTheFirstIsInNativeCode() {
    try (NativeWorld jolt = new NativeWorld(Physics.builder());
        World world = World.builder().build()) {
      Physics physics = new Physics(jolt, Physics.builder());
      jolt.enter();
      assertThatThrownBy(() -> physics.awakeCount(world.view()))
          .hasMessageContaining("Declare uses(physics)");
      assertThatThrownBy(physics::close).hasMessageContaining("Two threads");
      jolt.leave();
      assertThat(physics.awakeCount(world.view())).isZero();
    }
  }

  @Test
  void damagedOrForeignBytesAreRefusedAndChangeNothing() {
    Junkyard game = new Junkyard(1);
    try (App app = App.builder(game).build();
        Physics moon = game.builder().gravity(0, -1.6f, 0).build();
        Physics small = game.builder().maxBodies(3).build()) {
      byte[] saved = play(game, app);
      game.step(app, 1);
      byte[] present = Stage.bytesOf(game.physics);
      for (int at = 0; at < saved.length; at += at < 64 ? 1 : 37) {
        byte[] flipped = saved.clone();
        flipped[at] ^= 4;
        String cause =
            at < 8
                ? at < StateCodec.VERSION ? "another build" : "a later version"
                : at < 16 ? "another gravity" : at < 20 ? "wrong length" : "checksum";
        assertThatThrownBy(() -> game.physics.restore(ByteBuffer.wrap(flipped)))
            .isInstanceOf(IllegalArgumentException.class)
            .hasMessageContaining(cause);
        ByteBuffer cut = ByteBuffer.wrap(saved, 0, at);
        assertThatThrownBy(() -> game.physics.restore(cut)).hasMessageContaining("undamaged copy");
      }
      assertThat(Stage.bytesOf(game.physics)).isEqualTo(present);
      assertThatThrownBy(() -> moon.restore(ByteBuffer.wrap(saved)))
          .hasMessageContaining("another gravity");
      assertThatThrownBy(() -> small.restore(ByteBuffer.wrap(saved)))
          .hasMessageContaining("needs a maxBodies");
    }
  }

  @Test
  void bytesThatWereDamagedBeforeTheirChecksumDoNotCrashARestore() {
    Junkyard game = new Junkyard(1);
    SplittableRandom random = new SplittableRandom(2);
    try (App app = App.builder(game).build()) {
      byte[] saved = play(game, app);
      int refused = 0;
      byte[] present = saved;
      for (int trial = 0; trial < 4000; trial++) {
        byte[] damaged =
            Arrays.copyOf(
                saved, trial % 10 == 0 ? random.nextInt(25, saved.length + 9) : saved.length);
        damaged[random.nextInt(StateCodec.HEADER, damaged.length)] = (byte) random.nextInt(256);
        int length = damaged.length - StateCodec.HEADER;
        CRC32C crc = new CRC32C();
        crc.update(damaged, StateCodec.HEADER, length);
        try {
          game.physics.restore(
              ByteBuffer.wrap(damaged)
                  .order(LITTLE_ENDIAN)
                  .putInt(StateCodec.LENGTH, length)
                  .putInt(StateCodec.CHECKSUM, (int) crc.getValue()));
          present = Stage.bytesOf(game.physics);
        } catch (IllegalArgumentException expected) {
          refused++;
          assertThat(Stage.bytesOf(game.physics)).as(expected.getMessage()).isEqualTo(present);
        }
      }
      assertThat(refused).isBetween(400, 3000);
      game.physics.restore(ByteBuffer.wrap(saved));
      assertThat(Stage.bytesOf(game.physics)).isEqualTo(saved);
    }
  }

  @Test
  void aStateWithMoreContactsThanFitIsRefusedAndChangesNothing() {
    try (Stage heap = new Stage();
        Stage small = new Stage(Physics.builder().maxContacts(16))) {
      heap.floor();
      for (int i = 0; i < 900; i++) {
        heap.box(i % 30 * 2 - 30, 0.5f, i / 30 * 2 - 30);
      }
      heap.run(1);
      small.floor();
      long box = small.box(0, 0.5f, 0);
      small.edit(world -> world.set(box, Body.REPORTS_CONTACTS, true));
      small.joint(Joint.Kind.DISTANCE, box, small.ball(3, 2, 0));
      small.run(2);
      byte[] before = Stage.bytesOf(small.physics);
      assertThatThrownBy(() -> small.physics.restore(ByteBuffer.wrap(Stage.bytesOf(heap.physics))))
          .hasMessageContaining("maxContacts (now 16)");
      assertThat(Stage.bytesOf(small.physics)).isEqualTo(before);
      small.run(2);
    }
  }

  private byte[] play(Junkyard game, App app) {
    while (app.tick() < 120) {
      game.step(app, 1);
    }
    assertThat(Shim.gj_live_allocations()).isGreaterThan(allocations);
    return Stage.bytesOf(game.physics);
  }
}
