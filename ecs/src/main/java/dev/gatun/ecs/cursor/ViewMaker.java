package dev.gatun.ecs.cursor;

import dev.gatun.ecs.view.Cursor;
import java.util.function.Function;
import java.util.function.Supplier;

/** Makes or reuses one kind of cursor, each within a view of one generated class. Immutable. */
@SuppressWarnings("unchecked") // A pool keeps each maker's cursors apart.
public record ViewMaker<V, C extends Pointer & Cursor>(
    Supplier<C> newCursor, Function<Cursor, V> newView) {
  public C make() {
    return withView(newCursor.get());
  }

  public C withView(C cursor) {
    cursor.view = newView.apply(cursor);
    return cursor;
  }

  /** A cursor that is yet to be pointed into {@code source}. */
  public C take(Object source) {
    return source instanceof ViewSource held ? (C) held.views().take(this) : make();
  }

  public V view(C cursor) {
    return (V) cursor.view();
  }
}
