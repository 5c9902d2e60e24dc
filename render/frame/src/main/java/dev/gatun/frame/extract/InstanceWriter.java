package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.parts.FieldValues;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the parts of a block that a buffer lacks, from the columns straight into that buffer. */
public final class InstanceWriter {
  private static final int POSE_COLUMNS = InstanceBuffer.SIZE;

  private final BlendedStates states;
  private final Blends blends;
  private final SourceReader reader;
  private final FloatSlice[] now = FloatSlice.several(POSE_COLUMNS);
  private final FloatSlice[] then = FloatSlice.several(POSE_COLUMNS);
  private final FloatSlice[] nowScratch =
      FloatSlice.scratch(POSE_COLUMNS, InstanceSlots.COLUMN_BYTES);
  private final FloatSlice[] thenScratch =
      FloatSlice.scratch(POSE_COLUMNS, InstanceSlots.COLUMN_BYTES);
  private final FloatSlice lags = FloatSlice.scratch(1, InstanceSlots.COLUMN_BYTES)[0];
  private final FloatSlice[] out = FloatSlice.several(InstanceBuffer.COLUMNS);
  private final FloatSlice liveBits = new FloatSlice();
  private final int[] snapped = new int[2 * InstanceSlots.ROWS];
  private int snappedCount;

  InstanceWriter(BlendedStates states) {
    this.states = states;
    blends = Blends.matching(states.live.kernels());
    reader = new SourceReader(states, blends);
  }

  /**
   * Updates a buffer that holds frame {@code heldFrame}, and returns the bytes of instance data
   * written.
   */
  public long write(LayerExtract layer, InstanceBlock block, MemorySegment target, long heldFrame) {
    if (!block.differsFrom(heldFrame)) {
      return 0;
    }
    boolean turns = block.differsFrom(heldFrame, InstanceBlock.ROTATION);
    boolean moves = block.differsFrom(heldFrame, InstanceBlock.POSITION);
    boolean resizes = block.differsFrom(heldFrame, InstanceBlock.SIZE);
    boolean recolours = block.differsFrom(heldFrame, InstanceBlock.MATERIAL);

    for (int column = 0; column < out.length; column++) {
      out[column].aim(target, InstanceSlots.offset(block.slot, column));
    }
    boolean isNew = block.placedFrame > heldFrame;
    Placement placement = layer.layer.placement();
    boolean blendsRotation = turns && block.isMoving(InstanceBlock.ROTATION);
    boolean blending = blendsRotation || (moves && block.isMoving(InstanceBlock.POSITION));
    for (int i = InstanceBuffer.ROTATION; turns && i < placement.sources(); i++) {
      reader.lend(placement.source(i), block, states.live, nowScratch[i], now[i]);
    }
    if (blending) {
      readBothStates(layer, block, blendsRotation);
    }
    int columns = 0;
    if (moves) {
      columns += writeAxes(placement.position(), block, InstanceBuffer.POSITION, isNew, blending);
    }
    if (turns) {
      // Constant columns are written once, so they must be right for rows that come later too.
      int rows = layer.varies(InstanceBlock.ROTATION) ? block.rows : InstanceSlots.ROWS;
      writeRotation(placement.rotation().size(), rows, blendsRotation);
      columns += 4;
    }
    if (resizes) {
      columns +=
          layer.hasScale
              ? writeScale(layer.layer.size(), block)
              : writeAxes(layer.layer.size(), block, InstanceBuffer.SIZE, isNew, false);
    }
    if (recolours) {
      writeMaterials(layer, block);
      columns++;
    }
    return (long) columns * block.rows * Float.BYTES;
  }

  private int writeAxes(
      List<Source> sources, InstanceBlock block, int first, boolean isNew, boolean blending) {
    int written = 0;
    for (int axis = 0; axis < 3; axis++) {
      boolean varies = sources.get(axis).field() != null;
      if (varies && blending) {
        blends.lerp(now[axis], then[axis], lags, block.rows, out[first + axis]);
      } else if (varies || isNew) {
        reader.read(sources.get(axis), block, states.live, out[first + axis]);
      }
      written += varies || isNew ? 1 : 0;
    }
    return written;
  }

  private int writeScale(List<Source> sources, InstanceBlock block) {
    for (int axis = 0; axis < 3; axis++) {
      reader.lend(sources.get(axis), block, states.live, nowScratch[axis], now[axis]);
    }
    for (int row = 0; row < block.rows; row++) {
      float x = now[0].get(row);
      float y = now[1].get(row);
      float z = now[2].get(row);
      float unset = x == 0 && y == 0 && z == 0 ? 1 : 0;
      out[InstanceBuffer.SIZE].set(row, x + unset);
      out[InstanceBuffer.SIZE + 1].set(row, y + unset);
      out[InstanceBuffer.SIZE + 2].set(row, z + unset);
    }
    return 3;
  }

  /** Fills {@link #now}, {@link #then} and {@link #lags}. */
  private void readBothStates(LayerExtract layer, InstanceBlock block, boolean withRotation) {
    Placement placement = layer.layer.placement();
    StateReader earlier = states.earlier(placement);
    boolean byEntity =
        layer.isUntracked(InstanceBlock.POSITION) || layer.isUntracked(InstanceBlock.ROTATION);
    boolean mends =
        byEntity || !block.hasSameRowsAs(layer.earlierTick) || placement.teleports() != null;
    int sources = withRotation ? placement.sources() : 3;
    for (int i = 0; i < sources; i++) {
      if (i < 3) {
        reader.lend(placement.source(i), block, states.live, nowScratch[i], now[i]);
      }
      // Mending writes, so it needs a copy.
      if (mends) {
        reader.read(placement.source(i), block, earlier, then[i].aim(thenScratch[i]));
      } else {
        reader.lend(placement.source(i), block, earlier, thenScratch[i], then[i]);
      }
    }
    snappedCount = 0;
    if (mends) {
      mendRows(placement, block, earlier, sources, byEntity);
    }
    float snap = (float) placement.snapDistance();
    blends.lags(now, then, layer.lag, snap * snap, block.rows, lags);
    for (int i = 0; i < snappedCount; i++) {
      lags.set(snapped[i], 0);
    }
    if (states.teleports.begin(block.location)) {
      for (int row = 0; row < block.rows; row++) {
        if (states.teleports.teleported(earlier, block.location + row)) {
          lags.set(row, 0);
        }
      }
    }
  }

  /**
   * Looks up, one by one, the entities that were in another row, were not there at all, or
   * teleported.
   */
  private void mendRows(
      Placement placement, InstanceBlock block, StateReader earlier, int sources, boolean all) {
    Field teleports = placement.teleports();
    int suspects = 0;
    if (all) {
      for (; suspects < block.rows; suspects++) {
        snapped[suspects] = suspects;
      }
    } else {
      suspects = addDifferingRows(block, earlier, null, 0);
      if (teleports != null) {
        suspects = addDifferingRows(block, earlier, teleports, suspects);
      }
    }

    for (int i = 0; i < suspects; i++) {
      int row = snapped[i];
      long entity = states.live.entityAt(block.location + row);
      int location = states.find(states.live, entity, placement);
      int before = location == 0 ? 0 : states.findEarlier(earlier, entity, location, placement);
      if (before == 0) {
        snapped[snappedCount++] = row;
        continue;
      }
      for (int column = 0; column < sources; column++) {
        then[column].set(
            row, (float) states.value(earlier, entity, before, placement.source(column)));
      }
    }
  }

  private int addDifferingRows(
      InstanceBlock block, StateReader earlier, @Nullable Field field, int count) {
    int bytes = StateReader.bytes(field);
    liveBits.aim(reader.raw(states.live, block, field));
    FloatSlice old = reader.raw(earlier, block, field);
    long end = (long) bytes * block.rows;
    for (long done = 0; done < end; ) {
      long same =
          MemorySegment.mismatch(
              old.memory,
              old.at + done,
              old.at + end,
              liveBits.memory,
              liveBits.at + done,
              liveBits.at + end);
      if (same < 0) {
        break;
      }
      int row = (int) ((done + same) / bytes);
      snapped[count++] = row;
      done = (row + 1L) * bytes;
    }
    return count;
  }

  private void writeRotation(int sources, int count, boolean blending) {
    toQuaternions(sources, now, nowScratch, count);
    if (blending) {
      toQuaternions(sources, then, thenScratch, count);
      blends.slerp(now, then, lags, count, out);
    } else {
      blends.normalise(now, count, out);
    }
  }

  private void toQuaternions(int sources, FloatSlice[] pose, FloatSlice[] scratch, int rows) {
    if (sources == 4) {
      return;
    }
    FloatSlice y = scratch[InstanceBuffer.ROTATION + 1];
    FloatSlice w = scratch[InstanceBuffer.ROTATION + 3];
    if (sources == 2) {
      blends.heading(pose[InstanceBuffer.ROTATION], pose[InstanceBuffer.ROTATION + 1], rows, y, w);
    } else {
      for (int row = 0; row < rows; row++) {
        double half = sources == 0 ? 0 : pose[InstanceBuffer.ROTATION].get(row) / 2.0;
        y.set(row, (float) Math.sin(half));
        w.set(row, (float) Math.cos(half));
      }
    }
    reader.fill(pose[InstanceBuffer.ROTATION].aim(scratch[InstanceBuffer.ROTATION]), 0);
    pose[InstanceBuffer.ROTATION + 1].aim(y);
    pose[InstanceBuffer.ROTATION + 2].aim(scratch[InstanceBuffer.ROTATION]);
    pose[InstanceBuffer.ROTATION + 3].aim(w);
  }

  private void writeMaterials(LayerExtract layer, InstanceBlock block) {
    FloatSlice target = out[InstanceBuffer.MATERIAL];
    Field field = layer.layer.materialField();
    if (layer.isUntracked(InstanceBlock.MATERIAL)) {
      for (int row = 0; row < block.rows; row++) {
        target.setInt(row, material(layer, block, row));
      }
    } else if (field == null) {
      reader.fill(target, layer.materialIds[0]);
    } else {
      FloatSlice bits = reader.raw(states.live, block, field);
      for (int row = 0; row < block.rows; row++) {
        target.setInt(row, fromPalette(layer, field, bits.bits(row, field.bytes())));
      }
    }
  }

  /** One row's material id, or -1 if it is hidden. */
  int material(LayerExtract layer, InstanceBlock block, int row) {
    if (!layer.match.accepts(block.table, block.firstRow + row)) {
      return -1;
    }
    long entity = states.live.entityAt(block.location + row);
    Layer.Chooser chooser = layer.layer.chooser();
    Field field = layer.layer.materialField();
    if (field != null) {
      return fromPalette(layer, field, states.live.bits(entity, block.location + row, field));
    }
    return fromPalette(layer, chooser == null ? 0 : chooser.choose(states.world, entity));
  }

  private int fromPalette(LayerExtract layer, Field field, long bits) {
    return fromPalette(
        layer,
        field instanceof IntField
            ? (int) bits
            : (int) Math.floor(FieldValues.of(field, bits, states.live.numbers())));
  }

  private static int fromPalette(LayerExtract layer, int place) {
    int[] ids = layer.materialIds;
    return place < 0 ? -1 : ids[place < ids.length ? place : place % ids.length];
  }
}
