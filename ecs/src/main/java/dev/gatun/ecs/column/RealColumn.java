package dev.gatun.ecs.column;

import dev.gatun.ecs.access.ColumnSpan;
import dev.gatun.ecs.schema.Real;
import dev.gatun.memory.page.Pages;

/**
 * The reals of a chunk. Its kernels follow the number mode of the world. It belongs to its chunk's
 * thread.
 */
public sealed class RealColumn extends Column {
  RealColumn(ColumnSpan span) {
    super(span);
  }

  /** The value in {@code row}. */
  @Real
  public final int get(int row) {
    return span.slab().get(Pages.INT, span.offset(row, Integer.BYTES));
  }

  /** A column that counts as changed in every row. */
  public static final class Writable extends RealColumn {
    Writable(ColumnSpan span) {
      super(span);
    }

    /** Writes one row. A NaN is refused as the chunk ends. */
    public void set(int row, @Real int value) {
      span.checkAtEndOfChunk();
      span.slab().set(Pages.INT, span.offset(row, Integer.BYTES), value);
    }

    /** Writes every row. */
    public void fill(@Real int value) {
      span.fill(value);
    }

    /** Copies a column of the same chunk. */
    public void copy(RealColumn source) {
      span.copy(source.span);
    }

    /** Adds a column of the same chunk, row by row. */
    public void add(RealColumn source) {
      addScaled(source, span.numbers().of(1));
    }

    /** Adds {@code source * factor}, row by row. */
    public void addScaled(RealColumn source, @Real int factor) {
      span.addScaled(source.span, factor);
    }

    /** Multiplies every row. */
    public void scale(@Real int factor) {
      span.scale(factor);
    }

    /** Limits every row to the range from {@code min} to {@code max}. */
    public void clamp(@Real int min, @Real int max) {
      span.clamp(min, max);
    }
  }
}
