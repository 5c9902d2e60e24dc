package dev.gatun.ecs.cursor;

import dev.gatun.ecs.Changes;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.ecs.view.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * Points at one row. Chunks, searches and changes are reused, so it checks on each access that the
 * row is still the same entity.
 */
public final class RowCursor extends Pointer implements Cursor {
  private @Nullable Rows rows;

  /** The same as {@link #rows}, if that is a chunk. */
  private @Nullable ViewSource chunk;

  private int row;

  /** A chunk's visit, or else the row's entity. */
  private long stamp;

  @SuppressWarnings("ReferenceEquality")
  public RowCursor point(Rows rows, int row) {
    if (this.rows != rows) {
      this.rows = rows;
      chunk = rows instanceof Chunk ? (ViewSource) rows : null;
    }
    this.row = row;
    stamp = chunk != null ? chunk.visit() : entityOf(rows);
    return this;
  }

  private long entityOf(Rows rows) {
    return switch (rows) {
      case ChunkView chunk -> chunk.entity(row);
      case Neighbours found -> found.entity(row);
      case Changes.Removed removed -> removed.entity(row);
      case Inbox messages -> messages.target(row);
      default -> Entity.NONE;
    };
  }

  private Rows rows() {
    Rows rows = readable(this.rows);
    if (chunk != null ? chunk.visit() != stamp : row >= rows.size() || entityOf(rows) != stamp) {
      throw refuse(
          "was kept past its chunk or search, whose row is now another entity. Keep the entity's handle instead");
    }
    return rows;
  }

  private Chunk chunk() {
    return writable(rows() instanceof Chunk writable ? writable : null);
  }

  @Override
  public long entity() {
    return entityOf(rows());
  }

  @Override
  public long bits(Field field) {
    return rows().bits(row, field);
  }

  @Override
  public void setBits(Field field, long bits) {
    chunk().setBits(row, field, bits);
  }

  @Override
  public ListView read(ListField field) {
    return switch (rows()) {
      case ChunkView chunk -> chunk.read(row, field);
      case Changes.Removed removed -> removed.read(row, field);
      default -> throw notCarried(field);
    };
  }

  @Override
  public Text read(TextField field) {
    return switch (rows()) {
      case ChunkView chunk -> chunk.read(row, field);
      case Changes.Removed removed -> removed.read(row, field);
      default -> throw notCarried(field);
    };
  }

  @Override
  public ListView.Writable write(ListField field) {
    return chunk().write(row, field);
  }

  @Override
  public Text.Writable write(TextField field) {
    return chunk().write(row, field);
  }

  @Override
  public Values.Writer add(ListField field) {
    return write(field).add();
  }

  @Override
  public void clear(ListField field) {
    write(field).clear();
  }

  private IllegalStateException notCarried(Field field) {
    return refuse(
        "is of a search, which cannot carry " + field + ". Make one of tick.start() for that");
  }
}
