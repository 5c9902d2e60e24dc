package dev.gatun.frame.asset;

import java.nio.ByteBuffer;

/**
 * An image for a {@link Surface}: rows from the top, and for each pixel a byte of sRGB red, green
 * and blue, and one of alpha, which is not premultiplied. Immutable.
 */
public final class Texture {
  /** The most pixels along one side. */
  public static final int MAX_SIDE = 8192;

  private final int width;
  private final int height;
  private final byte[] rgba;

  /** Copies the remaining bytes of {@code rgba}. */
  public Texture(int width, int height, ByteBuffer rgba) {
    if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
      throw new IllegalArgumentException(
          "Each side of a texture must be 1 to %d pixels, not %d by %d."
              .formatted(MAX_SIDE, width, height));
    }
    if (rgba.remaining() != 4 * width * height) {
      throw new IllegalArgumentException(
          "A texture of %d by %d pixels needs four bytes for each, not %d in all."
              .formatted(width, height, rgba.remaining()));
    }
    this.width = width;
    this.height = height;
    this.rgba = new byte[rgba.remaining()];
    rgba.get(rgba.position(), this.rgba);
  }

  /** The width in pixels. */
  public int width() {
    return width;
  }

  /** The height in pixels. */
  public int height() {
    return height;
  }

  /** The pixels, read-only. */
  public ByteBuffer rgba() {
    return ByteBuffer.wrap(rgba).asReadOnlyBuffer();
  }
}
