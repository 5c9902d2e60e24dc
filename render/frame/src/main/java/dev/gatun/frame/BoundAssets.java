package dev.gatun.frame;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.parts.NamedAssets;

/**
 * The meshes and materials that frames refer to, by number. A name keeps its number, so a changed
 * material rewrites no instance. It belongs to the thread that composes frames.
 */
public final class BoundAssets {
  /** The most mesh names, and the most material names, that one drawing uses. */
  public static final int MAX_NAMES = 4096;

  private final NamedAssets<Material> materials;
  private final NamedAssets<Mesh> meshes;

  BoundAssets(NamedAssets<Material> materials, NamedAssets<Mesh> meshes) {
    this.materials = materials;
    this.meshes = meshes;
  }

  /** The number of materials. */
  public int materialCount() {
    return materials.used().size();
  }

  /** A material, or {@link Material#MISSING} until the drawing has it. */
  public Material material(int number) {
    return materials.used().get(number);
  }

  /**
   * Rises whenever the materials are looked up again, so a renderer can keep its copy until then.
   */
  public long materialRevision() {
    return materials.revision();
  }

  /** The number of meshes. */
  public int meshCount() {
    return meshes.used().size();
  }

  /** A mesh, or {@link Shapes#MISSING} until the drawing has it. */
  public Mesh mesh(int number) {
    return meshes.used().get(number);
  }
}
