package dev.gatun.ecs.access;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;

/**
 * Where one field of the current chunk lies in memory. Between chunks it has no rows, so the bounds
 * check of each access also catches a column that was kept too long.
 */
public final class ColumnSpan {
  private final Field field;
  private final int bytes;
  private final boolean writable;
  private final Kernels kernels;
  private final Numbers numbers;
  private final NanCheck nans;
  private final boolean holdsFloats;
  private final ChunkCursor cursor;
  private MemorySegment slab = MemorySegment.NULL;
  private long start;
  private int rows;
  private boolean hasLentFloats;

  ColumnSpan(Field field, boolean writable, ChunkCursor cursor, Storage storage) {
    this.field = field;
    this.bytes = field.bytes();
    this.writable = writable;
    this.cursor = cursor;
    this.kernels = storage.kernels;
    this.numbers = storage.numbers;
    this.nans = storage.nans;
    holdsFloats = nans.covers(field);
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
    if (hasLentFloats) {
      hasLentFloats = false;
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
      cursor.requireOpen();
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
    hasLentFloats = writable && holdsFloats;
    return writable ? column : column.asReadOnly();
  }

  /** Whether the values are floats or doubles, as reals are in one mode. */
  public boolean holdsFloats() {
    return holdsFloats;
  }

  /** Precedes the write of a NaN to one row. */
  public void beforeNan(int row) {
    if (nans.isOn()) {
      NanCheck.requireHeld(field, entity(row), bits(row));
    }
  }

  /** Follows a write to the whole column. */
  private void refuseNewNans(boolean hasNan) {
    if (hasNan) {
      noteNewNan();
      cursor.requireNoFailure();
    }
  }

  /** A row that held a NaN as the tick began, from an old file, may keep one. */
  private void noteNewNan() {
    for (int row = 0; row < rows; row++) {
      if (nans.refuses(field, bits(row)) && !NanCheck.isNan(field, cursor.startBits(row, field))) {
        cursor.refuseNan(row, field);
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
    if (field instanceof IntField && !(isFullInt() && source.isFullInt())) {
      for (int row = 0; row < count; row++) {
        setBits(row, source.bits(row));
      }
    } else {
      MemorySegment.copy(source.slab, source.start, slab, start, (long) count * bytes);
      refuseNewNans(holdsFloats && kernels.hasNan(slab, start, count, bytes));
    }
  }

  public void addScaled(ColumnSpan source, float factor) {
    refuseNewNans(
        kernels.addScaled(slab, start, source.slab, source.start, sizeLike(source), factor));
  }

  public void scale(float factor) {
    refuseNewNans(kernels.scale(slab, start, size(), factor));
  }

  public void clamp(float min, float max) {
    if (!(min <= max)) {
      throw emptyRange(min, max);
    }
    kernels.clamp(slab, start, size(), min, max);
  }

  public void addScaled(ColumnSpan source, int factor) {
    int count = sizeLike(source);
    if (isFullInt() && source.isFullInt()) {
      KernelOverflow.check(this, source, factor, 0, true);
      kernels.addScaled(slab, start, source.slab, source.start, count, factor);
    } else {
      for (int row = 0; row < count; row++) {
        long sum = bits(row) + source.bits(row) * factor;
        if (isFullInt() && sum != (int) sum) {
          KernelOverflow.checkRow(this, row, bits(row), source.bits(row), factor, 0);
        }
        setBits(row, isFullInt() ? (int) sum : sum);
      }
    }
  }

  public void scale(int factor) {
    int count = size();
    if (isFullInt()) {
      KernelOverflow.check(this, this, factor, 0, false);
      kernels.scale(slab, start, count, factor);
    } else {
      for (int row = 0; row < count; row++) {
        setBits(row, bits(row) * factor);
      }
    }
  }

  public void clamp(int min, int max) {
    int count = size();
    if (min > max) {
      throw emptyRange(min, max);
    }
    if (isFullInt()) {
      kernels.clamp(slab, start, count, min, max);
    } else {
      for (int row = 0; row < count; row++) {
        setBits(row, Math.clamp(bits(row), min, max));
      }
    }
  }

  public void addScaled(ColumnSpan source, long factor) {
    int count = sizeLike(source);
    KernelOverflow.check(this, source, factor, 0, true);
    kernels.addScaled(slab, start, source.slab, source.start, count, factor);
  }

  public void scale(long factor) {
    KernelOverflow.check(this, this, factor, 0, false);
    kernels.scale(slab, start, size(), factor);
  }

  public void clamp(long min, long max) {
    if (min > max) {
      throw emptyRange(min, max);
    }
    kernels.clamp(slab, start, size(), min, max);
  }

  public void addScaled(ColumnSpan source, double factor) {
    refuseNewNans(
        kernels.addScaled(slab, start, source.slab, source.start, sizeLike(source), factor));
  }

  public void scale(double factor) {
    refuseNewNans(kernels.scale(slab, start, size(), factor));
  }

  public void clamp(double min, double max) {
    if (!(min <= max)) {
      throw emptyRange(min, max);
    }
    kernels.clamp(slab, start, size(), min, max);
  }

  public void addScaledQ16(ColumnSpan source, int factor) {
    int count = sizeLike(source);
    KernelOverflow.check(this, source, factor, 16, true);
    kernels.addScaledQ16(slab, start, source.slab, source.start, count, factor);
  }

  public void scaleQ16(int factor) {
    KernelOverflow.check(this, this, factor, 16, false);
    kernels.scaleQ16(slab, start, size(), factor);
  }

  public void clampQ16(int min, int max) {
    if (min > max) {
      throw emptyRange(Q16.toString(min), Q16.toString(max));
    }
    kernels.clamp(slab, start, size(), min, max);
  }

  public void addScaledQ32(ColumnSpan source, long factor) {
    int count = sizeLike(source);
    KernelOverflow.check(this, source, factor, 32, true);
    kernels.addScaledQ32(slab, start, source.slab, source.start, count, factor);
  }

  public void scaleQ32(long factor) {
    KernelOverflow.check(this, this, factor, 32, false);
    kernels.scaleQ32(slab, start, size(), factor);
  }

  public void clampQ32(long min, long max) {
    if (min > max) {
      throw emptyRange(Q32.toString(min), Q32.toString(max));
    }
    kernels.clamp(slab, start, size(), min, max);
  }

  public void addScaledReal(ColumnSpan source, int factor) {
    switch (numbers.mode()) {
      case FLOAT -> addScaled(source, Float.intBitsToFloat(factor));
      case FIXED -> addScaledQ16(source, factor);
    }
  }

  public void scaleReal(int factor) {
    switch (numbers.mode()) {
      case FLOAT -> scale(Float.intBitsToFloat(factor));
      case FIXED -> scaleQ16(factor);
    }
  }

  public void clampReal(int min, int max) {
    switch (numbers.mode()) {
      case FLOAT -> clamp(Float.intBitsToFloat(min), Float.intBitsToFloat(max));
      case FIXED -> clampQ16(min, max);
    }
  }

  long entity(int row) {
    return cursor.entity(row);
  }

  long magnitude() {
    return kernels.magnitude(slab, start, size(), bytes);
  }

  private boolean isFullInt() {
    return field instanceof IntField whole && whole.min() == Integer.MIN_VALUE;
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

  private IllegalArgumentException emptyRange(Object min, Object max) {
    return new IllegalArgumentException(
        "Cannot clamp "
            + field
            + " to the range "
            + min
            + " to "
            + max
            + ". Give the lower limit first.");
  }
}
