package dev.gatun.rollback.event;

import dev.gatun.ecs.Entity;
import dev.gatun.rollback.reconcile.LongMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A bridge's objects, by origin and in a dense list. The links are pooled. */
final class BridgeObjects<T> {
  /** Ties one origin to the host's object. */
  static final class Link<T> {
    long origin;

    /** The entity's handle, or {@link Entity#NONE} while the object lingers. */
    long entity;

    /** The latest update that found the entity, and the latest that saw it destroyed. */
    long foundIn;

    long destroyedIn;

    private @Nullable T object;
    private int index;

    T object() {
      return Objects.requireNonNull(object);
    }
  }

  private final LongMap<Link<T>> byOrigin = new LongMap<>();

  /** Those in use, and then the spare ones. */
  private final List<Link<T>> links = new ArrayList<>();

  private int size;

  int size() {
    return size;
  }

  Link<T> at(int index) {
    return links.get(index);
  }

  @Nullable Link<T> of(long origin) {
    return byOrigin.get(origin);
  }

  Link<T> add(long origin, T object) {
    if (size == links.size()) {
      while (links.size() < Math.max(256, 2 * size)) {
        links.add(new Link<>());
      }
    }
    Link<T> link = links.get(size);
    link.index = size++;
    link.origin = origin;
    link.object = object;
    link.destroyedIn = 0;
    byOrigin.put(origin, link);
    return link;
  }

  /** Returns the link's object. The last link takes its place. */
  T remove(Link<T> link) {
    T object = link.object();
    link.object = null;
    byOrigin.put(link.origin, null);
    links.get(--size).index = link.index;
    Collections.swap(links, link.index, size);
    return object;
  }
}
