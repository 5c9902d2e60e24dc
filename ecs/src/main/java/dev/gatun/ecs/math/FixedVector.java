package dev.gatun.ecs.math;

import static dev.gatun.ecs.math.FixedAccess.read;
import static dev.gatun.ecs.math.FixedAccess.write;
import static dev.gatun.ecs.math.Q32.multiply;

import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.Values;

/**
 * A 3D vector in Q32.32, to compute with: load it from fields, change it, and store it. A 2D vector
 * is one whose z is 0. One thread at a time may use it.
 *
 * <p>It is mutable, so a system takes its own from {@link Temporaries}. Each operation changes this
 * vector and returns it, and may be given this vector as an argument. Products round down.
 */
@SuppressWarnings("overloads") // Ambiguous only for lambdas, and no writer is one.
public final class FixedVector {
  private long x;
  private long y;
  private long z;

  /** Makes a vector of zeros. */
  public FixedVector() {}

  /** The first coordinate. */
  public long x() {
    return x;
  }

  /** The second coordinate. */
  public long y() {
    return y;
  }

  /** The third coordinate. */
  public long z() {
    return z;
  }

  /** Sets the coordinates. */
  public FixedVector set(long x, long y, long z) {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Copies another vector. */
  public FixedVector set(FixedVector other) {
    return set(other.x, other.y, other.z);
  }

  /** Reads a row's Q32.32 or Q16.16 fields. A 2D field gives a z of 0. */
  public FixedVector load(Rows rows, int row, VectorField<?> field) {
    return set(
        read(rows, row, field.x()),
        read(rows, row, field.y()),
        field.hasZ() ? read(rows, row, field.z()) : 0);
  }

  /** Reads an entity's fields. */
  public FixedVector load(EntityValues world, long entity, VectorField<?> field) {
    return set(
        read(world, entity, field.x()),
        read(world, entity, field.y()),
        field.hasZ() ? read(world, entity, field.z()) : 0);
  }

  /** Reads the fields of a singleton, a command or an order. */
  public FixedVector load(Values values, VectorField<?> field) {
    return set(
        read(values, field.x()),
        read(values, field.y()),
        field.hasZ() ? read(values, field.z()) : 0);
  }

  /** Writes a row's fields. Q16.16 ones get the nearest value. A 2D field takes only a z of 0. */
  public FixedVector store(Rows.Writer rows, int row, VectorField<?> field) {
    requireFit(field);
    write(rows, row, field.x(), x);
    write(rows, row, field.y(), y);
    if (field.hasZ()) {
      write(rows, row, field.z(), z);
    }
    return this;
  }

  /** Writes an entity's fields, at once or through an outbox. */
  public FixedVector store(EntityValues.Writer world, long entity, VectorField<?> field) {
    requireFit(field);
    write(world, entity, field.x(), x);
    write(world, entity, field.y(), y);
    if (field.hasZ()) {
      write(world, entity, field.z(), z);
    }
    return this;
  }

  /** Writes the fields of a singleton, a command or a message. */
  public FixedVector store(Values.Writer values, VectorField<?> field) {
    requireFit(field);
    write(values, field.x(), x);
    write(values, field.y(), y);
    if (field.hasZ()) {
      write(values, field.z(), z);
    }
    return this;
  }

  /** Adds a vector, exactly. */
  public FixedVector add(FixedVector other) {
    return add(other.x, other.y, other.z);
  }

  /** Adds to each coordinate, exactly. */
  public FixedVector add(long dx, long dy, long dz) {
    return set(Q32.add(x, dx), Q32.add(y, dy), Q32.add(z, dz));
  }

  /** Subtracts a vector, exactly. */
  public FixedVector subtract(FixedVector other) {
    return set(Q32.subtract(x, other.x), Q32.subtract(y, other.y), Q32.subtract(z, other.z));
  }

  /** Points the other way, exactly. */
  public FixedVector negate() {
    return scale(-Q32.ONE);
  }

  /** Adds {@code other * factor}, with the bits that the column kernel gives. */
  public FixedVector addScaled(FixedVector other, long factor) {
    return add(multiply(other.x, factor), multiply(other.y, factor), multiply(other.z, factor));
  }

  /** Multiplies by a number. */
  public FixedVector scale(long factor) {
    return set(multiply(x, factor), multiply(y, factor), multiply(z, factor));
  }

  /** Multiplies each coordinate by its own factor. */
  public FixedVector scale(FixedVector factors) {
    return set(multiply(x, factors.x), multiply(y, factors.y), multiply(z, factors.z));
  }

  /** Moves the share {@code t} of the way to another vector. */
  public FixedVector lerp(FixedVector other, long t) {
    return set(Q32.lerp(x, other.x, t), Q32.lerp(y, other.y, t), Q32.lerp(z, other.z, t));
  }

  /** The dot product, less than 3 steps too low. */
  public long dot(FixedVector other) {
    return Q32.add(Q32.add(multiply(x, other.x), multiply(y, other.y)), multiply(z, other.z));
  }

  /** Becomes {@code this × other}, within 1 step. */
  public FixedVector cross(FixedVector other) {
    return set(
        determinant(y, z, other.y, other.z),
        determinant(z, x, other.z, other.x),
        determinant(x, y, other.x, other.y));
  }

  /** The nearest to the length. Its square is held in 128 bits. */
  public long length() {
    return Q32.length(x, y, z);
  }

  /** The nearest to the distance from another point. */
  public long distance(FixedVector other) {
    return Q32.length(Q32.subtract(x, other.x), Q32.subtract(y, other.y), Q32.subtract(z, other.z));
  }

  /** Gets a length of 1, within 1.01 steps however long or short it was. Zero stays zero. */
  public FixedVector normalize() {
    long sizes = Math.abs(x) | Math.abs(y) | Math.abs(z);
    if (sizes == 0) {
      return this;
    }
    set(enlarge(x, sizes), enlarge(y, sizes), enlarge(z, sizes));
    long length = length();
    return set(Q32.divide(x, length), Q32.divide(y, length), Q32.divide(z, length));
  }

  /** Turns about the z axis, from x toward y: the rotation of a 2D game. */
  public FixedVector rotateZ(long radians) {
    long sin = Q32.sin(radians);
    long cos = Q32.cos(radians);
    return set(determinant(x, y, sin, cos), Q32.add(multiply(x, sin), multiply(y, cos)), z);
  }

  /** Turns by a unit quaternion, within 8 steps. The length must be under 2^30. */
  public FixedVector rotate(FixedQuaternion rotation) {
    return rotate(rotation.x(), rotation.y(), rotation.z(), rotation.w());
  }

  /** Takes this point from a transform's own space to its parent's: scales, rotates and moves. */
  public FixedVector toWorld(FixedTransform transform) {
    // Read first, since this may be the transform's own position.
    long dx = transform.position().x;
    long dy = transform.position().y;
    long dz = transform.position().z;
    return scale(transform.scale()).rotate(transform.rotation()).add(dx, dy, dz);
  }

  /**
   * Undoes {@link #toWorld}.
   *
   * @throws ArithmeticException if the transform has a scale of 0 on some axis
   */
  public FixedVector toLocal(FixedTransform transform) {
    FixedQuaternion turn = transform.rotation();
    return subtract(transform.position())
        .rotate(turn.x(), turn.y(), turn.z(), Q32.negate(turn.w()))
        .unscale(transform.scale());
  }

  /** The exact coordinates, as in {@code (1, -0.5, 0)}. */
  @Override
  public String toString() {
    return "(" + Q32.toString(x) + ", " + Q32.toString(y) + ", " + Q32.toString(z) + ")";
  }

  private void requireFit(VectorField<?> field) {
    if (z != 0 && !field.hasZ()) {
      throw new IllegalArgumentException(
          "The vector at "
              + field.x()
              + " is 2D, so it cannot hold "
              + this
              + ". Set z to 0 first.");
    }
  }

  FixedVector unscale(FixedVector factors) {
    return set(Q32.divide(x, factors.x), Q32.divide(y, factors.y), Q32.divide(z, factors.z));
  }

  boolean isZero() {
    return (x | y | z) == 0;
  }

  /**
   * Shifts a coordinate so that the greatest of {@code sizes} has 61 bits, which keeps direction.
   */
  static long enlarge(long coordinate, long sizes) {
    int shift = Long.numberOfLeadingZeros(sizes) - 3;
    return shift < 0 ? coordinate >> -shift : coordinate << shift;
  }

  /** {@code a * d - b * c}. */
  static long determinant(long a, long b, long c, long d) {
    return Q32.subtract(multiply(a, d), multiply(b, c));
  }

  /** {@code v + w t + q × t}, where {@code t = 2q × v}. */
  private FixedVector rotate(long qx, long qy, long qz, long w) {
    long tx = determinant(Q32.add(qy, qy), Q32.add(qz, qz), y, z);
    long ty = determinant(Q32.add(qz, qz), Q32.add(qx, qx), z, x);
    long tz = determinant(Q32.add(qx, qx), Q32.add(qy, qy), x, y);
    return add(
        Q32.add(multiply(w, tx), determinant(qy, qz, ty, tz)),
        Q32.add(multiply(w, ty), determinant(qz, qx, tz, tx)),
        Q32.add(multiply(w, tz), determinant(qx, qy, tx, ty)));
  }
}
