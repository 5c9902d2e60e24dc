package dev.gatun.ecs.transform;

import dev.gatun.ecs.math.FixedTransform;
import dev.gatun.ecs.math.FixedVector;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Poses in Q32.32, with the arithmetic of {@link FixedTransform}. For Q16.16 fields each result is
 * rounded at once, so a child follows from its parent's pose as that is stored.
 */
final class FixedPoses implements Poses {
  private final long[][] parts;
  private final int fieldBytes;
  private final int firstScale;

  /** For each task: a child's and a parent's. */
  private final FixedTransform[] temporaries;

  FixedPoses(int partCount, int fieldBytes, int tasks) {
    parts = new long[partCount][0];
    this.fieldBytes = fieldBytes;
    firstScale = partCount == TransformLayout.PARTS_2D ? 3 : 7;
    temporaries = new FixedTransform[2 * tasks];
    Arrays.setAll(temporaries, _ -> new FixedTransform());
  }

  @Override
  public void resize(int count) {
    Arrays.setAll(parts, _ -> new long[count]);
  }

  @Override
  public int bytes() {
    return Long.BYTES * parts.length;
  }

  @Override
  public void load(int part, int first, int count, MemorySegment column, long offset) {
    for (int i = 0; i < count; i++) {
      parts[part][first + i] =
          widen(Pages.read(column, offset + (long) fieldBytes * i, fieldBytes));
    }
  }

  @Override
  public void fillIdentities(int first, int count) {
    for (int pose = first; pose < first + count; pose++) {
      replaceZeroScale(pose, Q32.ONE);
      if (parts.length == TransformLayout.PARTS_3D
          && (parts[3][pose] | parts[4][pose] | parts[5][pose] | parts[6][pose]) == 0) {
        parts[6][pose] = Q32.ONE;
      }
    }
  }

  private void replaceZeroScale(int pose, long scale) {
    long bits = 0;
    for (int part = firstScale; part < parts.length; part++) {
      bits |= parts[part][pose];
    }
    for (int part = firstScale; bits == 0 && part < parts.length; part++) {
      parts[part][pose] = scale;
    }
  }

  @Override
  public void toWorld(int task, int[] children, int from, int to, int[] parents) {
    for (int i = from; i < to; i++) {
      int child = children[i];
      if (parts.length == TransformLayout.PARTS_2D) {
        toWorld2(child, parents[child], temporaries[2 * task].position());
      } else {
        toWorld3(child, parents[child], temporaries[2 * task], temporaries[2 * task + 1]);
      }
      // Zeros would mean 1.
      replaceZeroScale(child, widen(1));
    }
  }

  private void toWorld2(int child, int parent, FixedVector position) {
    position.set(
        Q32.multiply(parts[0][child], parts[3][parent]),
        Q32.multiply(parts[1][child], parts[4][parent]),
        0);
    if (parts[2][parent] != 0) {
      position.rotateZ(parts[2][parent]);
    }
    position.add(parts[0][parent], parts[1][parent], 0);
    set(0, child, position.x());
    set(1, child, position.y());
    set(2, child, Q32.add(parts[2][child], parts[2][parent]));
    set(3, child, Q32.multiply(parts[3][child], parts[3][parent]));
    set(4, child, Q32.multiply(parts[4][child], parts[4][parent]));
  }

  private void toWorld3(int child, int parent, FixedTransform own, FixedTransform above) {
    get(child, own).toWorld(get(parent, above));
    set(0, child, own.position());
    set(3, child, own.rotation().x());
    set(4, child, own.rotation().y());
    set(5, child, own.rotation().z());
    set(6, child, own.rotation().w());
    set(7, child, own.scale());
  }

  private FixedTransform get(int pose, FixedTransform target) {
    target.position().set(parts[0][pose], parts[1][pose], parts[2][pose]);
    target.rotation().set(parts[3][pose], parts[4][pose], parts[5][pose], parts[6][pose]);
    target.scale().set(parts[7][pose], parts[8][pose], parts[9][pose]);
    return target;
  }

  private void set(int firstPart, int pose, FixedVector vector) {
    set(firstPart, pose, vector.x());
    set(firstPart + 1, pose, vector.y());
    set(firstPart + 2, pose, vector.z());
  }

  private void set(int part, int pose, long value) {
    parts[part][pose] = widen(narrow(value));
  }

  @Override
  public boolean isStored(int part, int first, int count, MemorySegment column, long offset) {
    for (int i = 0; i < count; i++) {
      long stored = Pages.read(column, offset + (long) fieldBytes * i, fieldBytes);
      if (parts[part][first + i] != widen(stored)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void store(int part, int first, int count, MemorySegment column, long offset) {
    for (int i = 0; i < count; i++) {
      Pages.write(
          column, offset + (long) fieldBytes * i, fieldBytes, narrow(parts[part][first + i]));
    }
  }

  private long widen(long bits) {
    return fieldBytes == Long.BYTES ? bits : Q16.toQ32((int) bits);
  }

  private long narrow(long value) {
    return fieldBytes == Long.BYTES ? value : Q16.fromQ32(value);
  }
}
