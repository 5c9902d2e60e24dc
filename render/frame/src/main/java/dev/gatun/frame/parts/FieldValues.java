package dev.gatun.frame.parts;

import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;

/** Which fields hold a number that can be drawn. */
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

  /** Whether the bits are the number itself, as for an integer, a boolean or an enum. */
  public static boolean isWhole(Field field) {
    return field instanceof IntField
        || field instanceof LongField
        || field instanceof BooleanField
        || field instanceof EnumField;
  }
}
