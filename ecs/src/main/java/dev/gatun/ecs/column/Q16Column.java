package dev.gatun.ecs.column;

import dev.gatun.ecs.access.ColumnSpan;
import dev.gatun.ecs.math.Q16;
import dev.gatun.memory.page.Pages;

/**
 * The Q16.16 numbers of a chunk. Its kernels round and overflow as {@link Q16} does. It belongs to
 * its chunk's thread.
 */
public sealed class Q16Column extends Column {
  Q16Column(ColumnSpan span) {
    super(span);
  }

  /** The value in {@code row}. */
  public final int get(int row) {
    return span.slab().get(Pages.INT, span.offset(row, Integer.BYTES));
  }

  /** A column that counts as changed in every row. */
  public static final class Writable extends Q16Column {
    Writable(ColumnSpan span) {
      super(span);
    }

    /** Writes one row. */
    public void set(int row, int value) {
      span.slab().set(Pages.INT, span.offset(row, Integer.BYTES), value);
    }

    /** Writes every row. */
    public void fill(int value) {
      span.fill(value);
    }

    /** Copies a column of the same chunk. */
    public void copy(Q16Column source) {
      span.copy(source.span);
    }

    /** Adds a column of the same chunk, row by row. */
    public void add(Q16Column source) {
      addScaled(source, Q16.ONE);
    }

    /** Adds {@code source * factor}, row by row. */
    public void addScaled(Q16Column source, int factor) {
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
