package dev.gatun.ecs.schema;

/**
 * The fields of entities, by handle. Only the engine implements this. The type that extends it says
 * which thread may use it.
 */
public interface EntityValues {
  /** Reads any field, as the bits that {@link Field} describes. */
  long bits(long entity, Field field);

  /** Reads a boolean. */
  default boolean get(long entity, BooleanField field) {
    return bits(entity, field) != 0;
  }

  /** Reads a byte, short, char or int. */
  default int get(long entity, IntField field) {
    return (int) bits(entity, field);
  }

  /** Reads a long. */
  default long get(long entity, LongField field) {
    return bits(entity, field);
  }

  /** Reads a Q32.32 number. */
  default long get(long entity, Q32Field field) {
    return bits(entity, field);
  }

  /** Reads a float. */
  default float get(long entity, FloatField field) {
    return Float.intBitsToFloat((int) bits(entity, field));
  }

  /** Reads a double. */
  default double get(long entity, DoubleField field) {
    return Double.longBitsToDouble(bits(entity, field));
  }

  /** Reads a real. */
  @Real
  default int get(long entity, RealField field) {
    return (int) bits(entity, field);
  }

  /** Reads a Q16.16 number. */
  default int get(long entity, Q16Field field) {
    return (int) bits(entity, field);
  }

  /** Reads a handle. */
  default long get(long entity, EntityField field) {
    return bits(entity, field);
  }

  /** Reads an enum. */
  default <E extends Enum<E>> E get(long entity, EnumField<E> field) {
    return field.constants().get((int) bits(entity, field));
  }

  /** Writes the fields of entities, by handle. */
  interface Writer {
    /** Writes any field, as the bits that {@link Field} describes. */
    void setBits(long entity, Field field, long bits);

    /** Writes a boolean. */
    default void set(long entity, BooleanField field, boolean value) {
      setBits(entity, field, value ? 1 : 0);
    }

    /** Writes a byte, short, char or int. */
    default void set(long entity, IntField field, int value) {
      setBits(entity, field, value);
    }

    /** Writes a long. */
    default void set(long entity, LongField field, long value) {
      setBits(entity, field, value);
    }

    /** Writes a Q32.32 number. */
    default void set(long entity, Q32Field field, long value) {
      setBits(entity, field, value);
    }

    /** Writes a float. */
    default void set(long entity, FloatField field, float value) {
      setBits(entity, field, Float.floatToRawIntBits(value));
    }

    /** Writes a double. */
    default void set(long entity, DoubleField field, double value) {
      setBits(entity, field, Double.doubleToRawLongBits(value));
    }

    /** Writes a real. */
    default void set(long entity, RealField field, @Real int value) {
      setBits(entity, field, value);
    }

    /** Writes a Q16.16 number. */
    default void set(long entity, Q16Field field, int value) {
      setBits(entity, field, value);
    }

    /** Writes a handle. */
    default void set(long entity, EntityField field, long value) {
      setBits(entity, field, value);
    }

    /** Writes an enum. */
    default <E extends Enum<E>> void set(long entity, EnumField<E> field, E value) {
      setBits(entity, field, field.bitsOf(value));
    }
  }
}
