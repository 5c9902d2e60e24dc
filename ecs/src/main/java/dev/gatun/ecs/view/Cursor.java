package dev.gatun.ecs.view;

import dev.gatun.ecs.cursor.EntityCursor;
import dev.gatun.ecs.cursor.RecordCursor;
import dev.gatun.ecs.cursor.RowCursor;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;

/**
 * Where a generated view points: at an entity, a row, the singletons, a command or a message. It
 * holds no data, and is valid as long as its view. It belongs to the thread of what it points into.
 *
 * <p>What its source cannot do throws an {@link IllegalStateException}: reading through an outbox,
 * say, or writing to {@code tick.start()}.
 */
public sealed interface Cursor extends Values, Values.Writer
    permits EntityCursor, RowCursor, RecordCursor {
  /** The entity, which through an outbox may be the provisional reference of a spawn. */
  long entity();

  /** A list, to be read. */
  ListView read(ListField field);

  /** A text, to be read. */
  Text read(TextField field);

  /** The cells of a grid, to be read. */
  GridView read(Component<?> grid);

  /** A list, to be changed in place. */
  ListView.Writable write(ListField field);

  /** A text, to be set. */
  Text.Writable write(TextField field);

  /** The cells of a grid, to be written. */
  GridView.Writable write(Component<?> grid);

  /** Appends an item of zeros, also through an outbox or to a prefab, and returns its writer. */
  Values.Writer add(ListField field);

  /** Empties a list, also an entity's through an outbox. */
  void clear(ListField field);
}
