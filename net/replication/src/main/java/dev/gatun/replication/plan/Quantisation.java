package dev.gatun.replication.plan;

import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;

/**
 * The values that a quantised field can be sent as: {@code min} and {@code steps} steps above it.
 */
public record Quantisation(double min, double max, double step, int steps) {
  public static Quantisation of(Field field, double min, double max, double step) {
    requireNumber(field);
    // The allowance keeps 0 to 1 by 0.1 at ten steps.
    double steps = Math.ceil((max - min) / step - 1e-9);
    if (!(min < max && step > 0 && steps >= 1 && steps <= Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(
          field
              + " cannot go from "
              + min
              + " to "
              + max
              + " in steps of "
              + step
              + ". Give a rising range of 1 to 2147483647 steps.");
    }
    return new Quantisation(min, max, step, (int) steps);
  }

  public static Field requireNumber(Field field) {
    if (field instanceof BooleanField
        || field instanceof EnumField
        || field instanceof EntityField
        || field instanceof GrowingField) {
      throw new IllegalArgumentException(
          field
              + " is no number, so it can be neither quantised nor a coordinate. Name the fields that are, one by one.");
    }
    return field;
  }
}
