package dev.gatun.ecs.column;

import dev.gatun.ecs.access.ColumnSpan;
import dev.gatun.memory.page.Pages;

/** The floats of a chunk. It belongs to its chunk's thread. */
public sealed class FloatColumn extends Column {
  FloatColumn(ColumnSpan span) {
    super(span);
  }

  /** The value in {@code row}. */
  public final float get(int row) {
    return span.slab().get(Pages.FLOAT, span.offset(row, Float.BYTES));
  }

  /** A column that counts as changed in every row. */
  public static final class Writable extends FloatColumn {
    Writable(ColumnSpan span) {
      super(span);
    }

    /** Writes one row. A NaN is refused as the chunk ends. */
    public void set(int row, float value) {
      span.checkAtEndOfChunk();
      span.slab().set(Pages.FLOAT, span.offset(row, Float.BYTES), value);
    }

    /** Writes every row. */
    public void fill(float value) {
      span.fill(Float.floatToRawIntBits(value));
    }

    /** Copies a column of the same chunk. */
    public void copy(FloatColumn source) {
      span.copy(source.span);
    }

    /** Adds a column of the same chunk, row by row. */
    public void add(FloatColumn source) {
      addScaled(source, 1f);
    }

    /** Adds {@code source * factor}, row by row. */
    public void addScaled(FloatColumn source, float factor) {
      span.addScaled(source.span, Float.floatToRawIntBits(factor));
    }

    /** Multiplies every row. */
    public void scale(float factor) {
      span.scale(Float.floatToRawIntBits(factor));
    }

    /** Limits every row to the range from {@code min} to {@code max}. */
    public void clamp(float min, float max) {
      span.clamp(Float.floatToRawIntBits(min), Float.floatToRawIntBits(max));
    }
  }
}
