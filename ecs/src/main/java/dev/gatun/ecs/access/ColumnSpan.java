package dev.gatun.ecs.access;

import dev.gatun.ecs.column.Column;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Where one field of the current chunk lies in memory. Between chunks it has no rows, so the bounds
 * check of each access also catches a column that was kept too long.
 */
public final class ColumnSpan {
  /** Which kernels serve a column. A real has the format of the world's number mode. */
  enum Format {
    FLOAT,
    DOUBLE,
    INT,
    LONG,
    Q16,
    Q32,
    /** Bytes, shorts and chars go row by row, since each result is checked for its range. */
    NARROW
  }

  /** The typed view that a game holds. */
  final Column column;

  /** The copy of the rows that this shows when the state is not the live one. */
  @Nullable MemorySegment scratch;

  final Format format;
  private final Field field;
  private final int bytes;
  private final boolean writable;
  private final Kernels kernels;
  private final Numbers numbers;
  private final NanCheck nans;

  /** Whether the values are floats or doubles, as reals are in one mode. */
  final boolean holdsFloats;

  private final ChunkCursor cursor;
  private MemorySegment slab = MemorySegment.NULL;
  private long start;
  private int rows;
  private boolean isCheckPending;

  ColumnSpan(Field field, boolean writable, ChunkCursor cursor, Storage storage) {
    this.field = field;
    this.bytes = field.bytes();
    this.writable = writable;
    this.cursor = cursor;
    this.kernels = storage.kernels;
    this.numbers = storage.numbers;
    this.nans = storage.nans;
    holdsFloats = nans.covers(field);
    format =
        switch (field) {
          case FloatField _ -> Format.FLOAT;
          case DoubleField _ -> Format.DOUBLE;
          case RealField _ -> holdsFloats ? Format.FLOAT : Format.Q16;
          case Q16Field _ -> Format.Q16;
          case Q32Field _ -> Format.Q32;
          case IntField whole -> whole.min() == Integer.MIN_VALUE ? Format.INT : Format.NARROW;
          default -> bytes == Long.BYTES ? Format.LONG : Format.INT; // These are only copied.
        };
    column = Column.over(this);
  }

  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  void bind(MemorySegment slab, long start, int rows) {
    // Storing a reference costs a card mark, and most chunks share the slab of the one before.
    if (this.slab != slab) {
      this.slab = slab;
    }
    this.start = start;
    this.rows = rows;
  }

  void unbind() {
    if (isCheckPending) {
      isCheckPending = false;
      if (kernels.hasNan(slab, start, rows, bytes)) {
        noteNewNan();
      }
    }
    rows = 0;
  }

  boolean isBound() {
    return rows != 0;
  }

  public Field field() {
    return field;
  }

  public boolean isWritable() {
    return writable;
  }

  public Numbers numbers() {
    return numbers;
  }

  public MemorySegment slab() {
    return slab;
  }

  public int size() {
    if (rows == 0) {
      cursor.permit().requireOpen();
      throw new IllegalStateException(
          "The column " + field + " was kept past its chunk. Ask each chunk for its own.");
    }
    return rows;
  }

  /** Where a row lies in {@link #slab}. */
  public long offset(int row, int bytes) {
    if (row < 0 || row >= rows) {
      throw ChunkCursor.noSuchRow(row, size());
    }
    return start + (long) bytes * row;
  }

  public long bits(int row) {
    return Pages.read(slab, offset(row, bytes), bytes);
  }

  public void setBits(int row, long bits) {
    Pages.write(slab, offset(row, bytes), bytes, field.checkBits(bits));
  }

  public int indexOf(int value, int from) {
    if (from < 0 || from > size()) {
      throw ChunkCursor.noSuchRow(from, rows);
    }
    int found = Pages.indexOf(slab, start + (long) bytes * from, rows - from, bytes, value);
    return found < 0 ? -1 : from + found;
  }

  public MemorySegment lend() {
    MemorySegment column = slab.asSlice(start, (long) size() * bytes);
    isCheckPending = writable && holdsFloats;
    return writable ? column : column.asReadOnly();
  }

  /** Has the column searched for NaN once, which costs a loop far less than a test of each row. */
  public void checkAtEndOfChunk() {
    isCheckPending = holdsFloats;
  }

  /** Follows a write to the whole column. */
  private void refuseNewNans(boolean hasNan) {
    if (hasNan) {
      noteNewNan();
      cursor.permit().requireNoFailure();
    }
  }

  /** A row that held a NaN as the tick began, from an old file, may keep one. */
  private void noteNewNan() {
    for (int row = 0; row < rows; row++) {
      if (nans.refuses(field, bits(row)) && !NanCheck.isNan(field, cursor.startBits(row, field))) {
        cursor.permit().fail(NanCheck.refusal(field, entity(row)));
        return;
      }
    }
  }

  public void fill(long bits) {
    int count = size();
    if (nans.refuses(field, bits)) {
      throw NanCheck.refusal(field, entity(0));
    }
    if (bytes == Integer.BYTES) {
      kernels.fill(slab, start, count, (int) field.checkBits(bits));
    } else {
      for (int row = 0; row < count; row++) {
        setBits(row, bits);
      }
    }
  }

  public void copy(ColumnSpan source) {
    int count = sizeLike(source);
    if (format == Format.NARROW || source.format == Format.NARROW) {
      for (int row = 0; row < count; row++) {
        setBits(row, source.bits(row));
      }
    } else {
      MemorySegment.copy(source.slab, source.start, slab, start, (long) count * bytes);
      refuseNewNans(holdsFloats && kernels.hasNan(slab, start, count, bytes));
    }
  }

  /** Adds {@code source * factor} to each row. The factor is given as this field's bits. */
  public void addScaled(ColumnSpan source, long factor) {
    int count = sizeLike(source);
    MemorySegment values = source.slab;
    long from = source.start;
    KernelOverflow.check(this, source, factor, true);
    switch (source.format == Format.NARROW ? Format.NARROW : format) {
      case FLOAT ->
          refuseNewNans(kernels.addScaled(slab, start, values, from, count, asFloat(factor)));
      case DOUBLE ->
          refuseNewNans(kernels.addScaled(slab, start, values, from, count, asDouble(factor)));
      case INT -> kernels.addScaled(slab, start, values, from, count, (int) factor);
      case LONG -> kernels.addScaled(slab, start, values, from, count, factor);
      case Q16 -> kernels.addScaledQ16(slab, start, values, from, count, (int) factor);
      case Q32 -> kernels.addScaledQ32(slab, start, values, from, count, factor);
      case NARROW -> {
        for (int row = 0; row < count; row++) {
          long sum = bits(row) + source.bits(row) * factor;
          setBits(row, format == Format.INT ? (int) sum : sum);
        }
      }
    }
  }

  public void scale(long factor) {
    int count = size();
    KernelOverflow.check(this, this, factor, false);
    switch (format) {
      case FLOAT -> refuseNewNans(kernels.scale(slab, start, count, asFloat(factor)));
      case DOUBLE -> refuseNewNans(kernels.scale(slab, start, count, asDouble(factor)));
      case INT -> kernels.scale(slab, start, count, (int) factor);
      case LONG -> kernels.scale(slab, start, count, factor);
      case Q16 -> kernels.scaleQ16(slab, start, count, (int) factor);
      case Q32 -> kernels.scaleQ32(slab, start, count, factor);
      case NARROW -> {
        for (int row = 0; row < count; row++) {
          setBits(row, bits(row) * factor);
        }
      }
    }
  }

  /** The limits are given as this field's bits. */
  public void clamp(long min, long max) {
    int count = size();
    if (!(holdsFloats
        ? numbers.toDouble(field, min) <= numbers.toDouble(field, max)
        : min <= max)) {
      throw new IllegalArgumentException(
          "Cannot clamp %s to the range %s to %s. Give the lower limit first."
              .formatted(field, text(min), text(max)));
    }
    switch (format) {
      case FLOAT -> kernels.clamp(slab, start, count, asFloat(min), asFloat(max));
      case DOUBLE -> kernels.clamp(slab, start, count, asDouble(min), asDouble(max));
      case INT, Q16 -> kernels.clamp(slab, start, count, (int) min, (int) max);
      case LONG, Q32 -> kernels.clamp(slab, start, count, min, max);
      case NARROW -> {
        for (int row = 0; row < count; row++) {
          setBits(row, Math.clamp(bits(row), min, max));
        }
      }
    }
  }

  private String text(long bits) {
    return format == Format.Q16 ? Q16.toString((int) bits) : Dump.format(numbers, field, bits);
  }

  private static float asFloat(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static double asDouble(long bits) {
    return Double.longBitsToDouble(bits);
  }

  long entity(int row) {
    return cursor.entity(row);
  }

  /** No value is greater in size than this, where a negative one counts as one less. */
  long magnitude() {
    return format == Format.NARROW
        ? Character.MAX_VALUE
        : kernels.magnitude(slab, start, size(), bytes);
  }

  private int sizeLike(ColumnSpan source) {
    if (source.size() != size() || !source.cursor.equals(cursor)) {
      throw new IllegalArgumentException(
          "The columns "
              + field
              + " and "
              + source.field
              + " are of different chunks. Take both from one.");
    }
    return rows;
  }
}
