package dev.gatun.frame.asset;

import dev.gatun.ecs.engine.Ranges;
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
    Ranges.require("A texture's width in pixels", width, 1, MAX_SIDE);
    Ranges.require("A texture's height in pixels", height, 1, MAX_SIDE);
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
