package dev.gatun.frame.parts;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Meshes, or materials, by name. Any thread may add them at any time, so a loader need not block
 * frames.
 */
public final class NamedAssets<T> {
  private final Map<String, T> byName;
  private final AtomicLong revision = new AtomicLong();

  public NamedAssets(Map<String, T> first) {
    byName = new ConcurrentHashMap<>(first);
  }

  /** Adds or replaces an asset. */
  public void put(String name, T asset) {
    byName.put(name, asset);
    revision.incrementAndGet();
  }

  public T get(String name, T standIn) {
    return byName.getOrDefault(name, standIn);
  }

  /** All names, sorted. */
  public List<String> names() {
    return byName.keySet().stream().sorted().toList();
  }

  /** Rises with each {@link #put}. */
  public long revision() {
    return revision.get();
  }
}
