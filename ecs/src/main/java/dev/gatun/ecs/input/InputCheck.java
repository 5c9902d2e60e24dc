package dev.gatun.ecs.input;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.RealField;
import java.util.List;

/** Which of a command's numbers must be finite. One infinity is a step away from a NaN. */
enum InputCheck {
  /** For a recording, which must play as it was made. */
  NONE,
  FLOATS,
  FLOATS_AND_REALS;

  static InputCheck of(Numbers numbers) {
    return numbers.mode() == Numbers.Mode.FLOAT ? FLOATS_AND_REALS : FLOATS;
  }

  /** Returns the bits if the field may hold them. */
  long check(Field field, long bits) {
    if (covers(field)) {
      double value =
          field instanceof DoubleField
              ? Double.longBitsToDouble(bits)
              : Float.intBitsToFloat((int) bits);
      if (!Double.isFinite(value)) {
        throw new IllegalArgumentException(
            field + " cannot be " + value + ". Check the input that it was computed from.");
      }
    }
    return field.checkBits(bits);
  }

  /** Checks one record's values, which follow one another from {@code first} on. */
  void checkAll(List<Field> fields, long[] values, int first) {
    for (int i = 0; i < fields.size(); i++) {
      if (covers(fields.get(i))) {
        check(fields.get(i), values[first + i]);
      }
    }
  }

  private boolean covers(Field field) {
    return field instanceof RealField
        ? this == FLOATS_AND_REALS
        : this != NONE && (field instanceof FloatField || field instanceof DoubleField);
  }
}
