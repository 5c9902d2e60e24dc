package dev.gatun.frame.parts;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.RealField;

/** The number that a field's bits stand for, whatever its kind. */
public final class FieldValues {
  private FieldValues() {}

  public static boolean isNumeric(Field field) {
    return !(field instanceof EntityField || field instanceof GrowingField);
  }

  public static void requireNumeric(Field field) {
    if (field.owner() instanceof Component<?> component && component.isGrid()) {
      throw new IllegalArgumentException(
          field
              + " belongs to a grid. Read it with world.read("
              + component
              + ".TYPE), in a painter or a chooser.");
    }
    if (!isNumeric(field)) {
      throw new IllegalArgumentException(
          field + " holds no number. Use a numeric, boolean or enum field.");
    }
  }

  public static double of(Field field, long bits, Numbers numbers) {
    if (isFloat(field, numbers)) {
      return Float.intBitsToFloat((int) bits);
    }
    return field instanceof DoubleField
        ? Double.longBitsToDouble(bits)
        : (double) bits * unit(field, numbers);
  }

  public static boolean isFloat(Field field, Numbers numbers) {
    return field instanceof FloatField
        || (field instanceof RealField && numbers.mode() == Numbers.Mode.FLOAT);
  }

  /** Whether the bits are the number itself, as for an integer, a boolean or an enum. */
  public static boolean isWhole(Field field) {
    return field instanceof IntField
        || field instanceof LongField
        || field instanceof BooleanField
        || field instanceof EnumField;
  }

  /** What one step of a whole or fixed-point field is worth. */
  public static double unit(Field field, Numbers numbers) {
    if (field instanceof RealField) {
      return numbers.toDouble(1);
    }
    return field instanceof Q16Field ? 0x1p-16 : field instanceof Q32Field ? 0x1p-32 : 1;
  }
}
