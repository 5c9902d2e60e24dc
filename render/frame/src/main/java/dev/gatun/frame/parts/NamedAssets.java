package dev.gatun.frame.parts;

import dev.gatun.frame.BoundAssets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Meshes, or materials, by name. Any thread may {@link #put} them at any time, so a loader need not
 * block frames. The thread that composes numbers them, in the order of their first use.
 */
public final class NamedAssets<T> {
  private final Map<String, T> byName;
  private final T standIn;
  private final AtomicLong puts = new AtomicLong();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> usedNames = new ArrayList<>();
  private final List<T> used = new ArrayList<>();
  private long resolvedPuts;

  /** A name stands for {@code standIn} until it is given an asset. */
  public NamedAssets(Map<String, T> first, T standIn) {
    byName = new ConcurrentHashMap<>(first);
    this.standIn = standIn;
  }

  /** Adds or replaces an asset. */
  public void put(String name, T asset) {
    byName.put(name, asset);
    puts.incrementAndGet();
  }

  /** The names that have an asset, sorted. */
  public List<String> names() {
    return byName.keySet().stream().sorted().toList();
  }

  public int number(String name) {
    Integer number = numbers.get(name);
    if (number != null) {
      return number;
    }
    if (used.size() == BoundAssets.MAX_NAMES) {
      throw new IllegalStateException(
          "A drawing uses at most "
              + BoundAssets.MAX_NAMES
              + " meshes and as many materials, and \""
              + name
              + "\" is one more. Reuse names.");
    }
    numbers.put(name, used.size());
    usedNames.add(name);
    used.add(byName.getOrDefault(name, standIn));
    return used.size() - 1;
  }

  /** The assets that have a number, as of the latest {@link #resolve}. */
  public List<T> used() {
    return used;
  }

  /** Their names. */
  public List<String> usedNames() {
    return usedNames;
  }

  /** Rises whenever {@link #used} changes. */
  public long revision() {
    return resolvedPuts + used.size();
  }

  /** Looks the used names up again, if any asset was put since the last call. */
  public void resolve() {
    long current = puts.get();
    for (int i = 0; current != resolvedPuts && i < used.size(); i++) {
      used.set(i, byName.getOrDefault(usedNames.get(i), standIn));
    }
    resolvedPuts = current;
  }

  @SuppressWarnings("ReferenceEquality")
  public void addMissingTo(List<String> missing) {
    for (int i = 0; i < used.size(); i++) {
      if (used.get(i) == standIn) {
        missing.add(usedNames.get(i));
      }
    }
  }
}
