package dev.gatun.frame.asset;

import com.carrotsearch.hppc.FloatArrayList;
import com.carrotsearch.hppc.IntArrayList;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Immutable triangles, counter-clockwise as seen from outside. As in glTF, Y is up and the front
 * faces +Z. A vertex is nine floats: position, normal, and a linear colour that tints the material.
 */
public final class Mesh {
  /** The floats in one vertex. */
  public static final int VERTEX_FLOATS = 9;

  /** The most vertices in one mesh. It may have four times as many triangles. */
  public static final int MAX_VERTICES = 1 << 22;

  private final float[] vertices;
  private final int[] indices;

  private Mesh(float[] vertices, int[] indices) {
    this.vertices = vertices;
    this.indices = indices;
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

  /** Gathers vertices and triangles. */
  public static final class Builder {
    private final Vector3f colour = new Vector3f(1);
    private final FloatArrayList vertices = new FloatArrayList();
    private final IntArrayList indices = new IntArrayList();
    private int vertexCount;

    private Builder() {}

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
      if (indices.size() == 12 * MAX_VERTICES) {
        throw tooLarge();
      }
      indices.add(a, b, c);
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
      if (indices.isEmpty()) {
        throw new IllegalArgumentException("A mesh needs at least one triangle.");
      }
      return new Mesh(vertices.toArray(), indices.toArray());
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
