package dev.gatun.ecs.cursor;

import org.jspecify.annotations.Nullable;

/**
 * Views that never point elsewhere, one for each class and source. Threads may race on it, as those
 * that read one command do: entries are immutable, and one that is lost is made again.
 */
public final class ViewCache {
  private record Entry(Object kind, Object source, Object view, @Nullable Entry next) {}

  private @Nullable Entry first;

  @SuppressWarnings({"unchecked", "ReferenceEquality", "TypeParameterUnusedInFormals"})
  public <V> @Nullable V find(Object kind, Object source) {
    for (Entry entry = first; entry != null; entry = entry.next) {
      if (entry.kind == kind && entry.source == source) {
        return (V) entry.view;
      }
    }
    return null;
  }

  public void add(Object kind, Object source, Object view) {
    first = new Entry(kind, source, view, first);
  }
}
