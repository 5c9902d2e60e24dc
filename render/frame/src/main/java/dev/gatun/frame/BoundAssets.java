package dev.gatun.frame;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.parts.NamedAssets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The meshes and materials that frames refer to, by number. A name keeps its number, so a changed
 * material rewrites no instance. It belongs to the thread that composes frames.
 */
public final class BoundAssets {
  /** The most mesh names, and the most material names, that one drawing uses. */
  public static final int MAX_NAMES = 4096;

  /** The assets of one kind that frames use, numbered in the order of their first use. */
  @SuppressWarnings("ReferenceEquality")
  private static final class Table<T> {
    final List<T> assets = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final NamedAssets<T> library;
    private final T standIn;
    private long libraryRevision;

    Table(NamedAssets<T> library, T standIn) {
      this.library = library;
      this.standIn = standIn;
    }

    int number(String name) {
      Integer number = numbers.get(name);
      if (number != null) {
        return number;
      }
      if (names.size() == MAX_NAMES) {
        throw new IllegalStateException(
            "A drawing uses at most "
                + MAX_NAMES
                + " meshes and as many materials, and \""
                + name
                + "\" is one more. Reuse names.");
      }
      numbers.put(name, names.size());
      names.add(name);
      assets.add(library.get(name, standIn));
      return names.size() - 1;
    }

    /** Looks all names up again, if the library has changed since the last call. */
    void resolve() {
      long current = library.revision();
      for (int i = 0; current != libraryRevision && i < names.size(); i++) {
        assets.set(i, library.get(names.get(i), standIn));
      }
      libraryRevision = current;
    }

    void addMissingTo(List<String> missing) {
      for (int i = 0; i < names.size(); i++) {
        if (assets.get(i) == standIn) {
          missing.add(names.get(i));
        }
      }
    }
  }

  private final Table<Material> materials;
  private final Table<Mesh> meshes;
  private final List<String> missing = new ArrayList<>();

  BoundAssets(NamedAssets<Material> namedMaterials, NamedAssets<Mesh> namedMeshes) {
    materials = new Table<>(namedMaterials, Material.MISSING);
    meshes = new Table<>(namedMeshes, Shapes.MISSING);
  }

  /** The number of materials. */
  public int materialCount() {
    return materials.assets.size();
  }

  /** A material, or {@link Material#MISSING} until the drawing has it. */
  public Material material(int number) {
    return materials.assets.get(number);
  }

  /**
   * Rises whenever the materials are looked up again, so a renderer can keep its copy until then.
   */
  public long materialRevision() {
    return materials.libraryRevision + materialCount();
  }

  /** The number of meshes. */
  public int meshCount() {
    return meshes.assets.size();
  }

  /** A mesh, or {@link Shapes#MISSING} until the drawing has it. */
  public Mesh mesh(int number) {
    return meshes.assets.get(number);
  }

  int materialId(String name) {
    return materials.number(name);
  }

  int meshId(String name) {
    return meshes.number(name);
  }

  void resolve() {
    materials.resolve();
    meshes.resolve();
  }

  List<String> missing() {
    missing.clear();
    meshes.addMissingTo(missing);
    materials.addMissingTo(missing);
    return missing;
  }
}
