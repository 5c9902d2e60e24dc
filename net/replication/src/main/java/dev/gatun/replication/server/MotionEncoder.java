package dev.gatun.replication.server;

import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.MotionSegment;
import dev.gatun.replication.wire.NativeBytes;

/**
 * Decides when a mover needs a new motion segment, and encodes it. Every write of a position is
 * pushed, so the position last seen here is that of the state before, and the difference is the
 * velocity.
 */
final class MotionEncoder {
  private final Warnings warnings;

  private final NativeBytes bytes;
  private final NativeBytes body;

  // For each entity of the batch.
  private final double[][] positions = new double[3][EntityBatch.CAPACITY];
  private final double[][] displacements = new double[3][EntityBatch.CAPACITY];
  private final double[] errorsSquared = new double[EntityBatch.CAPACITY];
  private final int[] ages = new int[EntityBatch.CAPACITY];
  private final boolean[] moved = new boolean[EntityBatch.CAPACITY];
  private final boolean[] extrapolated = new boolean[EntityBatch.CAPACITY];

  MotionEncoder(NativeBytes rows, NativeBytes body, Warnings warnings) {
    this.warnings = warnings;
    this.bytes = rows;
    this.body = body;
  }

  void encode(EntityBatch batch, RowShape.Group group, int bit, long tick) {
    for (int i = 0; i < batch.size; i++) {
      ages[i] =
          MotionSegment.age(bytes.getInt(EncodedRows.offset(batch.rows[i]) + group.offset), tick);
      errorsSquared[i] = 0;
      moved[i] = false;
      extrapolated[i] = false;
    }
    for (int axis = 0; axis < group.fields.length; axis++) {
      follow(batch, group, axis, tick);
    }
    for (int i = 0; i < batch.size; i++) {
      boolean isNew = (batch.presentBefore[i] & bit) == 0;
      batch.moving[i] |= moved[i] && !isNew;
      // An entity that has stopped is sent once more, so that it rests exactly where it is.
      boolean due =
          moved[i]
              ? errorsSquared[i] > group.maxErrorSquared
                  || (extrapolated[i] && ages[i] >= group.heartbeatTicks)
              : extrapolated[i] || (errorsSquared[i] > 0 && isOffRest(batch, i, group));
      if (due || isNew) {
        begin(batch, i, group, isNew, tick);
        batch.changes[i] |= bit;
      }
    }
  }

  private static long axisAt(EntityBatch batch, int i, RowShape.Group group, int axis) {
    return EncodedRows.offset(batch.rows[i])
        + group.offset
        + group.axes
        + (long) RowShape.AXIS_BYTES * axis;
  }

  private void follow(EntityBatch batch, RowShape.Group group, int axis, long tick) {
    double[] now = positions[axis];
    double[] displacement = displacements[axis];
    FieldCodec codec = group.layout.fields[axis];
    double step = codec.step;
    long[] bits = batch.read(codec.field);
    for (int i = 0; i < batch.size; i++) {
      double value = codec.toDouble(bits[i]);
      if (codec.isOutside(value)) {
        warnings.clamped(codec.field, batch.entities[i], tick);
      }
      now[i] = codec.toSteps(value);
      long at = axisAt(batch, i, group, axis);
      long segment = bytes.getLong(at);
      int velocity = (int) (segment >> Integer.SIZE);
      displacement[i] = now[i] - bytes.getDouble(at + Long.BYTES);
      bytes.setDouble(at + Long.BYTES, now[i]);
      double error = (MotionSegment.extrapolate((int) segment, velocity, ages[i]) - now[i]) * step;
      errorsSquared[i] += error * error;
      moved[i] |= displacement[i] != 0;
      extrapolated[i] |= velocity != 0;
    }
  }

  private boolean isOffRest(EntityBatch batch, int i, RowShape.Group group) {
    boolean off = false;
    for (int axis = 0; axis < group.fields.length; axis++) {
      off |=
          bytes.getInt(axisAt(batch, i, group, axis))
              != group.layout.fields[axis].round(positions[axis][i]);
    }
    return off;
  }

  private void begin(EntityBatch batch, int i, RowShape.Group group, boolean isNew, long tick) {
    FieldCodec[] codecs = group.layout.fields;
    boolean jumped = isNew;
    boolean rests = true;
    for (int axis = 0; axis < codecs.length; axis++) {
      jumped |= Math.abs(displacements[axis][i]) * MotionSegment.VELOCITY_SCALE > Short.MAX_VALUE;
      rests &= displacements[axis][i] == 0;
    }
    body.truncate(0);
    // Those who come to see it later must not learn since when it has stood there.
    body.putBits(jumped || rests ? 0 : (char) tick, MotionSegment.TICK_BITS);
    for (int axis = 0; axis < codecs.length; axis++) {
      int position = codecs[axis].round(positions[axis][i]);
      int velocity =
          jumped ? 0 : (int) Math.rint(displacements[axis][i] * MotionSegment.VELOCITY_SCALE);
      bytes.setLong(axisAt(batch, i, group, axis), (long) velocity << Integer.SIZE | position);
      body.putBits(position, codecs[axis].width);
      body.putBits((char) velocity, MotionSegment.VELOCITY_BITS);
    }
    body.endBits();
    bytes.replaceLongs(EncodedRows.offset(batch.rows[i]) + group.offset + RowShape.BODY, body);
  }
}
