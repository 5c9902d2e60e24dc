package dev.gatun.frame.asset;

import dev.gatun.ecs.engine.Ranges;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How some triangles of a mesh are drawn, whichever {@link Material} tints them. Immutable. Begin
 * with {@link #PLAIN}, since a later release may add components.
 *
 * @param texture multiplies the colour
 * @param sampling how the texture is read
 * @param alphaCutoff the surface has a hole wherever the texture's alpha is below this; 0 for none
 * @param doubleSided whether the back of each triangle is drawn too
 * @param unlit whether it shows its own colour, whatever the light
 */
public record Surface(
    @Nullable Texture texture,
    Sampling sampling,
    double alphaCutoff,
    boolean doubleSided,
    boolean unlit) {
  /** Lit, with no texture, and seen only from the front. */
  public static final Surface PLAIN = new Surface(null, Sampling.DEFAULT, 0, false, false);

  /** What a texture shows beyond its coordinates 0 to 1. Immutable. */
  public enum Wrap {
    /** The image again. */
    REPEAT,
    /** The image again, with every second copy mirrored. */
    MIRROR,
    /** Its nearest edge. */
    CLAMP
  }

  /**
   * How a texture is read. Immutable.
   *
   * @param across the wrap along u
   * @param down the wrap along v
   * @param smooth whether neighbouring pixels blend; pixel art wants false
   * @param mipmaps whether smaller copies are used from afar, so that it does not shimmer
   */
  public record Sampling(Wrap across, Wrap down, boolean smooth, boolean mipmaps) {
    /** Repeats, and is smooth from near and far. */
    public static final Sampling DEFAULT = new Sampling(Wrap.REPEAT, Wrap.REPEAT, true, true);

    /** Checks that both wraps are given. */
    public Sampling {
      Objects.requireNonNull(across, "across");
      Objects.requireNonNull(down, "down");
    }
  }

  /** Checks the range. */
  public Surface {
    Objects.requireNonNull(sampling, "sampling");
    Ranges.require("A surface's alphaCutoff", alphaCutoff, 0, 1);
  }

  /** This surface with a texture. */
  public Surface textured(Texture texture, Sampling sampling) {
    return new Surface(texture, sampling, alphaCutoff, doubleSided, unlit);
  }

  /** This surface with another {@link #alphaCutoff}, from 0 to 1. */
  public Surface cutOut(double alphaCutoff) {
    return new Surface(texture, sampling, alphaCutoff, doubleSided, unlit);
  }

  /** This surface, seen from both sides or only from the front. */
  public Surface doubleSided(boolean doubleSided) {
    return new Surface(texture, sampling, alphaCutoff, doubleSided, unlit);
  }

  /** This surface, unlit or lit. */
  public Surface unlit(boolean unlit) {
    return new Surface(texture, sampling, alphaCutoff, doubleSided, unlit);
  }
}
