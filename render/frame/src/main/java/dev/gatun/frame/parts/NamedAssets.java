package dev.gatun.frame.parts;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Meshes and materials by name. Any thread may add them at any time, so a loader need not block
 * frames.
 */
public final class NamedAssets {
  private final Map<String, Material> materials =
      new ConcurrentHashMap<>(Map.of(Drawing.WHITE, Material.of(0xffffff)));
  private final Map<String, Mesh> meshes = new ConcurrentHashMap<>(Shapes.all());
  private final AtomicLong revision = new AtomicLong();

  /** Adds or replaces a material. */
  public void put(String name, Material material) {
    materials.put(name, material);
    revision.incrementAndGet();
  }

  /** Adds or replaces a mesh. */
  public void put(String name, Mesh mesh) {
    if (meshes.put(name, mesh) != null) {
      revision.incrementAndGet();
    }
  }

  /** The material of that name, or null. */
  public @Nullable Material material(String name) {
    return materials.get(name);
  }

  /** The mesh of that name, or null. */
  public @Nullable Mesh mesh(String name) {
    return meshes.get(name);
  }

  /** The names of all materials, sorted. */
  public List<String> materialNames() {
    return materials.keySet().stream().sorted().toList();
  }

  /** The names of all meshes, sorted. */
  public List<String> meshNames() {
    return meshes.keySet().stream().sorted().toList();
  }

  /** Rises whenever a material is added or an asset is replaced. */
  public long revision() {
    return revision.get();
  }
}
