package dev.gatun.ecs.asset;

import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Assets;
import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Prefab;
import dev.gatun.memory.kernel.SplitMix;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** All assets and prefabs of one world. */
public final class AssetLibrary implements Assets {
  /** The assets of one type, in the order of their ids. */
  private static final class Shelf {
    final List<FrozenAsset> assets;
    final int[] ids;
    final List<String> names;

    Shelf(List<FrozenAsset> all) {
      assets =
          all.stream().sorted(Comparator.comparingInt(each -> each.type.id(each.name))).toList();
      ids = assets.stream().mapToInt(each -> each.type.id(each.name)).toArray();
      names = assets.stream().map(each -> each.name).sorted().toList();
    }
  }

  private static final Shelf EMPTY = new Shelf(List.of());

  private final Map<Class<?>, Shelf> shelves = new HashMap<>();
  private final Map<String, Prefab> prefabsByName = new HashMap<>();
  private final List<Prefab> prefabs;
  private final SortedMap<String, Long> digests = new TreeMap<>();
  private final long digest;

  public AssetLibrary(List<FrozenAsset> assets, List<Prefab> prefabs) {
    assets.forEach(asset -> note(asset.type + "/" + asset.name, asset.digest));
    assets.stream()
        .collect(Collectors.groupingBy(asset -> asset.type.recordClass()))
        .forEach((record, all) -> shelves.put(record, requireDistinctIds(new Shelf(all))));
    this.prefabs = prefabs.stream().distinct().sorted(Comparator.comparing(Prefab::name)).toList();
    for (Prefab prefab : this.prefabs) {
      note("Prefab/" + prefab.name(), ((PrefabValues) prefab).digest());
      prefabsByName.put(prefab.name(), prefab);
    }
    long all = 0;
    for (Map.Entry<String, Long> each : digests.entrySet()) {
      all = SplitMix.key(SplitMix.key(all, each.getKey()), each.getValue());
    }
    digest = all;
  }

  private void note(String name, long digest) {
    if (digests.put(name, digest) != null) {
      throw new IllegalArgumentException(name + " is given twice. Give each its own name.");
    }
  }

  private static Shelf requireDistinctIds(Shelf shelf) {
    for (int i = 1; i < shelf.ids.length; i++) {
      if (shelf.ids[i] == shelf.ids[i - 1]) {
        throw new IllegalArgumentException(
            "The assets \""
                + shelf.assets.get(i - 1).name
                + "\" and \""
                + shelf.assets.get(i).name
                + "\" happen to have the same id. Rename the newer one.");
      }
    }
    return shelf;
  }

  @Override
  public <R extends Record> R get(AssetType<R> type, int id) {
    return type.recordClass().cast(find(type, id).value);
  }

  @Override
  public boolean has(AssetType<?> type, int id) {
    return Arrays.binarySearch(shelf(type).ids, id) >= 0;
  }

  @Override
  public String name(AssetType<?> type, int id) {
    return find(type, id).name;
  }

  @Override
  public List<String> names(AssetType<?> type) {
    return shelf(type).names;
  }

  @Override
  public Prefab prefab(String name) {
    Prefab prefab = prefabsByName.get(name);
    if (prefab == null) {
      throw unknown(
          "prefab", "named \"" + name + "\"", prefabs.stream().map(Prefab::name).toList());
    }
    return prefab;
  }

  /** Refuses a prefab that the digest does not cover. */
  public void requireKnown(Blueprint blueprint) {
    if (blueprint instanceof Prefab prefab && !prefab(prefab.name()).equals(prefab)) {
      throw new IllegalArgumentException(
          "This world has another prefab named \""
              + prefab.name()
              + "\". Make each once, or take it from assets().");
    }
  }

  @Override
  public List<Prefab> prefabs() {
    return prefabs;
  }

  @Override
  public long digest() {
    return digest;
  }

  @Override
  public SortedMap<String, Long> digests() {
    return Collections.unmodifiableSortedMap(digests);
  }

  private Shelf shelf(AssetType<?> type) {
    return shelves.getOrDefault(type.recordClass(), EMPTY);
  }

  private FrozenAsset find(AssetType<?> type, int id) {
    Shelf shelf = shelf(type);
    int index = Arrays.binarySearch(shelf.ids, id);
    if (index < 0) {
      throw unknown(type.name(), "with the id " + id, shelf.names);
    }
    return shelf.assets.get(index);
  }

  public static IllegalArgumentException unknown(String kind, String which, List<String> known) {
    return new IllegalArgumentException(
        "This world has no "
            + kind
            + " "
            + which
            + ". It has "
            + known.stream().limit(32).toList()
            + ". Give any other to its rules or its builder.");
  }
}
