package dev.gatun.ecs.schema;

/**
 * The cells of a {@link Component#grid}, to be read. It is valid as long as the view that gave it.
 * Only the engine implements this. It belongs to the thread of the tick or view that gave it.
 */
public interface GridView {
  /** The number of cells across. */
  int width();

  /** The number of cells down. */
  int height();

  /** Whether the grid has this cell. */
  default boolean contains(int x, int y) {
    return x >= 0 && y >= 0 && x < width() && y < height();
  }

  /** Reads any field, as the bits that {@link Field} describes. */
  long bits(int x, int y, Field field);

  /** Reads a boolean. */
  default boolean get(int x, int y, BooleanField field) {
    return bits(x, y, field) != 0;
  }

  /** Reads a byte, short, char or int. */
  default int get(int x, int y, IntField field) {
    return (int) bits(x, y, field);
  }

  /** Reads a long. */
  default long get(int x, int y, LongField field) {
    return bits(x, y, field);
  }

  /** Reads a Q32.32 number. */
  default long get(int x, int y, Q32Field field) {
    return bits(x, y, field);
  }

  /** Reads a float. */
  default float get(int x, int y, FloatField field) {
    return Float.intBitsToFloat((int) bits(x, y, field));
  }

  /** Reads a double. */
  default double get(int x, int y, DoubleField field) {
    return Double.longBitsToDouble(bits(x, y, field));
  }

  /** Reads a real. */
  @Real
  default int get(int x, int y, RealField field) {
    return (int) bits(x, y, field);
  }

  /** Reads a Q16.16 number. */
  default int get(int x, int y, Q16Field field) {
    return (int) bits(x, y, field);
  }

  /** Reads a handle. */
  default long get(int x, int y, EntityField field) {
    return bits(x, y, field);
  }

  /** Reads an enum. */
  default <E extends Enum<E>> E get(int x, int y, EnumField<E> field) {
    return field.constants().get((int) bits(x, y, field));
  }

  /** The cells of a grid, to be written. Writing the value that a cell has is no change. */
  interface Writable extends GridView {
    /** Writes one field of a rectangle of cells, as the bits that {@link Field} describes. */
    void fillBits(int x, int y, int width, int height, Field field, long bits);

    /** Writes any field, as the bits that {@link Field} describes. */
    void setBits(int x, int y, Field field, long bits);

    /** Writes a boolean. */
    default void set(int x, int y, BooleanField field, boolean value) {
      setBits(x, y, field, value ? 1 : 0);
    }

    /** Writes a byte, short, char or int. */
    default void set(int x, int y, IntField field, int value) {
      setBits(x, y, field, value);
    }

    /** Writes a long. */
    default void set(int x, int y, LongField field, long value) {
      setBits(x, y, field, value);
    }

    /** Writes a Q32.32 number. */
    default void set(int x, int y, Q32Field field, long value) {
      setBits(x, y, field, value);
    }

    /** Writes a float. */
    default void set(int x, int y, FloatField field, float value) {
      setBits(x, y, field, Float.floatToRawIntBits(value));
    }

    /** Writes a double. */
    default void set(int x, int y, DoubleField field, double value) {
      setBits(x, y, field, Double.doubleToRawLongBits(value));
    }

    /** Writes a real. */
    default void set(int x, int y, RealField field, @Real int value) {
      setBits(x, y, field, value);
    }

    /** Writes a Q16.16 number. */
    default void set(int x, int y, Q16Field field, int value) {
      setBits(x, y, field, value);
    }

    /** Writes a handle. */
    default void set(int x, int y, EntityField field, long value) {
      setBits(x, y, field, value);
    }

    /** Writes an enum. */
    default <E extends Enum<E>> void set(int x, int y, EnumField<E> field, E value) {
      setBits(x, y, field, field.bitsOf(value));
    }
  }
}
