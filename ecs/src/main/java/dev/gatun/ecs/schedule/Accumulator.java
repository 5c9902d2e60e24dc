package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Reduction;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.NumberOrder;

/** One lane's part of one reduction. */
final class Accumulator {
  final Field field;
  final Reduction kind;

  private final boolean isFloating;
  private final boolean isWide;
  private final ExactSum sum = new ExactSum();

  /** The {@link NumberOrder#key} of the minimum or maximum so far. */
  private long extreme;

  Accumulator(Field field, Reduction kind, Numbers numbers) {
    this.field = field;
    this.kind = kind;
    isFloating = NumberOrder.isFloating(field, numbers);
    isWide = field.bytes() == Long.BYTES;
  }

  void clear() {
    sum.clear();
    extreme = NumberOrder.key(field, isFloating, kind == Reduction.MINIMUM ? most() : least());
  }

  private long most() {
    if (isFloating) {
      return bitsOf(Double.POSITIVE_INFINITY);
    }
    return field instanceof IntField ints
        ? ints.max()
        : isWide ? Long.MAX_VALUE : Integer.MAX_VALUE;
  }

  private long least() {
    if (isFloating) {
      return bitsOf(Double.NEGATIVE_INFINITY);
    }
    return field instanceof IntField ints ? ints.min() : ~most();
  }

  private long bitsOf(double value) {
    return isWide ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value);
  }

  void include(long bits) {
    double value = isWide ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    if (isFloating && Double.isNaN(value)) {
      throw NanCheck.refusal(field, Entity.NONE);
    }
    if (kind == Reduction.MINIMUM || kind == Reduction.MAXIMUM) {
      keepExtreme(NumberOrder.key(field, isFloating, field.checkBits(bits)));
    } else if (isFloating) {
      sum.add(value);
    } else {
      sum.add(bits);
    }
  }

  private void keepExtreme(long key) {
    extreme = kind == Reduction.MINIMUM ? Math.min(extreme, key) : Math.max(extreme, key);
  }

  void include(Accumulator other) {
    sum.add(other.sum);
    keepExtreme(other.extreme);
  }

  /** The field's new bits. */
  long result() {
    if (kind == Reduction.MINIMUM || kind == Reduction.MAXIMUM) {
      return NumberOrder.key(field, isFloating, extreme);
    }
    if (isFloating) {
      double rounded = sum.round(!isWide);
      if (Double.isNaN(rounded)) {
        throw NanCheck.refusal(field, Entity.NONE);
      }
      return bitsOf(rounded);
    }
    try {
      return field.checkBits(sum.toLong());
    } catch (ArithmeticException | IllegalArgumentException _) {
      throw new ArithmeticException(
          "The sum for " + field + " does not fit it. Declare a wider field.");
    }
  }
}
