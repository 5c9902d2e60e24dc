package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.ChangedRows;

/**
 * Up to 1,024 rows of one table, in one layer. It knows the latest frame in which each part of its
 * instances looked different.
 */
public final class InstanceBlock {
  static final int POSITION = 0;
  static final int ROTATION = 1;
  static final int SIZE = 2;
  static final int MATERIAL = 3;
  private static final int PARTS = 4;

  final int table;
  final int firstRow;
  final int location;
  public int rows;
  public int slot = -1;

  /**
   * The frame in which this took its slot: a buffer that was written before it holds someone
   * else's.
   */
  long placedFrame;

  private final long[] changedFrame = new long[PARTS];

  /** The tick at which a change was last seen. Since then, every state has held the same values. */
  private final long[] changedTick = new long[PARTS];

  private final boolean[] moving = new boolean[PARTS];
  private long handlesChangedTick;
  private long latestFrame;

  /** Whether nothing can look different unless a column changes or time goes back. */
  private boolean resting;

  InstanceBlock(int table, int firstRow, int location) {
    this.table = table;
    this.firstRow = firstRow;
    this.location = location;
  }

  /** Takes in the changes since the last frame, and returns whether there were any. */
  boolean refresh(LayerExtract layer, BlendedStates states, long frame) {
    int changes = layer.changes.flagsAt(location);
    boolean isNew = placedFrame == frame;
    if (resting && !isNew && !states.wentBack() && changes == 0) {
      return false;
    }
    resting = true;
    boolean rowsChanged = isNew || (changes & ChangedRows.ENTITIES) != 0;
    if (rowsChanged || states.wentBack()) {
      handlesChangedTick = states.tick();
    }
    boolean any = rowsChanged;
    for (int part = 0; part < PARTS; part++) {
      boolean untracked = layer.isUntracked(part);
      if (!layer.varies(part)) {
        continue;
      }
      boolean changed = rowsChanged || (changes & 1 << part) != 0;
      // A restore stamps only the deltas that it crosses, and the one before them is now on show.
      if (changed || untracked || states.wentBack()) {
        changedTick[part] = states.tick();
      }
      boolean wasMoving = moving[part];
      moving[part] = part <= ROTATION && layer.lag > 0 && changedTick[part] > layer.earlierTick;
      if (changed || untracked || (states.timeMoved() && (moving[part] || wasMoving))) {
        changedFrame[part] = frame;
        latestFrame = frame;
      }
      resting &= !untracked && changedTick[part] <= layer.earlierTick;
      any |= changed;
    }
    return any;
  }

  boolean differsFrom(long frame) {
    return latestFrame > frame || placedFrame > frame;
  }

  boolean differsFrom(long frame, int part) {
    return changedFrame[part] > frame || placedFrame > frame;
  }

  boolean isMoving(int part) {
    return moving[part];
  }

  /** Whether each row is known to have held the same entity in that state. */
  boolean hasSameRowsAs(long tick) {
    return handlesChangedTick <= tick;
  }
}
