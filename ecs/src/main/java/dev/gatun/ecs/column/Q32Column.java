package dev.gatun.ecs.column;

import dev.gatun.ecs.access.ColumnSpan;
import dev.gatun.ecs.math.Q32;
import dev.gatun.memory.page.Pages;

/**
 * The Q32.32 numbers of a chunk. Its kernels round and overflow as {@link Q32} does. It belongs to
 * its chunk's thread.
 */
public sealed class Q32Column extends Column {
  Q32Column(ColumnSpan span) {
    super(span);
  }

  /** The value in {@code row}. */
  public final long get(int row) {
    return span.slab().get(Pages.LONG, span.offset(row, Long.BYTES));
  }

  /** A column that counts as changed in every row. */
  public static final class Writable extends Q32Column {
    Writable(ColumnSpan span) {
      super(span);
    }

    /** Writes one row. */
    public void set(int row, long value) {
      span.slab().set(Pages.LONG, span.offset(row, Long.BYTES), value);
    }

    /** Writes every row. */
    public void fill(long value) {
      span.fill(value);
    }

    /** Copies a column of the same chunk. */
    public void copy(Q32Column source) {
      span.copy(source.span);
    }

    /** Adds a column of the same chunk, row by row. */
    public void add(Q32Column source) {
      addScaled(source, Q32.ONE);
    }

    /** Adds {@code source * factor}, row by row. */
    public void addScaled(Q32Column source, long factor) {
      span.addScaled(source.span, factor);
    }

    /** Multiplies every row. */
    public void scale(long factor) {
      span.scale(factor);
    }

    /** Limits every row to the range from {@code min} to {@code max}. */
    public void clamp(long min, long max) {
      span.clamp(min, max);
    }
  }
}
