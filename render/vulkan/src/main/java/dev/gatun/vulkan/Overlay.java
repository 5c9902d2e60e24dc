package dev.gatun.vulkan;

import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Flat triangles over a frame, in pixels: what an immediate-mode UI library produces. It is read on
 * the renderer's thread, during the call that draws it.
 *
 * @param vertices native memory; for each vertex the floats x, y, u and v, and then bytes of sRGB
 *     red, green, blue and alpha
 * @param indices native memory; 16-bit vertex numbers, three to a triangle
 * @param draws consecutive runs of the indices
 * @param atlas what u and v refer to
 */
public record Overlay(
    MemorySegment vertices, MemorySegment indices, List<Draw> draws, Atlas atlas) {
  /** The bytes of one vertex. */
  public static final int VERTEX_BYTES = 20;

  /**
   * A run of triangles, and the rectangle that clips it.
   *
   * @param indexCount three for each triangle
   * @param x the left edge
   * @param y the top edge
   * @param width the width
   * @param height the height
   */
  public record Draw(int indexCount, int x, int y, int width, int height) {}

  /**
   * One byte of coverage for each pixel, which blends with its neighbours only along the edge
   * between them, when it is magnified. It is uploaded when another instance is passed.
   *
   * @param width the width
   * @param height the height
   * @param coverage the rows from the top
   */
  public record Atlas(int width, int height, MemorySegment coverage) {
    /** Checks the size. */
    public Atlas {
      if (width < 1 || height < 1 || coverage.byteSize() != (long) width * height) {
        throw new IllegalArgumentException(
            "An atlas of "
                + width
                + " by "
                + height
                + " pixels needs one byte for each, not "
                + coverage.byteSize()
                + " in all.");
      }
    }
  }

  /** Checks that the draws stay within the indices. */
  public Overlay {
    draws = List.copyOf(draws);
    long drawn = draws.stream().mapToLong(draw -> Integer.toUnsignedLong(draw.indexCount)).sum();
    if (drawn * Short.BYTES > indices.byteSize()) {
      throw new IllegalArgumentException(
          "An overlay draws "
              + drawn
              + " indices, but has "
              + indices.byteSize() / Short.BYTES
              + ".");
    }
  }
}
