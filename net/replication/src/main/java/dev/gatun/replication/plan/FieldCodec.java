package dev.gatun.replication.plan;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.rollback.wire.Malformed;
import org.jspecify.annotations.Nullable;

/** Turns one field's bits into an unsigned code of a fixed width, and back. */
public final class FieldCodec {
  public final Field field;

  /** The code's width in bits. */
  public final int width;

  public final boolean isQuantised;

  /** The highest code of a quantised field. */
  public final int steps;

  public final double step;

  private final Numbers numbers;
  private final boolean isFloat;
  private final boolean isWhole;
  private final long leastBits;
  private final double min;
  private final double max;
  private final double stepsPerUnit;

  public FieldCodec(Field field, @Nullable Quantisation range, Numbers numbers) {
    this.field = field;
    this.numbers = numbers;
    isFloat = numbers.isFloat(field);
    isWhole = field instanceof IntField || field instanceof LongField;
    isQuantised = range != null;
    min = range == null ? 0 : range.min();
    max = range == null ? 0 : range.max();
    step = range == null ? 1 : range.step();
    steps = range == null ? 0 : range.steps();
    stepsPerUnit = 1 / step;
    leastBits = field instanceof IntField whole ? whole.min() : 0;
    width =
        range != null
            ? widthOf(steps)
            : switch (field) {
              case BooleanField _ -> 1;
              case EnumField<?> choice -> Math.max(1, widthOf(choice.constants().size() - 1L));
              case IntField whole -> widthOf((long) whole.max() - whole.min());
              default -> Byte.SIZE * field.bytes();
            };
    if (isQuantised && !(holds(min) && holds(max))) {
      throw new IllegalArgumentException(
          field
              + " cannot hold every value from "
              + min
              + " to "
              + max
              + ". Quantise a narrower range, or widen the field.");
    }
  }

  private static int widthOf(long highest) {
    return Long.SIZE - Long.numberOfLeadingZeros(highest);
  }

  private boolean holds(double value) {
    try {
      return Math.abs(toDouble(field.checkBits(fromDouble(value))) - value)
          <= Math.max(1, Math.abs(value) / 1e6);
    } catch (IllegalArgumentException | ArithmeticException outside) {
      return false;
    }
  }

  /** The value of a number's bits. */
  public double toDouble(long bits) {
    return isFloat
        ? Float.intBitsToFloat((int) bits)
        : isWhole ? (double) bits : numbers.toDouble(field, bits);
  }

  private long fromDouble(double value) {
    return isFloat
        ? Float.floatToRawIntBits((float) value)
        : isWhole ? Math.round(value) : numbers.fromDoubleSaturating(field, value);
  }

  /** Whether a quantised field's value has to be clamped. NaN has. */
  public boolean isOutside(double value) {
    return !(value >= min && value <= max);
  }

  /** A quantised field's value in steps above the least, clamped but not rounded. */
  public double toSteps(double value) {
    return value > min ? ((value < max ? value : max) - min) * stepsPerUnit : 0;
  }

  /** The bits of the value that lies this many steps above the least, clamped. */
  public long fromSteps(double count) {
    return fromDouble(Math.clamp(min + count * step, min, max));
  }

  /** The nearest code to a number of steps. */
  public int round(double count) {
    return Math.min(steps, (int) (count + 0.5));
  }

  /** The code of a field that is not quantised. */
  public long exactCode(long bits) {
    return (bits - leastBits) & (-1L >>> -width);
  }

  /**
   * The bits that a code stands for.
   *
   * @throws Malformed if it stands for none
   */
  public long decode(long code) {
    if (isQuantised ? code > steps : isIllegal(code)) {
      throw new Malformed("a value is out of its field's range");
    }
    if (isQuantised) {
      return fromSteps((double) code);
    }
    return width == Integer.SIZE && !(field instanceof IntField) ? (int) code : code + leastBits;
  }

  private boolean isIllegal(long code) {
    return field instanceof EnumField<?> choice
        ? code >= choice.constants().size()
        : field instanceof EntityField && code < 0;
  }

  @Override
  public String toString() {
    return field + ":" + width + (isQuantised ? ":" + min + ":" + max + ":" + step : "");
  }
}
