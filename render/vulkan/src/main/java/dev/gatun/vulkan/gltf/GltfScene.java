package dev.gatun.vulkan.gltf;

import static dev.gatun.vulkan.gltf.GltfFile.at;
import static dev.gatun.vulkan.gltf.GltfFile.numbers;
import static dev.gatun.vulkan.gltf.GltfFile.require;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.impl.v2.Node;
import de.javagl.jgltf.impl.v2.Skin;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.frame.asset.Mesh;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** Walks a file's nodes, and gathers its default scene into one mesh. */
public final class GltfScene {
  private final GltfFile file;
  private final GlTF document;
  private final List<Node> nodes;
  private final Map<Integer, Integer> parents = new HashMap<>();
  private final Map<Integer, Matrix4d> transforms = new HashMap<>();
  private final Map<Integer, List<Matrix4d>> skins = new HashMap<>();
  private final Mesh.Builder builder = Mesh.builder();
  private final GltfMaterials materials;

  private GltfScene(GltfFile file) {
    this.file = file;
    document = file.document;
    nodes = Optionals.of(document.getNodes());
    materials = new GltfMaterials(file, new GltfImages(file, builder::missingImage));
  }

  /** The default scene, or else the first, or else every node. */
  public static Mesh merge(GltfFile file) {
    return new GltfScene(file).merge();
  }

  private Mesh merge() {
    file.countWork(GltfFile.OBJECT_WORK * nodes.size());
    for (int number = 0; number < nodes.size(); number++) {
      for (Integer child : children(number)) {
        require(parents.put(child, number) == null, "node %d has two parents", child);
      }
    }
    List<Integer> all = IntStream.range(0, nodes.size()).boxed().toList();
    List<Integer> roots = all.stream().filter(n -> !parents.containsKey(n)).toList();
    for (int number : withDescendants(roots)) {
      Matrix4d local = local(node(number));
      Matrix4d parent = transforms.get(parents.get(number));
      transforms.put(number, parent == null ? local : parent.mul(local, local));
    }
    List<Integer> shown = all;
    if (!Optionals.of(document.getScenes()).isEmpty()) {
      Integer scene = Optionals.of(document.getScene(), 0);
      shown = withDescendants(Optionals.of(at(document.getScenes(), scene, "scene").getNodes()));
    }
    shown.forEach(this::add);
    return builder.build();
  }

  /** Parents come before their children. It does not recurse, since a chain can be any length. */
  private List<Integer> withDescendants(List<Integer> roots) {
    Set<Integer> seen = new LinkedHashSet<>(roots);
    List<Integer> order = new ArrayList<>(seen);
    for (int i = 0; i < order.size(); i++) {
      children(order.get(i)).stream().filter(seen::add).forEach(order::add);
    }
    return order;
  }

  private Node node(@Nullable Integer number) {
    return at(nodes, number, "node");
  }

  private List<Integer> children(@Nullable Integer number) {
    return Optionals.of(node(number).getChildren());
  }

  private Matrix4d transform(@Nullable Integer number) {
    node(number);
    Matrix4d transform = transforms.get(number);
    if (transform == null) {
      throw GltfFile.damaged("the ancestors of node %d form a circle", number);
    }
    return transform;
  }

  private static Matrix4d local(Node node) {
    if (node.getMatrix() != null) {
      return new Matrix4d().set(numbers(node.getMatrix(), "matrix", new float[16]));
    }
    float[] move = numbers(node.getTranslation(), "translation", 0, 0, 0);
    float[] turn = numbers(node.getRotation(), "rotation", 0, 0, 0, 1);
    float[] scale = numbers(node.getScale(), "scale", 1, 1, 1);
    Quaterniond rotation = new Quaterniond(turn[0], turn[1], turn[2], turn[3]).normalize();
    return new Matrix4d()
        .translation(move[0], move[1], move[2])
        .rotate(rotation.isFinite() ? rotation : rotation.identity())
        .scale(scale[0], scale[1], scale[2]);
  }

  private void add(int number) {
    Node node = node(number);
    Matrix4d transform = transform(number);
    if (node.getMesh() == null) {
      return;
    }
    var mesh = at(document.getMeshes(), node.getMesh(), "mesh");
    List<Float> weights = Optionals.of(node.getWeights(), Optionals.of(mesh.getWeights()));
    List<Matrix4d> joints =
        node.getSkin() == null ? List.of() : skins.computeIfAbsent(node.getSkin(), this::joints);
    file.countWork(GltfFile.OBJECT_WORK * Optionals.of(mesh.getPrimitives()).size());
    for (MeshPrimitive primitive : Optionals.of(mesh.getPrimitives())) {
      GltfMaterials.Look look =
          GltfPrimitive.hasTriangles(primitive) ? materials.look(primitive.getMaterial()) : null;
      if (look != null) {
        new GltfPrimitive(file, primitive, look, weights, transform, joints).addTo(builder);
      }
    }
  }

  /** What each joint does to the vertices that it holds, with the skeleton at rest. */
  private List<Matrix4d> joints(int skinNumber) {
    Skin skin = at(document.getSkins(), skinNumber, "skin");
    AccessorValues inverseBinds =
        skin.getInverseBindMatrices() == null
            ? null
            : new AccessorValues(file, skin.getInverseBindMatrices(), "MAT4");
    file.countWork(GltfFile.OBJECT_WORK * Optionals.of(skin.getJoints()).size());
    List<Matrix4d> joints = new ArrayList<>();
    for (Integer node : Optionals.of(skin.getJoints())) {
      Matrix4d joint = new Matrix4d(transform(node));
      if (inverseBinds != null) {
        double[] cells =
            IntStream.range(0, 16).mapToDouble(i -> inverseBinds.get(joints.size(), i)).toArray();
        joint.mul(new Matrix4d().set(cells));
      }
      joints.add(joint);
    }
    return joints;
  }
}
