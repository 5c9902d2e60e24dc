package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.ChangedRows;

/**
 * Up to 1,024 rows of one table, in one layer. It knows the latest frame in which each part of its
 * instances looked different. A set of parts is an int with a bit for each.
 */
public final class InstanceBlock {
  static final int POSITION = 1;
  static final int ROTATION = 1 << 1;
  static final int SIZE = 1 << 2;
  static final int MATERIAL = 1 << 3;

  /** Which entity is in which row. */
  static final int ROWS = 1 << 4;

  /** The part of the layout's first field. Each further field has the next bit. */
  static final int FIRST_FIELD = 1 << 5;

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

  /** The parts that lie between two different states in this frame. */
  int movingParts;

  /** Whether some rows may lie outside the prediction areas in this frame. */
  boolean hasOutside;

  private final long[] changedFrame;

  /** The tick at which a change was last seen. Since then, every state has held the same values. */
  private final long[] changedTick;

  private long handlesChangedTick;
  private long latestFrame;

  /** Whether nothing can look different unless a column changes or time goes back. */
  private boolean resting;

  InstanceBlock(int table, int firstRow, int location, int parts) {
    this.table = table;
    this.firstRow = firstRow;
    this.location = location;
    changedFrame = new long[Integer.SIZE - Integer.numberOfLeadingZeros(parts)];
    changedTick = new long[changedFrame.length];
  }

  /** Takes in the changes since the last frame, and returns whether there were any. */
  boolean refresh(LayerExtract layer, BlendedStates states, long frame) {
    int changes = layer.changes.flagsAt(location);
    boolean isNew = placedFrame == frame;
    if (resting && !isNew && !states.wentBack() && changes == 0) {
      return false;
    }
    resting = layer.untrackedParts == 0;
    boolean rowsChanged = isNew || (changes & ChangedRows.ENTITIES) != 0;
    if (rowsChanged || states.wentBack()) {
      handlesChangedTick = states.tick();
    }
    int stale = (rowsChanged ? layer.varyingParts : changes) | layer.untrackedParts;
    hasOutside = states.hasOutside(table);
    long restTick = hasOutside ? layer.outsideRestTick : layer.earlierTick;
    int wereMoving = movingParts;
    movingParts = 0;
    for (int left = layer.varyingParts; left != 0; left &= left - 1) {
      int index = Integer.numberOfTrailingZeros(left);
      int part = 1 << index;
      // A restore stamps only the deltas that it crosses, and the one before them is now on show.
      if ((stale & part) != 0 || states.wentBack()) {
        changedTick[index] = states.tick();
      }
      if (changedTick[index] > restTick) {
        resting = false;
        movingParts |= layer.lag > 0 || hasOutside ? part & layer.blendedParts : 0;
      }
      if (((stale | (states.timeMoved() ? movingParts | wereMoving : 0)) & part) != 0) {
        changedFrame[index] = frame;
        latestFrame = frame;
      }
    }
    return rowsChanged || changes != 0;
  }

  /** The parts that have changed since a frame in which this had its slot. */
  int partsChangedSince(long frame) {
    int parts = 0;
    for (int index = 0; latestFrame > frame && index < changedFrame.length; index++) {
      parts |= changedFrame[index] > frame ? 1 << index : 0;
    }
    return parts;
  }

  /** Whether each row is known to have held the same entity in that state. */
  boolean hasSameRowsAs(long tick) {
    return handlesChangedTick <= tick;
  }
}
