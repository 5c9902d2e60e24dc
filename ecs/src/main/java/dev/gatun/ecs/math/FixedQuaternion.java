package dev.gatun.ecs.math;

import static dev.gatun.ecs.math.FixedAccess.read;
import static dev.gatun.ecs.math.FixedAccess.write;
import static dev.gatun.ecs.math.FixedVector.determinant;
import static dev.gatun.ecs.math.FixedVector.enlarge;

import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.Values;

/**
 * A rotation in Q32.32, to compute with as with a {@link FixedVector}. A positive angle turns
 * anticlockwise, seen from the tip of its axis. One thread at a time may use it.
 *
 * <p>Each product moves the length from 1 by a few steps, so {@link #normalize} a rotation that
 * accumulates.
 */
@SuppressWarnings("overloads") // Ambiguous only for lambdas, and no writer is one.
public final class FixedQuaternion {
  /** Below this sine, a chord is nearer to its arc than a step. */
  private static final long LEAST_SINE = Q32.ONE >> 11;

  private long x;
  private long y;
  private long z;
  private long w = Q32.ONE;

  /** Makes the identity, which turns nothing. */
  public FixedQuaternion() {}

  /** The first imaginary part. */
  public long x() {
    return x;
  }

  /** The second imaginary part. */
  public long y() {
    return y;
  }

  /** The third imaginary part. */
  public long z() {
    return z;
  }

  /** The real part. */
  public long w() {
    return w;
  }

  /** Sets the parts. Four zeros give the identity. */
  public FixedQuaternion set(long x, long y, long z, long w) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = (x | y | z | w) == 0 ? Q32.ONE : w;
    return this;
  }

  /** Copies another rotation. */
  public FixedQuaternion set(FixedQuaternion other) {
    return set(other.x, other.y, other.z, other.w);
  }

  /** Becomes the rotation that turns nothing. */
  public FixedQuaternion setIdentity() {
    return set(0, 0, 0, Q32.ONE);
  }

  /** Becomes a turn about an axis of any length, within 3 steps. A zero axis gives the identity. */
  public FixedQuaternion setAxisAngle(long axisX, long axisY, long axisZ, long radians) {
    if ((axisX | axisY | axisZ) == 0) {
      return setIdentity();
    }
    set(axisX, axisY, axisZ, 0).normalize();
    long sin = Q32.sin(radians / 2);
    return set(
        Q32.multiply(x, sin), Q32.multiply(y, sin), Q32.multiply(z, sin), Q32.cos(radians / 2));
  }

  /** Reads a row's Q32.32 or Q16.16 fields. Four zeros give the identity. */
  public FixedQuaternion load(Rows rows, int row, QuaternionField<?> field) {
    return set(
        read(rows, row, field.x()),
        read(rows, row, field.y()),
        read(rows, row, field.z()),
        read(rows, row, field.w()));
  }

  /** Reads an entity's fields. */
  public FixedQuaternion load(EntityValues world, long entity, QuaternionField<?> field) {
    return set(
        read(world, entity, field.x()),
        read(world, entity, field.y()),
        read(world, entity, field.z()),
        read(world, entity, field.w()));
  }

  /** Reads the fields of a singleton, a command or an order. */
  public FixedQuaternion load(Values values, QuaternionField<?> field) {
    return set(
        read(values, field.x()),
        read(values, field.y()),
        read(values, field.z()),
        read(values, field.w()));
  }

  /** Writes a row's fields. Q16.16 ones get the nearest value. */
  public FixedQuaternion store(Rows.Writer rows, int row, QuaternionField<?> field) {
    write(rows, row, field.x(), x);
    write(rows, row, field.y(), y);
    write(rows, row, field.z(), z);
    write(rows, row, field.w(), w);
    return this;
  }

  /** Writes an entity's fields, at once or through an outbox. */
  public FixedQuaternion store(EntityValues.Writer world, long entity, QuaternionField<?> field) {
    write(world, entity, field.x(), x);
    write(world, entity, field.y(), y);
    write(world, entity, field.z(), z);
    write(world, entity, field.w(), w);
    return this;
  }

  /** Writes the fields of a singleton, a command or a message. */
  public FixedQuaternion store(Values.Writer values, QuaternionField<?> field) {
    write(values, field.x(), x);
    write(values, field.y(), y);
    write(values, field.z(), z);
    write(values, field.w(), w);
    return this;
  }

  /** Becomes {@code this * turn}, within 4 steps: a further turn about this rotation's own axes. */
  public FixedQuaternion multiply(FixedQuaternion turn) {
    return setProduct(this, turn);
  }

  /** Becomes {@code turn * this}, within 4 steps: a further turn about the world's axes. */
  public FixedQuaternion premultiply(FixedQuaternion turn) {
    return setProduct(turn, this);
  }

  /** Becomes the opposite turn, exactly. */
  public FixedQuaternion invert() {
    return set(Q32.negate(x), Q32.negate(y), Q32.negate(z), w);
  }

  /** Gets a length of 1, within 1.01 steps. */
  public FixedQuaternion normalize() {
    long sizes = Math.abs(x) | Math.abs(y) | Math.abs(z) | Math.abs(w);
    set(enlarge(x, sizes), enlarge(y, sizes), enlarge(z, sizes), enlarge(w, sizes));
    long length = length(x, y, z, w);
    return set(
        Q32.divide(x, length), Q32.divide(y, length), Q32.divide(z, length), Q32.divide(w, length));
  }

  /**
   * Turns the share {@code t} of the shorter way to another rotation, at an even speed. For {@code
   * t} from 0 to 1 it is within 8 steps.
   */
  public FixedQuaternion slerp(FixedQuaternion other, long t) {
    long apart =
        length(
            Q32.subtract(x, other.x),
            Q32.subtract(y, other.y),
            Q32.subtract(z, other.z),
            Q32.subtract(w, other.w));
    long together =
        length(Q32.add(x, other.x), Q32.add(y, other.y), Q32.add(z, other.z), Q32.add(w, other.w));
    // Unlike the arc cosine of a dot product, this keeps its precision at small angles.
    long angle = 2 * Q32.atan2(Math.min(apart, together), Math.max(apart, together));
    long sine = Q32.sin(angle);
    long from = Q32.subtract(Q32.ONE, t);
    long to = t;
    if (sine >= LEAST_SINE) {
      long part = Q32.multiply(t, angle);
      from = Q32.divide(Q32.sin(angle - part), sine);
      to = Q32.divide(Q32.sin(part), sine);
    }
    // A quaternion and its negative are one rotation, and the nearer gives the shorter way.
    if (together < apart) {
      to = Q32.negate(to);
    }
    return set(
            sum(x, from, other.x, to),
            sum(y, from, other.y, to),
            sum(z, from, other.z, to),
            sum(w, from, other.w, to))
        .normalize();
  }

  /** The exact parts, as in {@code (0, 0, 0, 1)}. */
  @Override
  public String toString() {
    return "("
        + Q32.toString(x)
        + ", "
        + Q32.toString(y)
        + ", "
        + Q32.toString(z)
        + ", "
        + Q32.toString(w)
        + ")";
  }

  private FixedQuaternion setProduct(FixedQuaternion a, FixedQuaternion b) {
    return set(
        Q32.add(sum(a.w, b.x, a.x, b.w), determinant(a.y, a.z, b.y, b.z)),
        Q32.add(sum(a.w, b.y, a.y, b.w), determinant(a.z, a.x, b.z, b.x)),
        Q32.add(sum(a.w, b.z, a.z, b.w), determinant(a.x, a.y, b.x, b.y)),
        Q32.subtract(determinant(a.w, a.x, b.x, b.w), sum(a.y, b.y, a.z, b.z)));
  }

  private static long sum(long a, long timesA, long b, long timesB) {
    return Q32.add(Q32.multiply(a, timesA), Q32.multiply(b, timesB));
  }

  private static long length(long x, long y, long z, long w) {
    return Q32.length(Q32.length(x, y, z), w);
  }
}
