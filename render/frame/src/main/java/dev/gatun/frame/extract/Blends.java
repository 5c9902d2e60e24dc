package dev.gatun.frame.extract;

import dev.gatun.frame.InstanceBuffer;
import dev.gatun.memory.buffer.LittleEndian;
import dev.gatun.memory.kernel.Kernels;
import java.lang.foreign.MemorySegment;

/**
 * The arithmetic of a frame, over the first rows of strips, in plain loops. The vector twin may go
 * on to the next whole vector. A <em>lag</em> is how far to go from the current value back toward
 * the earlier one, so that a lag of 0 gives the current value exactly.
 */
sealed class Blends permits VectorBlends {
  // Arseny Kapoulkine's fit, by which a normalised lerp keeps to the even pace of a slerp.
  static final float A0 = 1.0904f;
  static final float A1 = -3.2452f;
  static final float A2 = 3.55645f;
  static final float A3 = -1.43519f;
  static final float B0 = 0.848013f;
  static final float B1 = -1.06021f;
  static final float B2 = 0.215638f;

  /**
   * Added to w, this turns a quaternion of zeros, which is how a component starts, into no
   * rotation.
   */
  static final float NUDGE = 1e-15f;

  /** Vector loops if the world has them. */
  static Blends matching(Kernels kernels) {
    if (!kernels.isVector()) {
      return new Blends();
    }
    Blends.class
        .getModule()
        .addReads(ModuleLayer.boot().findModule("jdk.incubator.vector").orElseThrow());
    return VectorBlends.create();
  }

  void scaleFloats(FloatSlice floats, float factor, float offset, int rows, FloatSlice target) {
    for (int row = 0; row < rows; row++) {
      target.set(row, floats.get(row) * factor + offset);
    }
  }

  void scaleInts(FloatSlice ints, float factor, float offset, int rows, FloatSlice target) {
    for (int row = 0; row < rows; row++) {
      target.set(row, (float) (int) ints.bits(row, Integer.BYTES) * factor + offset);
    }
  }

  /** Each row's lag: the given one, or 0 if its position jumped. */
  void lags(
      FloatSlice[] now,
      FloatSlice[] then,
      float lag,
      float snapSquared,
      int rows,
      FloatSlice target) {
    for (int row = 0; row < rows; row++) {
      float x = now[0].get(row) - then[0].get(row);
      float y = now[1].get(row) - then[1].get(row);
      float z = now[2].get(row) - then[2].get(row);
      target.set(row, x * x + y * y + z * z <= snapSquared ? lag : 0);
    }
  }

  void lerp(FloatSlice now, FloatSlice then, FloatSlice lags, int rows, FloatSlice target) {
    for (int row = 0; row < rows; row++) {
      float value = now.get(row);
      target.set(row, (then.get(row) - value) * lags.get(row) + value);
    }
  }

  /** The same for radians, the shorter way round. */
  final void lerpAngles(
      FloatSlice now, FloatSlice then, FloatSlice lags, int rows, FloatSlice target) {
    for (int row = 0; row < rows; row++) {
      double value = now.get(row);
      double back = then.get(row) - value;
      back -= Math.TAU * Math.rint(back / Math.TAU);
      target.set(row, (float) (back * lags.get(row) + value));
    }
  }

  /** Copies three strips, with ones for each row in which all are zero. */
  void zerosToOnes(FloatSlice[] scale, int rows, FloatSlice[] target) {
    for (int row = 0; row < rows; row++) {
      float x = scale[0].get(row);
      float y = scale[1].get(row);
      float z = scale[2].get(row);
      float unset = x == 0 && y == 0 && z == 0 ? 1 : 0;
      target[0].set(row, x + unset);
      target[1].set(row, y + unset);
      target[2].set(row, z + unset);
    }
  }

  /** Writes each row's words one after the other. The strips must be one set of scratch strips. */
  void interleave(FloatSlice[] words, int rows, MemorySegment target, long at) {
    long next = at;
    for (int row = 0; row < rows; row++) {
      for (FloatSlice word : words) {
        target.set(LittleEndian.INT, next, word.getInt(row));
        next += Integer.BYTES;
      }
    }
  }

  /** The y and w of the turn about Y that takes +Z to the direction (x, z). */
  void heading(FloatSlice x, FloatSlice z, int rows, FloatSlice y, FloatSlice w) {
    for (int row = 0; row < rows; row++) {
      float dx = x.get(row);
      float dz = z.get(row);
      // Two multiples of the same half-angle pair. Each loses its precision where the other has it.
      float wide = (float) Math.sqrt(dx * dx + dz * dz) + Math.abs(dz) + NUDGE;
      float scale = 1 / (float) Math.sqrt(wide * wide + dx * dx);
      y.set(row, (dz < 0 ? wide : dx) * scale);
      w.set(row, (dz < 0 ? dx : wide) * scale);
    }
  }

  /** The rotation strips of a pose, at length 1, into four strips. */
  void normalise(FloatSlice[] now, int rows, FloatSlice[] target) {
    int q = InstanceBuffer.ROTATION;
    for (int row = 0; row < rows; row++) {
      store(
          now[q].get(row),
          now[q + 1].get(row),
          now[q + 2].get(row),
          now[q + 3].get(row) + NUDGE,
          row,
          target);
    }
  }

  private static void store(float x, float y, float z, float w, int row, FloatSlice[] target) {
    float scale = 1 / (float) Math.sqrt(x * x + y * y + z * z + w * w);
    target[0].set(row, x * scale);
    target[1].set(row, y * scale);
    target[2].set(row, z * scale);
    target[3].set(row, w * scale);
  }

  /** The same for a blend of two poses, the shorter way round. */
  void slerp(FloatSlice[] now, FloatSlice[] then, FloatSlice lags, int rows, FloatSlice[] target) {
    int q = InstanceBuffer.ROTATION;
    for (int row = 0; row < rows; row++) {
      float dot = 0;
      for (int i = q; i < q + 4; i++) {
        dot += now[i].get(row) * then[i].get(row);
      }
      float d = Math.abs(dot);
      float t = lags.get(row);
      float centred = t - 0.5f;
      float k = (((d * A3 + A2) * d + A1) * d + A0) * centred * centred + ((d * B2 + B1) * d + B0);
      float paced = t * centred * (t - 1) * k + t;
      float back = dot < 0 ? -paced : paced;
      float stay = 1 - paced;
      float x = now[q].get(row) * stay + then[q].get(row) * back;
      float y = now[q + 1].get(row) * stay + then[q + 1].get(row) * back;
      float z = now[q + 2].get(row) * stay + then[q + 2].get(row) * back;
      float w = now[q + 3].get(row) * stay + then[q + 3].get(row) * back + NUDGE;
      store(x, y, z, w, row, target);
    }
  }
}
