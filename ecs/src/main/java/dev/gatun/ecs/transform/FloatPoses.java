package dev.gatun.ecs.transform;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;

/** Poses in floats. Java defines every operation used here exactly, so all machines agree. */
final class FloatPoses implements Poses {
  /** What a scale that has shrunk to nothing is stored as, because zeros would mean 1. */
  private static final float LEAST_SCALE = Float.MIN_NORMAL;

  private final float[][] parts;
  private final MemorySegment[] segments;

  FloatPoses(int partCount) {
    parts = new float[partCount][0];
    segments = new MemorySegment[partCount];
  }

  @Override
  public void resize(int count) {
    for (int part = 0; part < parts.length; part++) {
      parts[part] = new float[count];
      segments[part] = MemorySegment.ofArray(parts[part]);
    }
  }

  @Override
  public int bytes() {
    return Float.BYTES * parts.length;
  }

  @Override
  public void load(int part, int first, int count, MemorySegment column, long offset) {
    MemorySegment.copy(column, Pages.FLOAT, offset, parts[part], first, count);
  }

  @Override
  public void fillIdentities(int first, int count) {
    if (parts.length == TransformLayout.PARTS_2D) {
      fillScales(parts[3], parts[4], parts[4], first, first + count);
      return;
    }
    fillScales(parts[7], parts[8], parts[9], first, first + count);
    float[] w = parts[6];
    for (int i = first; i < first + count; i++) {
      if (w[i] == 0 && parts[3][i] == 0 && parts[4][i] == 0 && parts[5][i] == 0) {
        w[i] = 1;
      }
    }
  }

  private static void fillScales(float[] x, float[] y, float[] z, int from, int to) {
    for (int i = from; i < to; i++) {
      if (x[i] == 0 && y[i] == 0 && z[i] == 0) {
        x[i] = 1;
        y[i] = 1;
        z[i] = 1;
      }
    }
  }

  @Override
  public void toWorld(int task, int[] children, int from, int to, int[] parents) {
    if (parts.length == TransformLayout.PARTS_2D) {
      toWorld2(children, from, to, parents);
    } else {
      toWorld3(children, from, to, parents);
    }
  }

  private void toWorld2(int[] children, int from, int to, int[] parents) {
    float[] x = parts[0];
    float[] y = parts[1];
    float[] angle = parts[2];
    float[] scaleX = parts[3];
    float[] scaleY = parts[4];
    // Siblings are often adjacent, and then share a sine and a cosine.
    int turn = 0;
    float sin = 0;
    float cos = 1;
    for (int i = from; i < to; i++) {
      int child = children[i];
      int parent = parents[child];
      if (Float.floatToRawIntBits(angle[parent]) != turn) {
        turn = Float.floatToRawIntBits(angle[parent]);
        sin = Float.intBitsToFloat(Numbers.floats().sin(turn));
        cos = Float.intBitsToFloat(Numbers.floats().cos(turn));
      }
      float vx = x[child] * scaleX[parent];
      float vy = y[child] * scaleY[parent];
      x[child] = x[parent] + (vx * cos - vy * sin);
      y[child] = y[parent] + (vx * sin + vy * cos);
      angle[child] += angle[parent];
      scaleX[child] *= scaleX[parent];
      scaleY[child] *= scaleY[parent];
      if (scaleX[child] == 0 && scaleY[child] == 0) {
        scaleX[child] = LEAST_SCALE;
        scaleY[child] = LEAST_SCALE;
      }
    }
  }

  // Three loops, since one over all ten arrays runs out of registers.
  private void toWorld3(int[] children, int from, int to, int[] parents) {
    multiplyScales(children, from, to, parents);
    multiplyRotations(children, from, to, parents);
    movePositions(children, from, to, parents);
  }

  private void multiplyScales(int[] children, int from, int to, int[] parents) {
    float[] x = parts[7];
    float[] y = parts[8];
    float[] z = parts[9];
    for (int i = from; i < to; i++) {
      int child = children[i];
      int parent = parents[child];
      float scaleX = x[child] * x[parent];
      float scaleY = y[child] * y[parent];
      float scaleZ = z[child] * z[parent];
      boolean vanishes = scaleX == 0 && scaleY == 0 && scaleZ == 0;
      x[child] = vanishes ? LEAST_SCALE : scaleX;
      y[child] = vanishes ? LEAST_SCALE : scaleY;
      z[child] = vanishes ? LEAST_SCALE : scaleZ;
    }
  }

  private void multiplyRotations(int[] children, int from, int to, int[] parents) {
    float[] x = parts[3];
    float[] y = parts[4];
    float[] z = parts[5];
    float[] w = parts[6];
    for (int i = from; i < to; i++) {
      int child = children[i];
      int parent = parents[child];
      float ax = x[parent];
      float ay = y[parent];
      float az = z[parent];
      float aw = w[parent];
      float bx = x[child];
      float by = y[child];
      float bz = z[child];
      float bw = w[child];
      x[child] = (aw * bx + ax * bw) + (ay * bz - az * by);
      y[child] = (aw * by + ay * bw) + (az * bx - ax * bz);
      z[child] = (aw * bz + az * bw) + (ax * by - ay * bx);
      w[child] = (aw * bw - ax * bx) - (ay * by + az * bz);
    }
  }

  /** Turns each by {@code v + w t + q × t}, where {@code t = 2q × v}. */
  private void movePositions(int[] children, int from, int to, int[] parents) {
    float[] x = parts[0];
    float[] y = parts[1];
    float[] z = parts[2];
    float[] turnX = parts[3];
    float[] turnY = parts[4];
    float[] turnZ = parts[5];
    float[] turnW = parts[6];
    float[] scaleX = parts[7];
    float[] scaleY = parts[8];
    float[] scaleZ = parts[9];
    for (int i = from; i < to; i++) {
      int child = children[i];
      int parent = parents[child];
      float vx = x[child] * scaleX[parent];
      float vy = y[child] * scaleY[parent];
      float vz = z[child] * scaleZ[parent];
      float qx = turnX[parent];
      float qy = turnY[parent];
      float qz = turnZ[parent];
      float qw = turnW[parent];
      float tx = 2 * (qy * vz - qz * vy);
      float ty = 2 * (qz * vx - qx * vz);
      float tz = 2 * (qx * vy - qy * vx);
      x[child] = x[parent] + ((vx + qw * tx) + (qy * tz - qz * ty));
      y[child] = y[parent] + ((vy + qw * ty) + (qz * tx - qx * tz));
      z[child] = z[parent] + ((vz + qw * tz) + (qx * ty - qy * tx));
    }
  }

  @Override
  public boolean isStored(int part, int first, int count, MemorySegment column, long offset) {
    long start = (long) Float.BYTES * first;
    long bytes = (long) Float.BYTES * count;
    return MemorySegment.mismatch(
            segments[part], start, start + bytes, column, offset, offset + bytes)
        < 0;
  }

  @Override
  public void store(int part, int first, int count, MemorySegment column, long offset) {
    MemorySegment.copy(parts[part], first, column, Pages.FLOAT, offset, count);
  }
}
