package dev.gatun.ecs.column;

import dev.gatun.ecs.access.ColumnSpan;

/**
 * The bytes, shorts, chars or ints of a chunk. A value or a kernel's result that does not fit is
 * refused. It belongs to its chunk's thread.
 */
public sealed class IntColumn extends Column {
  IntColumn(ColumnSpan span) {
    super(span);
  }

  /** The value in {@code row}. */
  public final int get(int row) {
    return (int) span.bits(row);
  }

  /**
   * The first row from {@code from} on that holds {@code value}, or -1. It is far faster than a
   * loop over {@link #get} where few rows do, as when each entity acts on one tick in many.
   */
  public final int indexOf(int value, int from) {
    return span.indexOf(value, from);
  }

  /** A column that counts as changed in every row. */
  public static final class Writable extends IntColumn {
    Writable(ColumnSpan span) {
      super(span);
    }

    /** Writes one row. */
    public void set(int row, int value) {
      span.setBits(row, value);
    }

    /** Writes every row. */
    public void fill(int value) {
      span.fill(value);
    }

    /** Copies a column of the same chunk. */
    public void copy(IntColumn source) {
      span.copy(source.span);
    }

    /** Adds a column of the same chunk, row by row. */
    public void add(IntColumn source) {
      addScaled(source, 1);
    }

    /** Adds {@code source * factor}, row by row. */
    public void addScaled(IntColumn source, int factor) {
      span.addScaled(source.span, factor);
    }

    /** Multiplies every row. */
    public void scale(int factor) {
      span.scale(factor);
    }

    /** Limits every row to the range from {@code min} to {@code max}. */
    public void clamp(int min, int max) {
      span.clamp(min, max);
    }
  }
}
