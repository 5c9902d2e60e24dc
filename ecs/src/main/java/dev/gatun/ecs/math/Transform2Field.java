package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;
import org.jspecify.annotations.Nullable;

/**
 * The {@code position}, {@code angle} and {@code scale} of one 2D transform in a record, such as a
 * {@link Transform2}. It scales, then turns from x toward y, then moves. A record of the game's own
 * may leave out the angle or the scale. A scale of two zeros means 1 on each axis. Immutable.
 *
 * @param <F> the kind of its numbers: float, double, real, Q16.16 or Q32.32
 * @param position the fields of the position, which is 2D
 * @param angle the field of the angle in radians, or null
 * @param scale the fields of the scale, which is 2D, or null
 */
public record Transform2Field<F extends Field>(
    VectorField<F> position, @Nullable F angle, @Nullable VectorField<F> scale) {
  /** Refuses a 3D vector, and fields of different kinds. */
  public Transform2Field {
    if (position.hasZ() || (scale != null && scale.hasZ())) {
      throw new IllegalArgumentException(
          "The transform at " + position.x() + " has a z, so it is not 2D. Use a TransformField.");
    }
    Axes.requireAlike(position.x(), angle, scale == null ? null : scale.x());
  }

  /** The transform of that name, of any kind of number. The name "" is the record itself. */
  public static Transform2Field<Field> of(RecordType<?> type, String name) {
    return of(type, name, Field.class);
  }

  /** The transform of that name, whose fields must be of a kind such as {@code Q16Field.class}. */
  public static <F extends Field> Transform2Field<F> of(
      RecordType<?> type, String name, Class<F> kind) {
    String scale = Axes.path(name, "scale");
    return new Transform2Field<>(
        VectorField.of(type, Axes.path(name, "position"), kind),
        Axes.has(type, name, "angle") ? Axes.find(type, name, "angle", kind) : null,
        Axes.has(type, scale, "x") || Axes.has(type, name, "scale")
            ? VectorField.of(type, scale, kind)
            : null);
  }

  /**
   * The field of the angle.
   *
   * @throws IllegalStateException if there is none
   */
  @Override
  public F angle() {
    return require(angle, "angle. Test hasAngle()");
  }

  /**
   * The fields of the scale.
   *
   * @throws IllegalStateException if there is none
   */
  @Override
  public VectorField<F> scale() {
    return require(scale, "scale. Test hasScale()");
  }

  /** Whether the transform has an angle. */
  public boolean hasAngle() {
    return angle != null;
  }

  /** Whether the transform has a scale. */
  public boolean hasScale() {
    return scale != null;
  }

  private <T> T require(@Nullable T part, String advice) {
    if (part == null) {
      throw new IllegalStateException(
          "The transform at " + position.x() + " has no " + advice + " first.");
    }
    return part;
  }
}
