package dev.gatun.frame.drawing;

import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.parts.FieldValues;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A number for each entity: a field times a factor and plus an offset, or a constant. The field may
 * be of any numeric kind, and reals are read in the world's own mode. Immutable.
 *
 * <p>Each method throws an {@link IllegalArgumentException} for a number that is not finite, and
 * for a field that holds no number.
 *
 * @param field what is read, or null for a constant
 */
public record Source(@Nullable Field field, double factor, double offset) {
  /** Refuses a field that holds no number, and a factor or offset that is not finite. */
  public Source {
    if (!Double.isFinite(factor) || !Double.isFinite(offset)) {
      throw new IllegalArgumentException(
          "A size, a position or an angle must be finite, but this one's factor and constant are "
              + factor
              + " and "
              + offset
              + ".");
    }
    if (field != null) {
      FieldValues.requireNumeric(field);
    }
  }

  /** A field as it is. */
  public static Source of(Field field) {
    return new Source(Objects.requireNonNull(field, "field"), 1, 0);
  }

  /** The same number for every entity. */
  public static Source of(double constant) {
    return new Source(null, 0, constant);
  }

  /** This, multiplied. */
  public Source times(double multiplier) {
    return new Source(field, factor * multiplier, offset * multiplier);
  }

  /** This, with a constant added. */
  public Source plus(double addend) {
    return new Source(field, factor, offset + addend);
  }
}
