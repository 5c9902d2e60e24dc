package dev.gatun.rollback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q16Transform2;
import dev.gatun.ecs.math.Q32Transform;
import dev.gatun.ecs.math.Q32Transform2;
import dev.gatun.ecs.math.Transform;
import dev.gatun.ecs.math.Transform2;
import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.math.Vector2;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Real;
import dev.gatun.memory.MemoryBudgetException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds world transforms against products of rotation matrices in doubles. */
class WorldTransformsTest {
  record Reals(@Real int x, @Real int y) {}

  record RealPose(Reals position, @Real int angle) {}

  record Spot(Vector2 position) {}

  record Kind(Class<? extends Record> pose, Numbers numbers, double tolerance) {}

  /** In 3D, whatever its fields are. */
  private static final class Pose {
    final double[] position = new double[3];
    final double[][] turn = new double[3][3];
    final double[] scale = new double[3];
  }

  private static final Component<Transform> LOCAL = Component.of(Transform.class).named("Local");
  private static final Component<Transform> WORLD = LOCAL.named("World");
  private static final FloatField LOCAL_X = LOCAL.floatField("position.x");
  private static final FloatField WORLD_X = WORLD.floatField("position.x");
  private static final SystemSpec PLACE = place(LOCAL, WORLD);
  private static final Prefab ARM =
      Prefab.of("arm", Archetype.of(LOCAL, WORLD), values -> values.set(LOCAL_X, 2));
  private static final Prefab BODY =
      Prefab.of("body", Archetype.of(LOCAL, WORLD), values -> values.addChild(ARM));

  static Stream<Kind> kinds() {
    return Stream.of(
        new Kind(Transform.class, Numbers.floats(), 1e-3),
        new Kind(Q32Transform.class, Numbers.floats(), 1e-6),
        new Kind(Transform2.class, Numbers.floats(), 1e-3),
        new Kind(Q16Transform2.class, Numbers.floats(), 1e-2),
        new Kind(Q32Transform2.class, Numbers.floats(), 1e-6),
        new Kind(RealPose.class, Numbers.floats(), 1e-3),
        new Kind(RealPose.class, Numbers.fixed(), 1e-2),
        new Kind(Spot.class, Numbers.floats(), 1e-3));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void eachChildFollowsItsParentInTheSameTickOnAnyNumberOfThreads(Kind kind) {
    assertThat(new Forest(kind).play(3, false)).isEqualTo(new Forest(kind).play(1, true));
  }

  @Test
  void whatSpawnsIsPlacedAtOnceAndWhatStandsStillIsNotRecorded() {
    SystemSpec spawn =
        SystemSpec.named("spawn")
            .exclusive(
                (_, tick) -> {
                  if (tick.number() == 0) {
                    tick.outbox().spawn(BODY, 3000, (chunk, _) -> chunk.write(LOCAL_X).fill(5));
                  }
                });
    try (App app = App.builder(rules -> rules.prefabs(BODY).systems(PLACE, spawn)).build()) {
      app.step();
      WorldView view = app.view();
      view.forEach(Query.all(Parent.TYPE), arm -> assertThat(view.get(arm, WORLD_X)).isEqualTo(7));
      assertThat(view.count(Query.all(Parent.TYPE))).isEqualTo(3000);
      app.step();
      long used = app.memoryUse().historyBytes();
      for (int i = 0; i < 8; i++) {
        app.step();
      }
      assertThat(app.memoryUse().historyBytes() - used).isLessThan(6000);
    }
  }

  @Test
  void theCopyOfTheTransformsCountsAgainstTheMemoryBudget() {
    Game game =
        rules ->
            rules
                .prefabs(ARM)
                .systems(PLACE)
                .setUp(world -> world.spawn(ARM, 50_000, (_, _) -> {}));
    long before;
    try (App app = App.builder(game).build()) {
      before = app.memoryUse().reservedBytes();
      long heap = app.memoryUse().heapBytes();
      app.step();
      assertThat(app.memoryUse().heapBytes() - heap).isBetween(50_000L * 52, 50_000L * 70);
    }
    try (App app = App.builder(game).memoryBudgetBytes(before + 50_000L * 40).build()) {
      assertThatThrownBy(app::step)
          .hasMessageContaining("system \"place\"")
          .hasRootCauseInstanceOf(MemoryBudgetException.class);
    }
  }

  @Test
  void aWarmTickThatSpawnsReparentsAndDestroysAllocatesNothing() {
    Query bodies = Query.all(WORLD).none(Parent.TYPE);
    SystemSpec churn =
        SystemSpec.named("churn")
            .writes(Parent.TYPE)
            .exclusive(
                (world, tick) -> {
                  long first = world.select(bodies).entity(0);
                  long second = world.select(bodies).entity(1);
                  world.set(Parent.child(world, second, 0), Parent.ENTITY, first);
                  Parent.set(tick.outbox(), tick.outbox().spawn(BODY), second);
                  tick.outbox().destroy(first);
                  tick.outbox().spawn(BODY);
                });
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    // Vector kernels allocate until the JIT gets to them. KernelAllocationTest covers those.
    try (App app =
        App.builder(rules -> rules.prefabs(BODY).systems(churn, PLACE)).scalarKernels().build()) {
      app.amend(0, world -> world.spawn(BODY, 10, (_, _) -> {}));
      long bytes = -1;
      for (int round = 0; round < 200 && bytes != 0; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100; i++) {
          app.step();
        }
        bytes = threads.getCurrentThreadAllocatedBytes() - before;
      }
      assertThat(bytes).isZero();
    }
  }

  @Test
  void aNanOrACycleAbortsTheTick() {
    long[] body = new long[1];
    SystemSpec spoil =
        SystemSpec.named("spoil")
            .writes(Parent.TYPE, LOCAL)
            .exclusive(
                (world, tick) -> {
                  long arm = Parent.child(world, body[0], 0);
                  if (world.get(arm, LOCAL_X) == 2) {
                    world.set(arm, LOCAL_X, Float.POSITIVE_INFINITY);
                  } else {
                    world.set(arm, Parent.ENTITY, arm);
                  }
                });
    try (App app = App.builder(rules -> rules.prefabs(BODY).systems(spoil, PLACE)).build()) {
      app.amend(0, world -> body[0] = world.spawn(BODY));
      assertThatThrownBy(app::step).hasStackTraceContaining("of entity 1#1 cannot be NaN");
      app.amend(0, world -> world.set(Parent.child(world, body[0], 0), LOCAL_X, 3));
      assertThatThrownBy(app::step).hasStackTraceContaining("leads round 1#1 -> 1#1");
    }
  }

  @Test
  void transformsThatDoNotFitEachOtherAreRefused() {
    assertThatThrownBy(() -> place(LOCAL, LOCAL)).hasMessageContaining("Give each a component");
    assertThatThrownBy(() -> place(LOCAL, Component.of(Q32Transform.class)))
        .hasMessageContaining("Declare all fields of both as floats");
    assertThatThrownBy(() -> place(Component.of(Spot.class), Component.of(Transform2.class)))
        .hasMessageContaining("Declare them alike");
    assertThatThrownBy(() -> place(LOCAL, Component.singleton(Transform.class)))
        .hasMessageContaining("Keep it in a temporal component");
  }

  private static SystemSpec place(Component<?> local, Component<?> world) {
    SystemSpec.Builder system = SystemSpec.named("place");
    return local.fields().size() == 10
        ? system.worldTransforms(TransformField.of(local, ""), TransformField.of(world, ""))
        : system.worldTransforms(Transform2Field.of(local, ""), Transform2Field.of(world, ""));
  }

  /** Random trees that move, and in every other tick are reparented, pruned and added to. */
  private static final class Forest {
    private final Kind kind;
    private final Component<?> local;
    private final Component<?> world;
    private final List<Archetype> archetypes;

    /**
     * Each entity's level. A parent has a lower one, which rules out cycles and keeps trees low.
     */
    private static int level(WorldView view, long entity) {
      return Long.hashCode(view.networkId(entity) * 0x9E3779B97F4A7C15L) >>> 29;
    }

    Forest(Kind kind) {
      this.kind = kind;
      local = Component.of(kind.pose).named("Local");
      world = local.named("World");
      archetypes =
          List.of(
              Archetype.of(local, world, Parent.TYPE),
              Archetype.of(local, world),
              Archetype.of(world, Parent.TYPE),
              Archetype.of(local, Parent.TYPE));
    }

    List<Long> play(int threads, boolean checks) {
      SystemSpec change =
          SystemSpec.named("change").writes(local, world, Parent.TYPE).exclusive(this::change);
      List<Long> hashes = new ArrayList<>();
      try (App app =
          App.builder(rules -> rules.systems(change, place(local, world)))
              .numbers(kind.numbers)
              .threads(threads)
              .build()) {
        app.amend(0, editor -> spawn(editor, new SplittableRandom(0), 3500));
        for (int step = 0; step < 9; step++) {
          // The order that was kept for a tick must not serve one from before a change.
          if (step == 6) {
            app.restore(1);
          }
          app.step();
          hashes.add(app.hash());
          if (checks) {
            Map<Long, Pose> known = new HashMap<>();
            app.view().forEach(Query.all(local, world), it -> check(app.view(), it, known));
          }
        }
      }
      return hashes;
    }

    private void spawn(Operations operations, SplittableRandom random, int count) {
      for (int i = 0; i < count; i++) {
        Archetype archetype = archetypes.get(Math.max(0, random.nextInt(-6, 4)));
        long entity = operations.spawn(archetype);
        if (random.nextInt(8) > 0) {
          move(operations::setBits, entity, archetype.components().contains(local), random);
        }
      }
    }

    private void change(LiveWorld view, Tick tick) {
      SplittableRandom random = new SplittableRandom(tick.number());
      List<Long> all = new ArrayList<>();
      view.forEach(Query.all(), all::add);
      for (int i = 0; i < all.size(); i++) {
        long entity = all.get(i);
        if (random.nextInt(20) == 0) {
          move(view::setBits, entity, view.has(entity, local), random);
        }
        int near = Math.clamp(i + random.nextLong(-5, 3), 0, all.size() - 1);
        long parent = all.get(random.nextBoolean() ? near : random.nextInt(all.size()));
        if (tick.number() % 3 == 0
            && view.has(entity, Parent.TYPE)
            && level(view, parent) < level(view, entity)) {
          view.set(entity, Parent.ENTITY, parent);
        }
      }
      if (tick.number() == 3) {
        tick.outbox().destroy(all.get(random.nextInt(all.size())));
        spawn(tick.outbox(), random, 50);
      }
    }

    private interface Setter {
      void set(long entity, Field field, long bits);
    }

    private void move(Setter setter, long entity, boolean isLocal, SplittableRandom random) {
      double[] unit = random.doubles(4, -1, 1).toArray();
      double length = Math.hypot(Math.hypot(unit[0], unit[1]), Math.hypot(unit[2], unit[3]));
      int rotationPart = 0;
      for (Field field : (isLocal ? local : world).fields()) {
        double value =
            field.name().startsWith("rotation")
                ? unit[rotationPart++] / length
                : field.name().startsWith("scale")
                    ? random.nextDouble(0.7, 1.3)
                    : random.nextDouble(-3, 3);
        setter.set(entity, field, kind.numbers.fromDouble(field, value));
      }
    }

    private void check(WorldView view, long entity, Map<Long, Pose> known) {
      Pose expected = expected(view, entity, known);
      Pose actual = read(view, entity, world);
      double error = 0;
      for (int i = 0; i < 3; i++) {
        error = Math.max(error, Math.abs(actual.position[i] - expected.position[i]));
        error = Math.max(error, Math.abs(actual.scale[i] - expected.scale[i]));
        for (int j = 0; j < 3; j++) {
          error = Math.max(error, Math.abs(actual.turn[i][j] - expected.turn[i][j]));
        }
      }
      assertThat(error).isLessThan(kind.tolerance);
    }

    private Pose expected(WorldView view, long entity, Map<Long, Pose> known) {
      if (!known.containsKey(entity)) {
        boolean isComputed = view.has(entity, local);
        Pose own = read(view, entity, isComputed ? local : world);
        long parent = Parent.of(view, entity);
        boolean follows = isComputed && parent != Entity.NONE && view.has(parent, world);
        known.put(entity, follows ? product(expected(view, parent, known), own) : own);
      }
      return known.get(entity);
    }

    private static Pose product(Pose parent, Pose own) {
      Pose pose = new Pose();
      for (int i = 0; i < 3; i++) {
        pose.position[i] = parent.position[i];
        pose.scale[i] = parent.scale[i] * own.scale[i];
        for (int j = 0; j < 3; j++) {
          pose.position[i] += parent.turn[i][j] * parent.scale[j] * own.position[j];
          for (int k = 0; k < 3; k++) {
            pose.turn[i][j] += parent.turn[i][k] * own.turn[k][j];
          }
        }
      }
      return pose;
    }

    private Pose read(WorldView view, long entity, Component<?> component) {
      Map<String, Double> values = new HashMap<>();
      for (Field field : component.fields()) {
        values.put(field.name(), kind.numbers.toDouble(field, view.bits(entity, field)));
      }
      Pose pose = new Pose();
      for (int i = 0; i < 3; i++) {
        pose.position[i] = values.getOrDefault("position." + "xyz".charAt(i), 0.0);
        double scale = values.getOrDefault("scale." + "xyz".charAt(i), 0.0);
        pose.scale[i] = scale == 0 ? 1 : scale;
      }
      double half = values.getOrDefault("angle", 0.0) / 2;
      double x = values.getOrDefault("rotation.x", 0.0);
      double y = values.getOrDefault("rotation.y", 0.0);
      double z = values.getOrDefault("rotation.z", Math.sin(half));
      double w = values.getOrDefault("rotation.w", Math.cos(half));
      pose.turn[0] =
          new double[] {1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)};
      pose.turn[1] =
          new double[] {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)};
      pose.turn[2] =
          new double[] {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)};
      return pose;
    }
  }
}
