package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;
import org.jspecify.annotations.Nullable;

/**
 * The fields {@code x}, {@code y} and perhaps {@code z} of one vector in a record: a {@link
 * Vector2}, a {@link Q32Vector3}, or any record of the game's own with those names. Immutable.
 *
 * @param <F> the kind of its numbers: float, double, real, Q16.16 or Q32.32
 * @param x the field of the first axis
 * @param y the field of the second axis
 * @param z the field of the third axis, or null in 2D
 */
public record VectorField<F extends Field>(F x, F y, @Nullable F z) {
  /** Refuses fields of different kinds. */
  public VectorField {
    Axes.requireAlike(x, y, z);
  }

  /** The vector of that name, of any kind of number. The name "" is the record itself. */
  public static VectorField<Field> of(RecordType<?> type, String name) {
    return of(type, name, Field.class);
  }

  /** The vector of that name, whose fields must be of a kind such as {@code Q32Field.class}. */
  public static <F extends Field> VectorField<F> of(
      RecordType<?> type, String name, Class<F> kind) {
    return new VectorField<>(
        Axes.find(type, name, "x", kind),
        Axes.find(type, name, "y", kind),
        Axes.has(type, name, "z") ? Axes.find(type, name, "z", kind) : null);
  }

  /**
   * The field of the third axis.
   *
   * @throws IllegalStateException if the vector is 2D
   */
  @Override
  public F z() {
    if (z == null) {
      throw new IllegalStateException("The vector at " + x + " is 2D. Test hasZ() first.");
    }
    return z;
  }

  /** Whether the vector is 3D. */
  public boolean hasZ() {
    return z != null;
  }
}
