package dev.gatun.ecs.input;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.ecs.schema.Values;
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

  void checkAll(CommandView command) {
    checkFields(command.type(), command);
    if (command.joins()) {
      checkOrder(command.joinPayload());
    }
    for (int i = 0; i < command.orderCount(); i++) {
      checkOrder(command.order(i));
    }
  }

  private void checkOrder(OrderView order) {
    checkFields(order.type(), order);
    List<Field> fields = order.type().fields();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (field.role() == Field.Role.ITEM && covers(field)) {
        for (int item = 0; item < order.items().size(); item++) {
          check(field, order.items().bits(item, field));
        }
      }
    }
  }

  private void checkFields(RecordType<?> type, Values values) {
    for (int i = 0; i < type.fields().size(); i++) {
      Field field = type.fields().get(i);
      if (field.role() != Field.Role.ITEM && covers(field)) {
        check(field, values.bits(field));
      }
    }
  }

  private boolean covers(Field field) {
    return field instanceof RealField
        ? this == FLOATS_AND_REALS
        : this != NONE && (field instanceof FloatField || field instanceof DoubleField);
  }
}
