package dev.gatun.rollback.event;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.gatun.ecs.Entity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A bridge's objects, by network id and in a dense list. The links are pooled. */
final class BridgeObjects<T> {
  /** Ties one network id to the host's object. */
  static final class Link<T> {
    long networkId;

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

  private final LongObjectHashMap<Link<T>> byNetworkId = new LongObjectHashMap<>(128);

  /** Those in use, and then the spare ones. */
  private final List<Link<T>> links = new ArrayList<>();

  private int size;

  int size() {
    return size;
  }

  Link<T> at(int index) {
    return links.get(index);
  }

  @Nullable Link<T> of(long networkId) {
    return byNetworkId.get(networkId);
  }

  Link<T> add(long networkId, T object) {
    if (size == links.size()) {
      while (links.size() < Math.max(256, 2 * size)) {
        links.add(new Link<>());
      }
    }
    Link<T> link = links.get(size);
    link.index = size++;
    link.networkId = networkId;
    link.object = object;
    link.destroyedIn = 0;
    byNetworkId.put(networkId, link);
    return link;
  }

  /** Returns the link's object. The last link takes its place. */
  T remove(Link<T> link) {
    T object = link.object();
    link.object = null;
    byNetworkId.remove(link.networkId);
    links.get(--size).index = link.index;
    Collections.swap(links, link.index, size);
    return object;
  }
}
