package dev.gatun.ecs.column;

import dev.gatun.ecs.access.ColumnSpan;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.RealField;
import java.lang.foreign.MemorySegment;

/**
 * One field of a chunk's rows. It is valid as long as the chunk that gave it, and throws after
 * that. It belongs to its chunk's thread.
 */
public abstract sealed class Column
    permits BooleanColumn,
        DoubleColumn,
        EntityColumn,
        EnumColumn,
        FloatColumn,
        IntColumn,
        LongColumn,
        Q16Column,
        Q32Column,
        RealColumn {
  final ColumnSpan span;

  Column(ColumnSpan span) {
    this.span = span;
  }

  /**
   * For the engine only.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public static Column over(ColumnSpan span) {
    boolean writable = span.isWritable();
    return switch (span.field()) {
      case BooleanField _ -> writable ? new BooleanColumn.Writable(span) : new BooleanColumn(span);
      case DoubleField _ -> writable ? new DoubleColumn.Writable(span) : new DoubleColumn(span);
      case EntityField _ -> writable ? new EntityColumn.Writable(span) : new EntityColumn(span);
      case EnumField<?> field ->
          writable ? new EnumColumn.Writable<>(span, field) : new EnumColumn<>(span, field);
      case FloatField _ -> writable ? new FloatColumn.Writable(span) : new FloatColumn(span);
      case IntField _ -> writable ? new IntColumn.Writable(span) : new IntColumn(span);
      case LongField _ -> writable ? new LongColumn.Writable(span) : new LongColumn(span);
      case Q16Field _ -> writable ? new Q16Column.Writable(span) : new Q16Column(span);
      case Q32Field _ -> writable ? new Q32Column.Writable(span) : new Q32Column(span);
      case RealField _ -> writable ? new RealColumn.Writable(span) : new RealColumn(span);
      default ->
          throw new IllegalArgumentException(
              span.field() + " varies in length, so it has no column. Read and write it by row.");
    };
  }

  /** The number of rows. */
  public final int size() {
    return span.size();
  }

  /**
   * Lends exactly these rows, little-endian and packed, for a game's own vector loops. The segment
   * is read-only unless the column is writable, and 64-byte aligned unless a cold term or a bulk
   * spawn cut the chunk. A NaN that is written through it is refused as the chunk ends.
   *
   * <p>A segment cannot be revoked. Using it after its chunk cannot crash the JVM, but reads or
   * damages unrelated state, or throws if its memory was freed.
   */
  public final MemorySegment segment() {
    return span.lend();
  }
}
