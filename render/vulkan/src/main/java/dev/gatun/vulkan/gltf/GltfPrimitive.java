package dev.gatun.vulkan.gltf;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.frame.asset.Mesh;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** The triangles of one primitive at one node: morphed, then skinned or else transformed. */
final class GltfPrimitive {
  private record Term(AccessorValues values, double weight) {}

  /** Four of the joints that hold each vertex. */
  private record Influences(AccessorValues joints, AccessorValues weights) {}

  private final GltfFile file;
  private final MeshPrimitive primitive;
  private final Map<String, Integer> attributes;
  private final GltfMaterials.Look look;
  private final Matrix4d transform;
  private final List<Matrix4d> joints;
  private final List<Influences> influences = new ArrayList<>();

  // An attribute is a sum: its own values, and those of each morph target times its weight.
  private final List<Term> positions;
  private final List<Term> normals;
  private final List<Term> colours;
  private final List<Term> texCoords;

  /** Points and lines are left out, and so is a primitive with no positions. */
  static boolean hasTriangles(MeshPrimitive primitive) {
    int mode = mode(primitive);
    GltfFile.require(
        mode >= 0 && mode <= GltfConstants.GL_TRIANGLE_FAN, "there is no primitive mode %d", mode);
    return mode >= GltfConstants.GL_TRIANGLES
        && Optionals.of(primitive.getAttributes()).containsKey("POSITION");
  }

  private static int mode(MeshPrimitive primitive) {
    return Optionals.of(primitive.getMode(), GltfConstants.GL_TRIANGLES);
  }

  GltfPrimitive(
      GltfFile file,
      MeshPrimitive primitive,
      GltfMaterials.Look look,
      List<Float> morphWeights,
      Matrix4d transform,
      List<Matrix4d> joints) {
    this.file = file;
    this.primitive = primitive;
    this.look = look;
    this.transform = transform;
    this.joints = joints;
    attributes = primitive.getAttributes();
    positions = attribute("POSITION", morphWeights, "VEC3");
    normals = attribute("NORMAL", morphWeights, "VEC3");
    colours = attribute("COLOR_0", morphWeights, "VEC3", "VEC4");
    texCoords =
        look.surface().texture() == null
            ? List.of()
            : attribute("TEXCOORD_" + look.texCoords(), morphWeights, "VEC2");
    for (int set = 0; !joints.isEmpty() && attributes.containsKey("JOINTS_" + set); set++) {
      influences.add(
          new Influences(
              new AccessorValues(file, attributes.get("JOINTS_" + set), "VEC4"),
              new AccessorValues(file, attributes.get("WEIGHTS_" + set), "VEC4")));
    }
  }

  private List<Term> attribute(String name, List<Float> morphWeights, String... types) {
    if (!attributes.containsKey(name)) {
      return List.of();
    }
    List<Term> terms = new ArrayList<>();
    terms.add(new Term(new AccessorValues(file, attributes.get(name), types), 1));
    List<Map<String, Integer>> targets = Optionals.of(primitive.getTargets());
    for (int i = 0; i < Math.min(targets.size(), morphWeights.size()); i++) {
      if (morphWeights.get(i) != 0 && targets.get(i).containsKey(name)) {
        AccessorValues moves = new AccessorValues(file, targets.get(i).get(name), types);
        terms.add(new Term(moves, morphWeights.get(i)));
      }
    }
    return terms;
  }

  void addTo(Mesh.Builder builder) {
    AccessorValues indices =
        primitive.getIndices() == null
            ? null
            : new AccessorValues(file, primitive.getIndices(), "SCALAR");
    int count = indices == null ? positions.getFirst().values.count : indices.count;
    int accessors =
        positions.size()
            + normals.size()
            + colours.size()
            + texCoords.size()
            + 2 * influences.size();
    file.countWork((long) count * accessors + Optionals.of(primitive.getTargets()).size());
    int mode = mode(primitive);
    // Primitives often share their accessors, so only the vertices in use are added.
    Map<Integer, Integer> added = new HashMap<>();
    builder.surface(look.surface());
    for (int i = 0; i < (mode == GltfConstants.GL_TRIANGLES ? count / 3 : count - 2); i++) {
      int[] corners =
          switch (mode) {
            case GltfConstants.GL_TRIANGLE_STRIP -> new int[] {i, i + 1 + i % 2, i + 2 - i % 2};
            case GltfConstants.GL_TRIANGLE_FAN -> new int[] {i + 1, i + 2, 0};
            default -> new int[] {3 * i, 3 * i + 1, 3 * i + 2};
          };
      for (int k = 0; indices != null && k < 3; k++) {
        corners[k] = (int) indices.get(corners[k], 0);
      }
      if (placement(corners[0]).determinant3x3() < 0) {
        // A mirror image winds the other way round.
        corners = new int[] {corners[0], corners[2], corners[1]};
      }
      Vector3d flat = normals.isEmpty() ? faceNormal(corners) : null;
      for (int k = 0; k < 3; k++) {
        corners[k] =
            flat == null
                ? added.computeIfAbsent(corners[k], vertex -> add(vertex, normal(vertex), builder))
                : add(corners[k], flat, builder);
      }
      builder.triangle(corners[0], corners[1], corners[2]);
    }
  }

  private int add(int vertex, Vector3d normal, Mesh.Builder builder) {
    Vector3f colour = colours.isEmpty() ? new Vector3f(1) : new Vector3f(vector(colours, vertex));
    Vector2d texCoord =
        look.texTransform()
            .transformPosition(new Vector2d(sum(texCoords, vertex, 0), sum(texCoords, vertex, 1)));
    Vector3f unit = new Vector3f(normal.normalize(new Vector3d()));
    return builder
        .colour(colour.mul(look.colour()))
        .texCoord(texCoord.x, texCoord.y)
        // A triangle with no area has no normal, and is never seen.
        .vertex(new Vector3f(position(vertex)), unit.isFinite() ? unit : unit.set(0, 1, 0));
  }

  private Vector3d position(int vertex) {
    return placement(vertex).transformPosition(vector(positions, vertex));
  }

  /** The cofactors turn a normal as the inverse transpose does, and exist for a flat scale too. */
  private Vector3d normal(int vertex) {
    Matrix3d linear = new Matrix3d(placement(vertex));
    double sign = linear.determinant() < 0 ? -1 : 1;
    return linear.cofactor().transform(vector(normals, vertex)).mul(sign);
  }

  private Vector3d faceNormal(int[] corners) {
    Vector3d first = position(corners[0]);
    return position(corners[1]).sub(first).cross(position(corners[2]).sub(first));
  }

  /** A skinned vertex follows its joints alone, and not the node that has the mesh. */
  private Matrix4d placement(int vertex) {
    Matrix4d blend = null;
    double total = 0;
    for (Influences four : influences) {
      for (int k = 0; k < 4; k++) {
        double weight = four.weights.get(vertex, k);
        if (weight > 0) {
          Matrix4d joint = GltfFile.at(joints, (int) four.joints.get(vertex, k), "joint");
          // A running mean, since quantised weights do not quite add up to 1.
          total += weight;
          blend = blend == null ? new Matrix4d(joint) : blend.lerp(joint, weight / total);
        }
      }
    }
    return blend == null ? transform : blend;
  }

  private static Vector3d vector(List<Term> terms, int vertex) {
    return new Vector3d(sum(terms, vertex, 0), sum(terms, vertex, 1), sum(terms, vertex, 2));
  }

  private static double sum(List<Term> terms, int vertex, int component) {
    double sum = 0;
    for (Term term : terms) {
      sum += term.weight * term.values.get(vertex, component);
    }
    return sum;
  }
}
