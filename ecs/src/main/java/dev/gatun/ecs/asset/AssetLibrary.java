package dev.gatun.ecs.asset;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Assets;
import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Prefab;
import dev.gatun.memory.kernel.SplitMix;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All assets and prefabs of one world. */
public final class AssetLibrary implements Assets {
  /** The assets of one type, by id, and their names in order. */
  private record OfType(IntObjectHashMap<FrozenAsset> byId, List<String> names) {}

  private static final OfType EMPTY = index(List.of());

  private final Map<Class<?>, OfType> byType = new HashMap<>();
  private final Map<String, Prefab> prefabsByName = new HashMap<>();
  private final List<Prefab> prefabs;
  private final SortedMap<String, Long> digests = new TreeMap<>();
  private final long digest;

  public AssetLibrary(List<FrozenAsset> assets, List<Prefab> prefabs) {
    assets.forEach(asset -> note(asset.type + "/" + asset.name, asset.digest));
    assets.stream()
        .collect(Collectors.groupingBy(asset -> asset.type.recordClass()))
        .forEach((record, all) -> byType.put(record, index(all)));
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

  private static OfType index(List<FrozenAsset> assets) {
    IntObjectHashMap<FrozenAsset> byId = new IntObjectHashMap<>();
    for (FrozenAsset asset : assets) {
      FrozenAsset other = byId.put(asset.type.id(asset.name), asset);
      if (other != null) {
        throw new IllegalArgumentException(
            "The assets \"%s\" and \"%s\" happen to have the same id. Rename the newer one."
                .formatted(other.name, asset.name));
      }
    }
    return new OfType(byId, assets.stream().map(each -> each.name).sorted().toList());
  }

  @Override
  public <R extends Record> R get(AssetType<R> type, int id) {
    return type.recordClass().cast(find(type, id).value);
  }

  @Override
  public boolean has(AssetType<?> type, int id) {
    return ofType(type).byId.containsKey(id);
  }

  @Override
  public String name(AssetType<?> type, int id) {
    return find(type, id).name;
  }

  /** The name of an asset of any type that has this id, or null. */
  public @Nullable String anyName(int id) {
    return byType.values().stream()
        .filter(type -> type.byId.containsKey(id))
        .map(type -> type.byId.get(id).name)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  @Override
  public List<String> names(AssetType<?> type) {
    return ofType(type).names;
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

  private OfType ofType(AssetType<?> type) {
    return byType.getOrDefault(type.recordClass(), EMPTY);
  }

  private FrozenAsset find(AssetType<?> type, int id) {
    FrozenAsset asset = ofType(type).byId.get(id);
    if (asset == null) {
      throw unknown(type.name(), "with the id " + id, names(type));
    }
    return asset;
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
