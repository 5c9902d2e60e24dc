package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;

/**
 * The {@code position}, {@code rotation} and {@code scale} of one transform in a record, such as a
 * {@link Transform} or a {@link Q32Transform}. It scales, then rotates, then moves. Immutable.
 *
 * <p>Fields start as zeros, and a transform of zeros is the identity: a rotation of four zeros
 * means none, and a scale of three zeros means 1 on each axis.
 *
 * @param <F> the kind of its numbers: float, double, real, Q16.16 or Q32.32
 * @param position the fields of the position, which is 3D
 * @param rotation the fields of the rotation
 * @param scale the fields of the scale, which is 3D
 */
public record TransformField<F extends Field>(
    VectorField<F> position, QuaternionField<F> rotation, VectorField<F> scale) {

  /** The transform of that name, of any kind of number. The name "" is the record itself. */
  public static TransformField<Field> of(RecordType<?> type, String name) {
    return of(type, name, Field.class);
  }

  /** The transform of that name, whose fields must be of a kind such as {@code Q32Field.class}. */
  public static <F extends Field> TransformField<F> of(
      RecordType<?> type, String name, Class<F> kind) {
    return new TransformField<>(
        vector3(type, Axes.path(name, "position"), kind),
        QuaternionField.of(type, Axes.path(name, "rotation"), kind),
        vector3(type, Axes.path(name, "scale"), kind));
  }

  private static <F extends Field> VectorField<F> vector3(
      RecordType<?> type, String name, Class<F> kind) {
    VectorField<F> vector = VectorField.of(type, name, kind);
    if (!vector.hasZ()) {
      throw new IllegalArgumentException(
          type + "." + name + " is 2D, but a transform's vectors are 3D. Give it a z.");
    }
    return vector;
  }
}
