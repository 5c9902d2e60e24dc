package dev.gatun.replication.prediction;

import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.replication.blend.Blend;
import dev.gatun.replication.prediction.ShownEntity.Start;
import java.util.Arrays;

/**
 * The offsets that the picture adds to its entities, so that they glide where their values jump: at
 * a correction, between predicted and remote, and at an update that came late. No system sees them.
 */
final class Smoothing {
  /** Less than this is nothing, so a picture at rest equals the prediction bit for bit. */
  private static final double NEGLIGIBLE = 1e-4;

  /** In this many time constants, 95% is made up. */
  private static final double TIME_CONSTANTS = 3;

  private final Blend blend;
  private final double keptPerTick;
  private final double[] pose;
  private final double[] shownPose;

  Smoothing(Blend blend, double ticks) {
    this.blend = blend;
    keptPerTick = ticks == 0 ? 0 : StrictMath.exp(-TIME_CONSTANTS / ticks);
    pose = blend.newPose();
    shownPose = blend.newPose();
  }

  static void reset(ShownEntity shown) {
    Arrays.fill(shown.offset, 0);
    shown.glideTicks = 0;
    shown.start = Start.NONE;
  }

  /** Keeps an entity where it is shown, after a rerun to the picture's own state. */
  void correct(ShownEntity shown, WorldView picture, WorldView rerun, long entity) {
    blend.read(rerun, entity, pose);
    blend.move(pose, shown.offset, 1);
    // An offset that is taken from rounded values again and again would never fade.
    if (!blend.holds(picture, shown.handle, pose)) {
      blend.read(rerun, entity, pose);
      blend.read(picture, shown.handle, shownPose);
      blend.findGap(pose, shownPose, Math.max(1, shown.glideTicks), shown.offset);
      shown.teleports = blend.teleports(picture, shown.handle);
    }
  }

  /**
   * Lets an entity go on for one step as it did in the last, whatever is copied into it, and then
   * glide over to its new values.
   */
  void glideFromCourse(ShownEntity shown, WorldView before, WorldView picture, int ticks) {
    glideFromHere(shown, picture, ticks);
    if (before.isAlive(shown.handle) && blend.teleports(before, shown.handle) == shown.teleports) {
      blend.read(before, shown.handle, pose);
      blend.findGap(pose, shown.startPose, 1, shown.offset);
      blend.move(shown.startPose, shown.offset, 1);
    }
    shown.start = Start.IN_THIS_STEP;
  }

  /** Lets an entity glide from where it is to whatever is next copied into it. */
  void glideFromHere(ShownEntity shown, WorldView picture, int ticks) {
    blend.read(picture, shown.handle, shown.startPose);
    shown.teleports = blend.teleports(picture, shown.handle);
    shown.glideTicks = ticks;
    shown.start = Start.IN_LAST_STEP;
  }

  /** Lets a tick pass, and moves a fresh copy by what is left. Returns whether anything is. */
  boolean apply(ShownEntity shown, WorldEditor picture) {
    Start start = shown.start;
    shown.start = Start.NONE;
    if (start != Start.NONE) {
      blend.read(picture, shown.handle, pose);
      blend.findGap(pose, shown.startPose, shown.glideTicks, shown.offset);
    }
    if (start != Start.IN_THIS_STEP && !fade(shown)) {
      return false;
    }
    if (blend.teleports(picture, shown.handle) != shown.teleports) {
      reset(shown);
      return false;
    }
    blend.read(picture, shown.handle, pose);
    blend.move(pose, shown.offset, 1);
    blend.write(picture, shown.handle, pose);
    return true;
  }

  /** A glide ends as a correction does, so one that comes just before its end is no jump. */
  private boolean fade(ShownEntity shown) {
    double kept = Math.max(keptPerTick, 1 - 1.0 / Math.max(1, shown.glideTicks));
    boolean isLeft = false;
    for (int i = 0; i < shown.offset.length; i++) {
      shown.offset[i] = Math.abs(shown.offset[i]) < NEGLIGIBLE ? 0 : shown.offset[i] * kept;
      isLeft |= shown.offset[i] != 0;
    }
    shown.glideTicks = isLeft ? Math.max(0, shown.glideTicks - 1) : 0;
    return isLeft;
  }
}
