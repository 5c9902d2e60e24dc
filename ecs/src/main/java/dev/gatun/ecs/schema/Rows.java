package dev.gatun.ecs.schema;

/**
 * A numbered list of records. Only the engine implements this. The type that extends it says which
 * thread may use it.
 */
public interface Rows {
  /** The number of rows. */
  int size();

  /** Reads any field, as the bits that {@link Field} describes. */
  long bits(int row, Field field);

  /** Reads a boolean. */
  default boolean get(int row, BooleanField field) {
    return bits(row, field) != 0;
  }

  /** Reads a byte, short, char or int. */
  default int get(int row, IntField field) {
    return (int) bits(row, field);
  }

  /** Reads a long. */
  default long get(int row, LongField field) {
    return bits(row, field);
  }

  /** Reads a Q32.32 number. */
  default long get(int row, Q32Field field) {
    return bits(row, field);
  }

  /** Reads a float. */
  default float get(int row, FloatField field) {
    return Float.intBitsToFloat((int) bits(row, field));
  }

  /** Reads a double. */
  default double get(int row, DoubleField field) {
    return Double.longBitsToDouble(bits(row, field));
  }

  /** Reads a real. */
  @Real
  default int get(int row, RealField field) {
    return (int) bits(row, field);
  }

  /** Reads a Q16.16 number. */
  default int get(int row, Q16Field field) {
    return (int) bits(row, field);
  }

  /** Reads a handle. */
  default long get(int row, EntityField field) {
    return bits(row, field);
  }

  /** Reads an enum. */
  default <E extends Enum<E>> E get(int row, EnumField<E> field) {
    return field.constants().get((int) bits(row, field));
  }

  /** Writes single fields of a numbered list of records. */
  interface Writer {
    /** Writes any field, as the bits that {@link Field} describes. */
    void setBits(int row, Field field, long bits);

    /** Writes a boolean. */
    default void set(int row, BooleanField field, boolean value) {
      setBits(row, field, value ? 1 : 0);
    }

    /** Writes a byte, short, char or int. */
    default void set(int row, IntField field, int value) {
      setBits(row, field, value);
    }

    /** Writes a long. */
    default void set(int row, LongField field, long value) {
      setBits(row, field, value);
    }

    /** Writes a Q32.32 number. */
    default void set(int row, Q32Field field, long value) {
      setBits(row, field, value);
    }

    /** Writes a float. */
    default void set(int row, FloatField field, float value) {
      setBits(row, field, Float.floatToRawIntBits(value));
    }

    /** Writes a double. */
    default void set(int row, DoubleField field, double value) {
      setBits(row, field, Double.doubleToRawLongBits(value));
    }

    /** Writes a real. */
    default void set(int row, RealField field, @Real int value) {
      setBits(row, field, value);
    }

    /** Writes a Q16.16 number. */
    default void set(int row, Q16Field field, int value) {
      setBits(row, field, value);
    }

    /** Writes a handle. */
    default void set(int row, EntityField field, long value) {
      setBits(row, field, value);
    }

    /** Writes an enum. */
    default <E extends Enum<E>> void set(int row, EnumField<E> field, E value) {
      setBits(row, field, field.bitsOf(value));
    }
  }
}
