package dev.gatun.frame;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.parts.NamedAssets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The meshes and materials that frames refer to, by number. A name keeps its number, so a changed
 * material rewrites no instance. It belongs to the thread that composes frames.
 */
public final class BoundAssets {
  /** The most mesh names, and the most material names, that one drawing uses. */
  public static final int MAX_NAMES = 4096;

  private final NamedAssets library;
  private final Map<String, Integer> materialIds = new HashMap<>();
  private final Map<String, Integer> meshIds = new HashMap<>();
  private final List<String> materialNames = new ArrayList<>();
  private final List<String> meshNames = new ArrayList<>();
  private final List<Material> materials = new ArrayList<>();
  private final List<Mesh> meshes = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();
  private long libraryRevision = -1;
  private long revision;

  BoundAssets(NamedAssets library) {
    this.library = library;
  }

  /** The number of materials. */
  public int materialCount() {
    return materials.size();
  }

  /** A material, or {@link Material#MISSING} until the drawing has it. */
  public Material material(int number) {
    return materials.get(number);
  }

  /**
   * Rises whenever the materials are looked up again, so a renderer can keep its copy until then.
   */
  public long materialRevision() {
    return revision;
  }

  /** The number of meshes. */
  public int meshCount() {
    return meshes.size();
  }

  /** A mesh, or {@link Shapes#MISSING} until the drawing has it. */
  public Mesh mesh(int number) {
    return meshes.get(number);
  }

  int materialId(String name) {
    int id = id(name, materialIds, materialNames);
    if (id == materials.size()) {
      materials.add(Objects.requireNonNullElse(library.material(name), Material.MISSING));
      revision++;
    }
    return id;
  }

  int meshId(String name) {
    int id = id(name, meshIds, meshNames);
    if (id == meshes.size()) {
      meshes.add(meshOrStandIn(name));
    }
    return id;
  }

  private Mesh meshOrStandIn(String name) {
    return Objects.requireNonNullElse(library.mesh(name), Shapes.MISSING);
  }

  private static int id(String name, Map<String, Integer> ids, List<String> names) {
    Integer id = ids.get(name);
    if (id != null) {
      return id;
    }
    if (names.size() == MAX_NAMES) {
      throw new IllegalStateException(
          "A drawing uses at most "
              + MAX_NAMES
              + " meshes and as many materials, and \""
              + name
              + "\" is one more. Reuse names.");
    }
    ids.put(name, names.size());
    names.add(name);
    return names.size() - 1;
  }

  @SuppressWarnings("ReferenceEquality")
  void resolve() {
    long current = library.revision();
    boolean moved = current != libraryRevision;
    libraryRevision = current;
    for (int id = 0; moved && id < materials.size(); id++) {
      materials.set(
          id,
          Objects.requireNonNullElse(library.material(materialNames.get(id)), Material.MISSING));
    }
    revision += moved ? 1 : 0;
    for (int id = 0; id < meshes.size(); id++) {
      if (moved || meshes.get(id) == Shapes.MISSING) {
        meshes.set(id, meshOrStandIn(meshNames.get(id)));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  List<String> missing() {
    missing.clear();
    for (int id = 0; id < meshes.size(); id++) {
      if (meshes.get(id) == Shapes.MISSING) {
        missing.add(meshNames.get(id));
      }
    }
    for (int id = 0; id < materials.size(); id++) {
      if (materials.get(id) == Material.MISSING) {
        missing.add(materialNames.get(id));
      }
    }
    return missing;
  }
}
