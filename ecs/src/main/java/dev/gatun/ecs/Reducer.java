package dev.gatun.ecs;

import dev.gatun.ecs.schedule.LaneReducer;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;

/**
 * Takes the values for the fields that a chunk system {@link SystemSpec.Builder#reduces}. Use it
 * only on the thread of the call that gave it.
 */
public sealed interface Reducer permits LaneReducer {
  /** Includes a value of any field, as its bits. */
  void includeBits(Field result, long bits);

  /** Includes a whole number. */
  default void include(IntField result, int value) {
    includeBits(result, value);
  }

  /** Includes a long. */
  default void include(LongField result, long value) {
    includeBits(result, value);
  }

  /** Includes a float. */
  default void include(FloatField result, float value) {
    includeBits(result, Float.floatToRawIntBits(value));
  }

  /** Includes a double. */
  default void include(DoubleField result, double value) {
    includeBits(result, Double.doubleToRawLongBits(value));
  }

  /** Includes a real. */
  default void include(RealField result, @Real int value) {
    includeBits(result, value);
  }

  /** Includes a Q16.16 number. */
  default void include(Q16Field result, int value) {
    includeBits(result, value);
  }

  /** Includes a Q32.32 number. */
  default void include(Q32Field result, long value) {
    includeBits(result, value);
  }
}
