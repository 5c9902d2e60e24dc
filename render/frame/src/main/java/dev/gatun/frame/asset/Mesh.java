package dev.gatun.frame.asset;

import com.carrotsearch.hppc.FloatArrayList;
import com.carrotsearch.hppc.IntArrayList;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Immutable triangles, counter-clockwise as seen from outside. As in glTF, Y is up and the front
 * faces +Z. A vertex is nine floats: position, normal, and a linear colour that tints the material.
 * A renderer that draws no textures needs only the {@link #vertices} and the {@link #indices}.
 */
public final class Mesh {
  /** The floats in one vertex. */
  public static final int VERTEX_FLOATS = 9;

  /** The most vertices in one mesh. It may have four times as many triangles. */
  public static final int MAX_VERTICES = 1 << 22;

  /**
   * A run of the {@link #indices} that is drawn in one way. Immutable.
   *
   * @param firstIndex where it starts
   * @param indexCount three for each triangle
   * @param surface how it is drawn
   */
  public record Part(int firstIndex, int indexCount, Surface surface) {}

  private final float[] vertices;
  private final float[] texCoords;
  private final int[] indices;
  private final List<Part> parts;
  private final List<String> missingImages;

  private Mesh(Builder from) {
    vertices = from.vertices.toArray();
    texCoords = from.texCoords.toArray();
    indices = new int[3 * from.triangleCount];
    IntBuffer joined = IntBuffer.wrap(indices);
    List<Part> runs = new ArrayList<>();
    from.indices.forEach(
        (surface, run) -> {
          if (!run.isEmpty()) {
            runs.add(new Part(joined.position(), run.size(), surface));
            joined.put(run.buffer, 0, run.size());
          }
        });
    parts = List.copyOf(runs);
    missingImages = List.copyOf(from.missingImages);
  }

  /** Begins a mesh. */
  public static Builder builder() {
    return new Builder();
  }

  /** The vertices, read-only. */
  public FloatBuffer vertices() {
    return FloatBuffer.wrap(vertices).asReadOnlyBuffer();
  }

  /** Three vertex numbers for each triangle, read-only. */
  public IntBuffer indices() {
    return IntBuffer.wrap(indices).asReadOnlyBuffer();
  }

  /** For each vertex u and v, from a texture's top left corner, read-only. */
  public FloatBuffer texCoords() {
    return FloatBuffer.wrap(texCoords).asReadOnlyBuffer();
  }

  /** One part for each surface. Together they hold all the indices. */
  public List<Part> parts() {
    return parts;
  }

  /** The images that its file names but that could not be had. It is drawn without them. */
  public List<String> missingImages() {
    return missingImages;
  }

  /** Gathers vertices and triangles. */
  public static final class Builder {
    private final Vector3f colour = new Vector3f(1);
    private final FloatArrayList vertices = new FloatArrayList();
    private final FloatArrayList texCoords = new FloatArrayList();
    private final Map<Surface, IntArrayList> indices = new LinkedHashMap<>();
    private final Set<String> missingImages = new LinkedHashSet<>();
    private IntArrayList surfaceIndices = new IntArrayList();
    private float u;
    private float v;
    private int vertexCount;
    private int triangleCount;

    private Builder() {
      indices.put(Surface.PLAIN, surfaceIndices);
    }

    /** Sets the surface of the triangles that follow. It starts as {@link Surface#PLAIN}. */
    public Builder surface(Surface surface) {
      Objects.requireNonNull(surface, "surface");
      surfaceIndices = indices.computeIfAbsent(surface, _ -> new IntArrayList());
      return this;
    }

    /** Sets the place in the texture of the vertices that follow: 0, 0 is its top left corner. */
    public Builder texCoord(double u, double v) {
      if (!Float.isFinite((float) u) || !Float.isFinite((float) v)) {
        throw new IllegalArgumentException(
            "Texture coordinates must be finite, not " + u + " and " + v + ".");
      }
      this.u = (float) u;
      this.v = (float) v;
      return this;
    }

    /** For a loader: notes an image that it could not have, which frames report as missing. */
    public Builder missingImage(String name) {
      missingImages.add(name);
      return this;
    }

    /** Sets the linear colour of the vertices that follow. It starts as white. */
    public Builder colour(Vector3fc linear) {
      colour.set(linear);
      return this;
    }

    /** Adds a vertex, and returns its number. */
    public int vertex(Vector3fc position, Vector3fc normal) {
      if (vertexCount == MAX_VERTICES) {
        throw tooLarge();
      }
      if (!position.isFinite() || !normal.isFinite()) {
        throw new IllegalArgumentException(
            "Vertex "
                + vertexCount
                + " has a position or a normal that is not finite. Look for a triangle with no area.");
      }
      vertices.add(position.x(), position.y(), position.z());
      vertices.add(normal.x(), normal.y(), normal.z());
      vertices.add(colour.x, colour.y, colour.z);
      texCoords.add(u, v);
      return vertexCount++;
    }

    /** Adds a triangle of vertices that were added before. */
    public Builder triangle(int a, int b, int c) {
      if (Math.min(a, Math.min(b, c)) < 0 || Math.max(a, Math.max(b, c)) >= vertexCount) {
        throw new IllegalArgumentException(
            "A triangle names the vertices "
                + List.of(a, b, c)
                + ", but the mesh has "
                + vertexCount
                + ". Add vertices first.");
      }
      if (triangleCount == 4 * MAX_VERTICES) {
        throw tooLarge();
      }
      surfaceIndices.add(a, b, c);
      triangleCount++;
      return this;
    }

    /** Adds a flat, convex face, from the x, y and z of three or more corners. */
    public Builder face(double... corners) {
      if (corners.length < 9 || corners.length % 3 != 0) {
        throw new IllegalArgumentException(
            "A face needs x, y and z of three or more corners, but got "
                + corners.length
                + " numbers.");
      }
      Vector3f start = corner(corners, 0);
      Vector3f normal =
          corner(corners, 1).sub(start).cross(corner(corners, 2).sub(start)).normalize();
      int first = vertexCount;
      for (int i = 0; i < corners.length / 3; i++) {
        vertex(corner(corners, i), normal);
        if (i >= 2) {
          triangle(first, first + i - 1, first + i);
        }
      }
      return this;
    }

    /**
     * The mesh so far, which must have a triangle.
     *
     * @throws IllegalArgumentException if it has none
     */
    public Mesh build() {
      if (triangleCount == 0) {
        throw new IllegalArgumentException("A mesh needs at least one triangle.");
      }
      return new Mesh(this);
    }

    private static Vector3f corner(double[] corners, int index) {
      return new Vector3f().set(corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]);
    }

    private static IllegalArgumentException tooLarge() {
      return new IllegalArgumentException(
          "A mesh holds at most "
              + MAX_VERTICES
              + " vertices and "
              + 4 * MAX_VERTICES
              + " triangles. Simplify or split it.");
    }
  }
}
