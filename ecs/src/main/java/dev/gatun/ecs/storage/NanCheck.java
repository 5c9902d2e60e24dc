package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.RealField;

/**
 * Keeps NaN out of one world, because its bits differ between processors. An old file may hold one,
 * so a load is let through, and so is a write over a value that is NaN already.
 */
public final class NanCheck {
  private final boolean realsAreFloats;
  private final Storage storage;

  NanCheck(Storage storage) {
    realsAreFloats = storage.numbers.mode() == Numbers.Mode.FLOAT;
    this.storage = storage;
  }

  public boolean isOn() {
    return !storage.playsReplay && !storage.cells.loading;
  }

  /** Whether some bits of this field are NaN. For a game's constant field, the type tests fold. */
  public boolean covers(Field field) {
    return field instanceof FloatField
        || field instanceof DoubleField
        || (field instanceof RealField && realsAreFloats);
  }

  /** Whether these bits are a NaN that only another NaN may be overwritten with. */
  public boolean refuses(Field field, long bits) {
    return covers(field) && isNan(field, bits) && isOn();
  }

  /** For a field that this {@link #covers}. */
  public static boolean isNan(Field field, long bits) {
    return field instanceof DoubleField
        ? Double.isNaN(Double.longBitsToDouble(bits))
        : Float.isNaN(Float.intBitsToFloat((int) bits));
  }

  /** Refuses a NaN for a value whose bits are {@code held}, unless that is NaN too. */
  public static void requireHeld(Field field, long entity, long held) {
    if (!isNan(field, held)) {
      throw refusal(field, entity);
    }
  }

  /** The error for an entity's field or, with {@link Entity#NONE}, for any other. */
  public static IllegalArgumentException refusal(Field field, long entity) {
    return new IllegalArgumentException(
        field
            + (entity == Entity.NONE ? "" : " of entity " + Entity.toString(entity))
            + " cannot be NaN, whose bits differ between processors. Guard the arithmetic that"
            + " makes it: 0 / 0, the root of a negative number, or an infinity that is multiplied"
            + " by 0 or taken from another."
            + (field instanceof RealField
                ? " A negative plain number has the bits of a NaN too: make a real with numbers.of."
                : ""));
  }
}
