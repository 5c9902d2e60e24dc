package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;

/**
 * The fields {@code x}, {@code y}, {@code z} and {@code w} of one unit quaternion in a record, such
 * as a {@link Quaternion} or a {@link Q32Quaternion}. Four zeros, which is how fields start, mean
 * no rotation. Immutable.
 *
 * @param <F> the kind of its numbers: float, double, real, Q16.16 or Q32.32
 * @param x the field of the first imaginary part
 * @param y the field of the second imaginary part
 * @param z the field of the third imaginary part
 * @param w the field of the real part
 */
public record QuaternionField<F extends Field>(F x, F y, F z, F w) {
  /** Refuses fields of different kinds. */
  public QuaternionField {
    Axes.requireAlike(x, y, z, w);
  }

  /** The quaternion of that name, of any kind of number. The name "" is the record itself. */
  public static QuaternionField<Field> of(RecordType<?> type, String name) {
    return of(type, name, Field.class);
  }

  /** The quaternion of that name, whose fields must be of a kind such as {@code Q32Field.class}. */
  public static <F extends Field> QuaternionField<F> of(
      RecordType<?> type, String name, Class<F> kind) {
    return new QuaternionField<>(
        Axes.find(type, name, "x", kind),
        Axes.find(type, name, "y", kind),
        Axes.find(type, name, "z", kind),
        Axes.find(type, name, "w", kind));
  }
}
