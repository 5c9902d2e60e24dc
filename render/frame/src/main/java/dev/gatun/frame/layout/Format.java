package dev.gatun.frame.layout;

/**
 * How one number is stored, little-endian. An integer format rounds down, and a frame throws if a
 * value does not fit. Only the normalised formats clamp, as they do on a GPU.
 */
public enum Format {
  /** A 32-bit float. */
  FLOAT(4, 0, 0),
  /** A 16-bit float, up to 65,504 either way. */
  HALF(2, 0, 0),
  /** A signed byte. */
  INT8(1, Byte.MIN_VALUE, Byte.MAX_VALUE),
  /** An unsigned byte. */
  UINT8(1, 0, 0xff),
  /** A signed 16-bit integer. */
  INT16(2, Short.MIN_VALUE, Short.MAX_VALUE),
  /** An unsigned 16-bit integer. */
  UINT16(2, 0, 0xffff),
  /** A signed 32-bit integer. */
  INT32(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
  /** A signed 64-bit integer, which a shader can read as two words, the low one first. */
  INT64(8, Long.MIN_VALUE, Long.MAX_VALUE),
  /** From 0 to 1, in a byte. */
  UNORM8(1, 0, 0xff),
  /** From -1 to 1, in a byte. */
  SNORM8(1, -Byte.MAX_VALUE, Byte.MAX_VALUE),
  /** From 0 to 1, in 16 bits. */
  UNORM16(2, 0, 0xffff),
  /** From -1 to 1, in 16 bits. */
  SNORM16(2, -Short.MAX_VALUE, Short.MAX_VALUE);

  private static final double MAX_HALF = 65_504;

  private final int bytes;
  private final long min;
  private final long max;

  Format(int bytes, long min, long max) {
    this.bytes = bytes;
    this.min = min;
    this.max = max;
  }

  /** The width of one value. */
  public int bytes() {
    return bytes;
  }

  /** Whether it holds whole numbers. */
  public boolean isInteger() {
    return compareTo(INT8) >= 0 && compareTo(INT64) <= 0;
  }

  /** Whether a whole number is within an integer format's range. */
  public boolean holds(long value) {
    return value >= min && value <= max;
  }

  /** Whether {@link #encode} can store a number. */
  public boolean holds(double value) {
    return isInteger()
        ? value >= (double) min && value < (double) max + 1
        : this != HALF || Math.abs(value) <= MAX_HALF;
  }

  /** The bits of a number that this {@link #holds(double) holds}. */
  public long encode(double value) {
    if (this == FLOAT) {
      return Float.floatToRawIntBits((float) value);
    }
    if (this == HALF) {
      return Float.floatToFloat16((float) value);
    }
    return isInteger()
        ? (long) Math.floor(value)
        : Math.max(min, Math.min(max, (long) Math.rint(value * (double) max)));
  }

  /** The number that a value's sign-extended bits stand for. */
  public double decode(long bits) {
    if (this == FLOAT) {
      return Float.intBitsToFloat((int) bits);
    }
    if (this == HALF) {
      return Float.float16ToFloat((short) bits);
    }
    double whole = (double) (min == 0 ? bits & max : bits);
    return isInteger() ? whole : whole / (double) max;
  }
}
