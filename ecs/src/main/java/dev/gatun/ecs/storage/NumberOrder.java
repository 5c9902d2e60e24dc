package dev.gatun.ecs.storage;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;

/** Compares the values of any field by their bits. */
public final class NumberOrder {
  private NumberOrder() {}

  public static boolean isNumber(Field field) {
    return !(field instanceof BooleanField
        || field instanceof EnumField
        || field instanceof EntityField
        || field instanceof GrowingField);
  }

  /** Whether the field holds floats or doubles in a world of these numbers. */
  public static boolean isFloating(Field field, Numbers numbers) {
    return numbers.isFloat(field) || field instanceof DoubleField;
  }

  /**
   * A number of the field's width that is ordered as its value is, with -0 before 0. The key of a
   * key is the bits again.
   */
  public static long key(Field field, boolean isFloating, long bits) {
    long magnitude = field.bytes() == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE;
    return isFloating && bits < 0 ? bits ^ magnitude : bits;
  }
}
