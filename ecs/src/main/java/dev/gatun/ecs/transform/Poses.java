package dev.gatun.ecs.transform;

import java.lang.foreign.MemorySegment;

/**
 * Numbered transforms in an array for each {@link TransformLayout part}, and the arithmetic of one
 * kind of number. Threads may work on different poses at once.
 */
sealed interface Poses permits FloatPoses, FixedPoses {
  /** Makes room for this many, and forgets all. */
  void resize(int count);

  /** The memory of one pose. */
  int bytes();

  /** Copies packed values of one part in. */
  void load(int part, int first, int count, MemorySegment column, long offset);

  /** Follows the loads: turns each rotation and scale of zeros into the identity that it means. */
  void fillIdentities(int first, int count);

  /**
   * Takes the poses {@code children[from]} up to {@code children[to]} through their parents', in
   * that order.
   *
   * @param task a number below the count given at construction, which no other thread is using
   */
  void toWorld(int task, int[] children, int from, int to, int[] parents);

  /** Whether packed values are those of one part already. */
  boolean isStored(int part, int first, int count, MemorySegment column, long offset);

  void store(int part, int first, int count, MemorySegment column, long offset);
}
