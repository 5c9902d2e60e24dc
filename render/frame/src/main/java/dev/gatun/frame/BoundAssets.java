package dev.gatun.frame;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.parts.DrawingContents;
import dev.gatun.frame.parts.NamedAssets;
import java.util.ArrayList;
import java.util.List;

/**
 * The meshes and materials that frames refer to, by number. A name keeps its number, so a changed
 * material rewrites no instance. Immutable: a frame has a new one after any change.
 */
public final class BoundAssets {
  /** The most mesh names, and the most material names, that one drawing uses. */
  public static final int MAX_NAMES = 4096;

  private final List<Material> materials;
  private final List<String> materialNames;
  private final long materialRevision;
  private final List<Mesh> meshes;
  private final List<String> meshNames;
  private final long meshRevision;
  private final List<String> missing;

  BoundAssets(NamedAssets<Material> namedMaterials, NamedAssets<Mesh> namedMeshes) {
    materials = List.copyOf(namedMaterials.used());
    materialNames = List.copyOf(namedMaterials.usedNames());
    materialRevision = namedMaterials.revision();
    meshes = List.copyOf(namedMeshes.used());
    meshNames = List.copyOf(namedMeshes.usedNames());
    meshRevision = namedMeshes.revision();
    List<String> names = new ArrayList<>();
    namedMeshes.addMissingTo(names);
    namedMaterials.addMissingTo(names);
    meshes.forEach(mesh -> names.addAll(mesh.missingImages()));
    missing = names.stream().distinct().toList();
  }

  /** This, or a new copy if the drawing's assets have changed. */
  BoundAssets renewed(DrawingContents drawing) {
    return drawing.materials.revision() == materialRevision
            && drawing.meshes.revision() == meshRevision
        ? this
        : new BoundAssets(drawing.materials, drawing.meshes);
  }

  /**
   * The names of the meshes and materials that are in use but that the drawing has not named, and
   * of the images that its meshes lack.
   */
  public List<String> missing() {
    return missing;
  }

  /** The name by which the drawing knows a material. */
  public String materialName(int number) {
    return materialNames.get(number);
  }

  /** The name by which the drawing knows a mesh, for a host that has meshes of its own. */
  public String meshName(int number) {
    return meshNames.get(number);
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
    return materialRevision;
  }

  /** The number of meshes. */
  public int meshCount() {
    return meshes.size();
  }

  /** A mesh, or {@link Shapes#MISSING} until the drawing has it. */
  public Mesh mesh(int number) {
    return meshes.get(number);
  }
}
