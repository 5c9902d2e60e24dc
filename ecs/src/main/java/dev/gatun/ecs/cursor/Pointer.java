package dev.gatun.ecs.cursor;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.GridView;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What all cursors have: their view, and the call in which they are valid.
 *
 * <p>Each subclass implements {@code Cursor} by itself. The JIT then profiles which of them each
 * generated accessor meets, and inlines only that one.
 */
public abstract class Pointer {
  @Nullable Object view;

  /** Null unless this is reused. */
  @Nullable ViewPool pool;

  long call;

  Pointer() {}

  final Object view() {
    return Objects.requireNonNull(view);
  }

  final void requireValid() {
    if (pool != null && pool.call != call) {
      throw refuse(
          "was kept past the call, edit, frame or tick for which it was made. Keep the entity's handle instead");
    }
  }

  final <T> T readable(@Nullable T reader) {
    requireValid();
    if (reader == null) {
      throw refuse(
          "only writes, as an outbox, a prefab or an input does, so it cannot read or edit in place."
              + " Make a view of the world, the chunk or the tick's command for that");
    }
    return reader;
  }

  final <T> T writable(@Nullable T writer) {
    requireValid();
    if (writer == null) {
      throw refuse(
          "only reads. Write an entity through its chunk's row, a LiveWorld or an outbox, a singleton"
              + " through a LiveWorld, an outbox or a reduction, and a command through an input");
    }
    return writer;
  }

  final IllegalStateException refuse(String reason) {
    return new IllegalStateException(
        "This view of " + view().getClass().getSimpleName() + " " + reason + ".");
  }

  public GridView read(Component<?> grid) {
    throw refuse("is not of a world, so it has no grid " + grid);
  }

  public GridView.Writable write(Component<?> grid) {
    throw refuse("only reads, so it cannot write the grid " + grid + ". Make it of a LiveWorld");
  }
}
