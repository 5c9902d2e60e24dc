package dev.gatun.frame.asset;

import dev.gatun.ecs.engine.Ranges;
import org.joml.Vector3f;

/**
 * How a surface, a billboard or a light looks. Immutable. Begin with {@link #of}, since a later
 * release may add components.
 *
 * @param colour the sRGB colour, as {@code 0xRRGGBB}
 * @param glow the light that it gives off, as a multiple of its colour; for a billboard or a light,
 *     its strength
 * @param roughness from 0, a sharp highlight, to 1, none
 * @param hollow where a billboard is brightest: from 0, its centre, toward 1, a thin ring at its
 *     edge
 */
public record Material(int colour, double glow, double roughness, double hollow) {
  /** What a name stands for until the drawing has it: a magenta that nobody can miss. */
  public static final Material MISSING = of(0xff00ff).glowing(1);

  /** Checks the ranges. */
  public Material {
    if (colour >>> 24 != 0) {
      throw new IllegalArgumentException(
          "A colour is 0xRRGGBB, with no alpha, not 0x" + Integer.toHexString(colour) + ".");
    }
    Ranges.require("A material's glow", glow, 0, 10_000);
    Ranges.require("A material's roughness", roughness, 0, 1);
    Ranges.require("A material's hollow", hollow, 0, 0.99);
  }

  /** A fairly rough surface of this sRGB colour, as {@code 0xRRGGBB}, which gives off no light. */
  public static Material of(int colour) {
    return new Material(colour, 0, 0.7, 0);
  }

  /** This material with another {@link #glow}, from 0 to 10,000. */
  public Material glowing(double glow) {
    return new Material(colour, glow, roughness, hollow);
  }

  /** This material with another {@link #roughness}, from 0 to 1. */
  public Material rough(double roughness) {
    return new Material(colour, glow, roughness, hollow);
  }

  /** This material as a billboard's ring, with a {@link #hollow} from 0 to 0.99. */
  public Material ring(double hollow) {
    return new Material(colour, glow, roughness, hollow);
  }

  /** Converts an sRGB colour to linear red, green and blue, and returns {@code into}. */
  public static Vector3f linear(int colour, Vector3f into) {
    return into.set(linear(colour >> 16), linear(colour >> 8), linear(colour));
  }

  private static float linear(int channel) {
    double value = (channel & 0xff) / 255.0;
    return (float) (value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4));
  }
}
