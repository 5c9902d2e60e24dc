package dev.gatun.ecs.column;

import dev.gatun.ecs.access.ColumnSpan;
import dev.gatun.memory.page.Pages;

/** The doubles of a chunk. It belongs to its chunk's thread. */
public sealed class DoubleColumn extends Column {
  DoubleColumn(ColumnSpan span) {
    super(span);
  }

  /** The value in {@code row}. */
  public final double get(int row) {
    return span.slab().get(Pages.DOUBLE, span.offset(row, Double.BYTES));
  }

  /** A column that counts as changed in every row. */
  public static final class Writable extends DoubleColumn {
    Writable(ColumnSpan span) {
      super(span);
    }

    /** Writes one row. A NaN is refused as the chunk ends. */
    public void set(int row, double value) {
      span.checkAtEndOfChunk();
      span.slab().set(Pages.DOUBLE, span.offset(row, Double.BYTES), value);
    }

    /** Writes every row. */
    public void fill(double value) {
      span.fill(Double.doubleToRawLongBits(value));
    }

    /** Copies a column of the same chunk. */
    public void copy(DoubleColumn source) {
      span.copy(source.span);
    }

    /** Adds a column of the same chunk, row by row. */
    public void add(DoubleColumn source) {
      addScaled(source, 1);
    }

    /** Adds {@code source * factor}, row by row. */
    public void addScaled(DoubleColumn source, double factor) {
      span.addScaled(source.span, Double.doubleToRawLongBits(factor));
    }

    /** Multiplies every row. */
    public void scale(double factor) {
      span.scale(Double.doubleToRawLongBits(factor));
    }

    /** Limits every row to the range from {@code min} to {@code max}. */
    public void clamp(double min, double max) {
      span.clamp(Double.doubleToRawLongBits(min), Double.doubleToRawLongBits(max));
    }
  }
}
