package dev.gatun.examples.crowd;

/** Random numbers that follow from a seed and a count, so that drawing one writes no state. */
final class Noise {
  private Noise() {}

  /** A number from 0 up to 2^31. */
  static int draw(int luck, long count) {
    long bits = (luck * 0x9E3779B97F4A7C15L + count) * 0xBF58476D1CE4E5B9L;
    return (int) (((bits ^ (bits >>> 29)) * 0x94D049BB133111EBL) >>> 33);
  }

  /** A number from 0 up to {@code most}. */
  static float upTo(float most, int luck, long count) {
    return most * draw(luck, count) / 0x1p31f;
  }
}
