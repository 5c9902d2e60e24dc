package dev.gatun.ecs.view;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.cursor.ViewCache;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.schema.Field;
import java.util.function.Function;

/**
 * Hands out a component's generated classes of columns. A chunk reuses its columns, so it needs
 * only one object of each class. Immutable.
 *
 * @param <R> the class that reads
 * @param <W> the class that also writes
 */
public final class ColumnsType<R, W> {
  private final Function<ChunkView, R> reader;
  private final Function<Chunk, W> writer;
  private final Field[] fields;

  /** Classes whose constructors take the columns of exactly these fields from a chunk. */
  public ColumnsType(Function<ChunkView, R> reader, Function<Chunk, W> writer, Field... fields) {
    this.reader = reader;
    this.writer = writer;
    this.fields = fields.clone();
  }

  /** The columns of a chunk, to be read. */
  public R read(ChunkView chunk) {
    for (Field field : fields) {
      chunk.column(field); // Binds the reused column to this chunk's rows.
    }
    return cached(reader, chunk);
  }

  /** The columns of a chunk, which all count as changed in every row. */
  public W write(Chunk chunk) {
    for (Field field : fields) {
      chunk.writableColumn(field);
    }
    return cached(writer, chunk);
  }

  private static <C extends ChunkView, V> V cached(Function<C, V> constructor, C chunk) {
    ViewCache cache = ((ViewSource) chunk).cache();
    V view = cache.<V>find(constructor, chunk);
    if (view == null) {
      view = constructor.apply(chunk);
      cache.add(constructor, chunk, view);
    }
    return view;
  }
}
