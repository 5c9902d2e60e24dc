package dev.gatun.replication.prediction;

import dev.gatun.replication.blend.Blend;

/** What the picture keeps of one of its entities. It is reused by the next of that index. */
final class ShownEntity {
  /** Which state of the predicting world an entity is copied from. */
  enum Role {
    /** The present. */
    PREDICTED,
    /** The snapshots around the picture's moment. */
    REMOTE,
    /** It has become remote, but is not in those snapshots yet. So it keeps its course. */
    COASTING
  }

  /** Where a glide that the next step begins is to start. */
  enum Start {
    /** None begins. */
    NONE,
    /** At a pose that the step shows. */
    IN_THIS_STEP,
    /** At the pose that the last step showed. */
    IN_LAST_STEP
  }

  long handle;
  long networkId;
  Role role = Role.REMOTE;

  /** The entity that it copies. */
  long source;

  /** The last step of the picture that copied it. */
  long copiedInStep;

  /** The gap from the copied pose to the shown one. */
  final double[] offset;

  /** The entity's teleports when that was set. Another one ends it. */
  long teleports;

  /** The ticks over which the offset is made up at an even pace, or 0 after a correction. */
  int glideTicks;

  Start start = Start.NONE;
  final double[] startPose;

  ShownEntity(Blend blend) {
    offset = blend.newGap();
    startPose = blend.newPose();
  }
}
