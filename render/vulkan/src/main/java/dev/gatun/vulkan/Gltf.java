package dev.gatun.vulkan;

import static org.lwjgl.assimp.Assimp.AI_MATKEY_BASE_COLOR;
import static org.lwjgl.assimp.Assimp.aiGetErrorString;
import static org.lwjgl.assimp.Assimp.aiGetMaterialColor;
import static org.lwjgl.assimp.Assimp.aiImportFile;
import static org.lwjgl.assimp.Assimp.aiPrimitiveType_TRIANGLE;
import static org.lwjgl.assimp.Assimp.aiProcess_GenNormals;
import static org.lwjgl.assimp.Assimp.aiProcess_PreTransformVertices;
import static org.lwjgl.assimp.Assimp.aiProcess_SortByPType;
import static org.lwjgl.assimp.Assimp.aiProcess_Triangulate;
import static org.lwjgl.assimp.Assimp.aiProcess_ValidateDataStructure;
import static org.lwjgl.assimp.Assimp.aiReleaseImport;
import static org.lwjgl.assimp.Assimp.aiReturn_SUCCESS;
import static org.lwjgl.assimp.Assimp.aiTextureType_NONE;

import dev.gatun.frame.asset.Mesh;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.joml.Vector3f;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIColor4D;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.system.MemoryStack;

/** Reads glTF 2.0 files, through Assimp. Any thread may call these methods. */
public final class Gltf {
  /** The largest file that is read. */
  public static final long MAX_BYTES = 256L << 20;

  private static final int STEPS =
      aiProcess_ValidateDataStructure
          | aiProcess_Triangulate
          | aiProcess_PreTransformVertices
          | aiProcess_GenNormals
          | aiProcess_SortByPType;

  private Gltf() {}

  /**
   * All triangles of a {@code .gltf} or {@code .glb} file as one mesh, with node transforms
   * applied. Base colours and vertex colours are kept; textures, skins and animations are not. Any
   * thread may call it.
   *
   * @throws IllegalArgumentException if the file is missing, damaged or too large
   */
  public static Mesh read(Path file) {
    Lwjgl.configure();
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (!name.endsWith(".gltf") && !name.endsWith(".glb")) {
      throw unreadable(file, "it is no .gltf or .glb file. Export it as glTF 2.0.");
    }
    if (!Files.isRegularFile(file)) {
      throw unreadable(file.toAbsolutePath(), "there is no such file.");
    }
    if (file.toFile().length() > MAX_BYTES) {
      throw unreadable(
          file, "it is larger than " + (MAX_BYTES >> 20) + " MiB. Simplify or split it.");
    }
    // Assimp keeps its latest error in one place for all threads.
    synchronized (Gltf.class) {
      AIScene scene = aiImportFile(file.toString(), STEPS);
      if (scene == null) {
        throw unreadable(file, aiGetErrorString() + " Export it again as glTF 2.0.");
      }
      try {
        return merge(scene);
      } catch (IllegalArgumentException refused) {
        throw unreadable(file, String.valueOf(refused.getMessage()));
      } finally {
        aiReleaseImport(scene);
      }
    }
  }

  private static Mesh merge(AIScene scene) {
    Mesh.Builder builder = Mesh.builder();
    PointerBuffer meshes = scene.mMeshes();
    for (int i = 0; meshes != null && i < scene.mNumMeshes(); i++) {
      AIMesh part = AIMesh.create(meshes.get(i));
      AIVector3D.Buffer normals = part.mNormals();
      if (normals != null && (part.mPrimitiveTypes() & aiPrimitiveType_TRIANGLE) != 0) {
        add(part, normals, baseColour(scene, part), builder);
      }
    }
    return builder.build();
  }

  private static void add(
      AIMesh part, AIVector3D.Buffer normals, Vector3f base, Mesh.Builder builder) {
    AIColor4D.Buffer colours = part.mColors(0);
    int first = 0;
    for (int i = 0; i < part.mNumVertices(); i++) {
      builder.colour(
          colours == null
              ? base
              : new Vector3f(colours.get(i).r(), colours.get(i).g(), colours.get(i).b()).mul(base));
      Vector3f normal = vector(normals.get(i));
      // A triangle with no area has no normal, and is never seen.
      first =
          builder.vertex(
                  vector(part.mVertices().get(i)), normal.isFinite() ? normal : normal.set(0, 1, 0))
              - i;
    }
    for (AIFace face : part.mFaces()) {
      IntBuffer corners = face.mIndices();
      builder.triangle(first + corners.get(0), first + corners.get(1), first + corners.get(2));
    }
  }

  private static Vector3f baseColour(AIScene scene, AIMesh part) {
    AIMaterial material =
        AIMaterial.create(Objects.requireNonNull(scene.mMaterials()).get(part.mMaterialIndex()));
    try (MemoryStack stack = MemoryStack.stackPush()) {
      AIColor4D colour = AIColor4D.calloc(stack);
      boolean found =
          aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, aiTextureType_NONE, 0, colour)
              == aiReturn_SUCCESS;
      return found ? new Vector3f(colour.r(), colour.g(), colour.b()) : new Vector3f(1);
    }
  }

  private static Vector3f vector(AIVector3D vector) {
    return new Vector3f(vector.x(), vector.y(), vector.z());
  }

  private static IllegalArgumentException unreadable(Path file, String reason) {
    return new IllegalArgumentException("Cannot read the mesh " + file + ": " + reason);
  }
}
