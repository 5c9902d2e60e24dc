package dev.gatun.jolt;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.gatun.ecs.AssetType;
import java.lang.foreign.MemorySegment;

/**
 * A convex hull or a triangle mesh, to be given to {@link PhysicsBuilder#geometry}. Any thread may
 * read it, if none writes its segments.
 *
 * @param points floats: x, y and z of each point
 * @param corners ints: three numbers of points for each triangle of a mesh, and none for a hull
 */
public record Geometry(MemorySegment points, MemorySegment corners) {
  /** The asset. Its {@code id(name)} goes in {@link Body#GEOMETRY}. */
  public static final AssetType<Geometry> TYPE = AssetType.of(Geometry.class);

  /** The most points, and the most triangles. */
  public static final int MAX_COUNT = 1 << 22;

  private static final int TRIPLE_BYTES = 12;

  /** Refuses numbers that do not come in threes. */
  public Geometry {
    requireTriples(points, "coordinates", "point");
    requireTriples(corners, "corners", "triangle");
  }

  /**
   * The smallest convex shape around these points. One with more than 256 corners is approximated
   * by 256 of them, which for a ball is within 3% of its radius.
   */
  public static Geometry hull(float... xyz) {
    return new Geometry(MemorySegment.ofArray(xyz.clone()), MemorySegment.ofArray(new int[0]));
  }

  /** Triangles, each of which is solid from the side on which its corners run anticlockwise. */
  public static Geometry mesh(float[] xyz, int[] corners) {
    if (corners.length == 0) {
      throw new IllegalArgumentException("The mesh has no corners. Give at least one triangle.");
    }
    return new Geometry(MemorySegment.ofArray(xyz.clone()), MemorySegment.ofArray(corners.clone()));
  }

  int pointCount() {
    return (int) (points.byteSize() / (3 * JAVA_FLOAT_UNALIGNED.byteSize()));
  }

  int cornerCount() {
    return (int) (corners.byteSize() / JAVA_INT_UNALIGNED.byteSize());
  }

  private static void requireTriples(MemorySegment numbers, String what, String each) {
    if (numbers.byteSize() % TRIPLE_BYTES != 0 || numbers.byteSize() / TRIPLE_BYTES > MAX_COUNT) {
      throw new IllegalArgumentException(
          "The geometry has %d %s. Give three for each %s, and at most %d of those."
              .formatted(numbers.byteSize() / Integer.BYTES, what, each, MAX_COUNT));
    }
  }
}
