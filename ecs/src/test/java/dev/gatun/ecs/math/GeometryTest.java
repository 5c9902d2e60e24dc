package dev.gatun.ecs.math;

import static dev.gatun.ecs.math.Q32.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Fixed;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The oracle is rotation matrices in doubles, which at these sizes are far finer than a step. */
class GeometryTest {
  record Pose16(Q16Vector3 position, Turn16 rotation, Q16Vector3 scale) {}

  record Turn16(@Fixed int x, @Fixed int y, @Fixed int z, @Fixed int w) {}

  record Ship(Q32Transform wide, Pose16 narrow, Q32Vector2 flat, Vector3 floats) {}

  private static final Component<Ship> SHIP = Component.of(Ship.class);
  private static final int ROUNDS = 3000;

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void vectorOperationsAreWithinTheirBounds() {
    for (int round = 0; round < ROUNDS; round++) {
      FixedVector u = vector(20);
      FixedVector v = vector(20);
      double[] a = values(u);
      double[] b = values(v);
      long t = random.nextLong(-ONE, 2 * ONE);
      double s = Q32.toDouble(t);
      assertSteps(values(copy(u).add(v)), each(i -> a[i] + b[i]), 0);
      assertSteps(values(copy(u).subtract(v).negate()), each(i -> b[i] - a[i]), 0);
      assertSteps(values(copy(u).addScaled(v, t)), each(i -> a[i] + b[i] * s), 1);
      assertSteps(values(copy(u).scale(t)), each(i -> a[i] * s), 1);
      assertSteps(values(copy(u).scale(v)), each(i -> a[i] * b[i]), 1);
      assertSteps(values(copy(u).lerp(v, t)), each(i -> a[i] + (b[i] - a[i]) * s), 1);
      assertSteps(
          values(copy(u).cross(v)),
          each(i -> a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]),
          1);
      assertSteps(new double[] {Q32.toDouble(u.dot(v))}, new double[] {dot(a, b)}, 3);
      assertSteps(
          new double[] {Q32.toDouble(u.distance(v))},
          new double[] {length(each(i -> a[i] - b[i]))},
          0.5);
      assertSteps(
          values(copy(u).rotateZ(t)), apply(turn(new double[] {0, 0, 1}, s), a), 2 + length(a));

      FixedVector any =
          new FixedVector()
              .set(
                  Exact.awkward(random, 64),
                  Exact.awkward(random, 64),
                  Exact.awkward(random, 64) | 1);
      double[] c = values(any);
      assertSteps(values(any.normalize()), each(i -> c[i] / length(c)), 1.01);
    }
    assertThat(new FixedVector().normalize()).hasToString("(0, 0, 0)");
  }

  @Test
  void rotationsAgreeWithMatrices() {
    for (int round = 0; round < ROUNDS; round++) {
      FixedVector axis = vector(5);
      long angle = random.nextLong(-Q32.TWO_PI, Q32.TWO_PI);
      FixedQuaternion p = new FixedQuaternion().setAxisAngle(axis.x(), axis.y(), axis.z(), angle);
      FixedQuaternion q = rotation();
      FixedVector v = vector(1000);
      double[] a = values(v);
      double sin = Math.sin(Q32.toDouble(angle) / 2) / length(values(axis));
      assertSteps(
          values(p),
          new double[] {
            values(axis)[0] * sin,
            values(axis)[1] * sin,
            values(axis)[2] * sin,
            Math.cos(Q32.toDouble(angle) / 2)
          },
          3);
      assertSteps(values(copy(v).rotate(p)), apply(matrix(p), a), 8);
      double loose = 8 + 30 * length(a);
      assertSteps(
          values(copy(v).rotate(p)), apply(turn(values(axis), Q32.toDouble(angle)), a), loose);
      assertSteps(values(copy(v).rotate(p).rotate(copy(p).invert())), a, loose);
      assertSteps(
          values(copy(v).rotate(copy(p).multiply(q))),
          apply(matrix(p), apply(matrix(q), a)),
          loose);
      assertSteps(
          values(copy(v).rotate(copy(p).premultiply(q))),
          apply(matrix(q), apply(matrix(p), a)),
          loose);
      assertSteps(
          new double[] {length(values(copy(p).multiply(q)))},
          new double[] {length(values(p)) * length(values(q))},
          8);
    }
    assertThat(new FixedQuaternion().setAxisAngle(0, 0, 0, ONE)).hasToString("(0, 0, 0, 1)");
  }

  @Test
  void slerpTakesTheShorterWayAtAnEvenSpeedForAnglesOfAnySize() {
    for (int round = 0; round < ROUNDS; round++) {
      FixedQuaternion from = rotation();
      FixedVector axis = vector(1);
      long angle = random.nextLong(Q32.PI - 1000) >> random.nextInt(round % 2 == 0 ? 2 : 34);
      FixedQuaternion to =
          copy(from)
              .multiply(new FixedQuaternion().setAxisAngle(axis.x(), axis.y(), axis.z(), angle))
              .normalize();
      double[] a = values(from);
      double[] b = values(to);
      if (random.nextBoolean()) {
        to.set(-to.x(), -to.y(), -to.z(), -to.w());
      }
      long t = random.nextLong(ONE + 1);
      double arc = Math.max(1e-20, Q32.toDouble(angle) / 2);
      double[] sum = new double[4];
      Arrays.setAll(
          sum,
          i ->
              a[i] * Math.sin((1 - Q32.toDouble(t)) * arc)
                  + b[i] * Math.sin(Q32.toDouble(t) * arc));
      assertSteps(
          values(from.slerp(to, t)),
          Arrays.stream(sum).map(part -> part / length(sum)).toArray(),
          8);
    }
  }

  @Test
  void aTransformScalesThenRotatesThenMovesAndComposesWithItsParent() {
    for (int round = 0; round < ROUNDS; round++) {
      FixedTransform child = transform(false);
      FixedTransform parent = transform(true);
      FixedVector point = vector(10);
      double[] inParent = apply(child, values(point));
      assertSteps(values(copy(point).toWorld(child)), inParent, 12);
      assertSteps(values(copy(point).toWorld(child).toLocal(child)), values(point), 2000);
      FixedTransform composed = new FixedTransform().set(child).toWorld(parent);
      assertSteps(values(copy(point).toWorld(composed)), apply(parent, inParent), 2000);
      assertSteps(values(copy(point).toWorld(composed.toLocal(parent))), inParent, 2000);

      String twice = new FixedTransform().set(child).toWorld(child).toString();
      assertThat(child.toWorld(child)).hasToString(twice);
      assertThat(child.toLocal(child)).hasToString(new FixedTransform().toString());
    }
    FixedTransform far = new FixedTransform();
    far.position().set(4 * ONE, 0, 0);
    far.rotation().setAxisAngle(0, 0, 1, Q32.PI - 2);
    far.scale().scale(3 * ONE);
    assertSteps(
        values(new FixedVector().set(ONE, 0, 0).toWorld(new FixedTransform().lerp(far, ONE / 2))),
        new double[] {2, 2, 0},
        20);
  }

  @ParameterizedTest
  @CsvSource({"wide, 0", "narrow, 32768"})
  void aTransformIsKeptInRowsEntitiesAndSingletonsOfEitherWidth(String name, int steps) {
    record Flagship(Q32Transform wide, Pose16 narrow) {}
    Component<Flagship> singleton = Component.singleton(Flagship.class);
    TransformField<?> field = TransformField.of(SHIP, name);
    TransformField<?> single = TransformField.of(singleton, name);
    FixedTransform pose = transform(false);
    try (World world = World.builder().components(SHIP, singleton).build()) {
      world.edit(
          editor -> {
            long ship = editor.spawn(Archetype.of(SHIP));
            assertThat(transform(false).load(editor, ship, field))
                .hasToString("position (0, 0, 0), rotation (0, 0, 0, 1), scale (1, 1, 1)");
            pose.store(editor, single);
            new FixedTransform().load(editor, single).store(editor, ship, field);
            editor.writeChunks(
                Query.all(SHIP),
                chunk -> {
                  FixedTransform loaded = new FixedTransform().load(chunk, 0, field);
                  new FixedTransform().store(editor, ship, field);
                  loaded.store(chunk, 0, field);
                });
            FixedTransform kept = new FixedTransform().load(editor, ship, field);
            assertSteps(values(kept.position()), values(pose.position()), steps);
            assertSteps(values(kept.rotation()), values(pose.rotation()), steps);
            assertSteps(values(kept.scale()), values(pose.scale()), steps);
            Field y = field.position().y();
            assertThat(editor.numbers().toDouble(y, editor.bits(ship, y)))
                .isEqualTo(values(kept.position())[1]);

            kept.scale().set(0, 0, 0);
            assertThat(kept.store(editor, ship, field).load(editor, ship, field).scale().x())
                .isEqualTo(Math.max(1, 2 * steps));
          });
    }
  }

  @Test
  void aFlatFieldRefusesAZAndAFloatFieldIsRefused() {
    VectorField<?> flat = VectorField.of(SHIP, "flat");
    try (World world = World.builder().components(SHIP).build()) {
      world.edit(
          editor -> {
            long ship = editor.spawn(Archetype.of(SHIP));
            FixedVector vector = new FixedVector().set(ONE, -ONE / 2, 0).store(editor, ship, flat);
            assertThatThrownBy(() -> vector.set(0, 0, ONE).store(editor, ship, flat))
                .hasMessageContaining("Ship.flat.x is 2D");
            assertThat(vector.load(editor, ship, flat)).hasToString("(1, -0.5, 0)");
            assertThatThrownBy(() -> vector.store(editor, ship, VectorField.of(SHIP, "floats")))
                .hasMessageContaining("Ship.floats.x is no fixed-point field");
          });
    }
  }

  @Test
  void temporariesAreDistinctUntilReleasedAndKeepNothing() {
    Temporaries temporaries = new Temporaries();
    FixedVector outer = temporaries.vector().set(ONE, 0, 0);
    int mark = temporaries.mark();
    FixedTransform inner = temporaries.transform().set(transform(false));
    temporaries.release(mark);
    assertThat(temporaries.transform())
        .isSameAs(inner)
        .hasToString(new FixedTransform().toString());
    assertThat(outer).hasToString("(1, 0, 0)");
    assertThatThrownBy(() -> temporaries.release(3)).hasMessageContaining("latest mark first");
    while (temporaries.mark() < Temporaries.MAX_TAKEN) {
      temporaries.quaternion();
    }
    assertThatThrownBy(temporaries::vector).hasMessageContaining("before the loop");
  }

  private FixedVector vector(int size) {
    long limit = Q32.of(size);
    return new FixedVector()
        .set(
            random.nextLong(-limit, limit),
            random.nextLong(-limit, limit),
            random.nextLong(-limit, limit));
  }

  private FixedQuaternion rotation() {
    return new FixedQuaternion()
        .set(random.nextLong(), random.nextLong(), random.nextLong(), random.nextLong())
        .normalize();
  }

  private FixedTransform transform(boolean even) {
    FixedTransform transform = new FixedTransform();
    transform.position().set(vector(10));
    transform.rotation().set(rotation());
    FixedVector scale = vector(1).add(2 * ONE, 2 * ONE, 2 * ONE);
    transform.scale().set(even ? scale.set(scale.x(), scale.x(), scale.x()) : scale);
    return transform;
  }

  private static FixedVector copy(FixedVector vector) {
    return new FixedVector().set(vector);
  }

  private static FixedQuaternion copy(FixedQuaternion rotation) {
    return new FixedQuaternion().set(rotation);
  }

  private static double[] values(FixedVector v) {
    return LongStream.of(v.x(), v.y(), v.z()).mapToDouble(Q32::toDouble).toArray();
  }

  private static double[] values(FixedQuaternion q) {
    return LongStream.of(q.x(), q.y(), q.z(), q.w()).mapToDouble(Q32::toDouble).toArray();
  }

  private static double[] each(java.util.function.IntToDoubleFunction axis) {
    return IntStream.range(0, 3).mapToDouble(axis).toArray();
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  private static double length(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  private static double[][] matrix(FixedQuaternion rotation) {
    double[] q = values(rotation);
    double x = q[0];
    double y = q[1];
    double z = q[2];
    double w = q[3];
    return new double[][] {
      {1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
      {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
      {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}
    };
  }

  /** Rodrigues' formula. */
  private static double[][] turn(double[] axis, double angle) {
    double[] k = each(i -> axis[i] / length(axis));
    double[][] cross = {{0, -k[2], k[1]}, {k[2], 0, -k[0]}, {-k[1], k[0], 0}};
    double cos = Math.cos(angle);
    double[][] rows = new double[3][];
    Arrays.setAll(
        rows,
        i ->
            each(
                j -> (i == j ? cos : 0) + cross[i][j] * Math.sin(angle) + k[i] * k[j] * (1 - cos)));
    return rows;
  }

  private static double[] apply(double[][] matrix, double[] point) {
    return each(i -> dot(matrix[i], point));
  }

  private static double[] apply(FixedTransform transform, double[] point) {
    double[] turned =
        apply(matrix(transform.rotation()), each(i -> point[i] * values(transform.scale())[i]));
    return each(i -> turned[i] + values(transform.position())[i]);
  }

  private static void assertSteps(double[] actual, double[] expected, double steps) {
    assertThat(actual).containsExactly(expected, within((steps + 0.002) * 0x1p-32));
  }
}
