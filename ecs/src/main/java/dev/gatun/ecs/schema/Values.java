package dev.gatun.ecs.schema;

/**
 * The fields of one record, such as a command, or of all singletons. Only the engine implements
 * this. The type that extends it says which thread may use it.
 */
public interface Values {
  /** Reads any field, as the bits that {@link Field} describes. */
  long bits(Field field);

  /** Reads a boolean. */
  default boolean get(BooleanField field) {
    return bits(field) != 0;
  }

  /** Reads a byte, short, char or int. */
  default int get(IntField field) {
    return (int) bits(field);
  }

  /** Reads a long. */
  default long get(LongField field) {
    return bits(field);
  }

  /** Reads a Q32.32 number. */
  default long get(Q32Field field) {
    return bits(field);
  }

  /** Reads a float. */
  default float get(FloatField field) {
    return Float.intBitsToFloat((int) bits(field));
  }

  /** Reads a double. */
  default double get(DoubleField field) {
    return Double.longBitsToDouble(bits(field));
  }

  /** Reads a real. */
  @Real
  default int get(RealField field) {
    return (int) bits(field);
  }

  /** Reads a Q16.16 number. */
  default int get(Q16Field field) {
    return (int) bits(field);
  }

  /** Reads a handle. */
  default long get(EntityField field) {
    return bits(field);
  }

  /** Reads an enum. */
  default <E extends Enum<E>> E get(EnumField<E> field) {
    return field.constants().get((int) bits(field));
  }

  /** Writes the fields of one record. Calls can be chained. */
  interface Writer {
    /** Writes any field, as the bits that {@link Field} describes. */
    void setBits(Field field, long bits);

    /** Writes a boolean. */
    default Writer set(BooleanField field, boolean value) {
      setBits(field, value ? 1 : 0);
      return this;
    }

    /** Writes a byte, short, char or int. */
    default Writer set(IntField field, int value) {
      setBits(field, value);
      return this;
    }

    /** Writes a long. */
    default Writer set(LongField field, long value) {
      setBits(field, value);
      return this;
    }

    /** Writes a Q32.32 number. */
    default Writer set(Q32Field field, long value) {
      setBits(field, value);
      return this;
    }

    /** Writes a float. */
    default Writer set(FloatField field, float value) {
      setBits(field, Float.floatToRawIntBits(value));
      return this;
    }

    /** Writes a double. */
    default Writer set(DoubleField field, double value) {
      setBits(field, Double.doubleToRawLongBits(value));
      return this;
    }

    /** Writes a real. */
    default Writer set(RealField field, @Real int value) {
      setBits(field, value);
      return this;
    }

    /** Writes a Q16.16 number. */
    default Writer set(Q16Field field, int value) {
      setBits(field, value);
      return this;
    }

    /** Writes a handle. */
    default Writer set(EntityField field, long value) {
      setBits(field, value);
      return this;
    }

    /** Writes an enum. */
    default <E extends Enum<E>> Writer set(EnumField<E> field, E value) {
      setBits(field, field.bitsOf(value));
      return this;
    }
  }
}
