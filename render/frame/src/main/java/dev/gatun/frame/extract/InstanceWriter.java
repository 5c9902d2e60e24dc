package dev.gatun.frame.extract;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Computes the parts of a block that a buffer lacks, and gives them to the layer's layout. */
public final class InstanceWriter {
  private static final int Q = InstanceBuffer.ROTATION;

  private final BlendedStates states;
  private final Blends blends;
  private final SourceReader reader;
  private final BlockPair pair;
  private final FieldWriter fields;
  private final FloatSlice[] columns = FloatSlice.several(4);

  InstanceWriter(BlendedStates states, Blends blends) {
    this.states = states;
    this.blends = blends;
    reader = new SourceReader(states, blends);
    pair = new BlockPair(states, blends, reader);
    fields = new FieldWriter(states, blends, reader, pair);
  }

  /**
   * Updates a buffer that holds frame {@code heldFrame}, and returns the bytes of instance data
   * written.
   */
  public long write(LayerExtract layer, InstanceBlock block, MemorySegment target, long heldFrame) {
    boolean isNew = block.placedFrame > heldFrame;
    int parts = block.partsChangedSince(heldFrame) & layer.writtenParts;
    if (parts == 0 && !isNew) {
      return 0;
    }
    LayoutWriter out = layer.out;
    boolean whole = isNew || out.layout.isInterleaved();
    parts = whole ? layer.writtenParts : parts;
    int moving = parts & block.movingParts;
    if (moving != 0) {
      pair.match(layer, block, (moving & InstanceBlock.ROTATION) != 0);
    }
    out.begin(target, block.slot);
    Placement placement = layer.layer.placement();
    if ((parts & InstanceBlock.POSITION) != 0) {
      boolean blending = (moving & InstanceBlock.POSITION) != 0;
      writeAxes(placement.position(), block, InstanceBuffer.POSITION, whole, blending, out);
    }
    if ((parts & InstanceBlock.ROTATION) != 0) {
      writeRotation(placement, block, (moving & InstanceBlock.ROTATION) != 0, out);
    }
    if ((parts & InstanceBlock.SIZE) != 0 && layer.hasScale) {
      writeScale(layer.layer.size(), block, out);
    } else if ((parts & InstanceBlock.SIZE) != 0) {
      writeAxes(layer.layer.size(), block, InstanceBuffer.SIZE, whole, false, out);
    }
    if ((parts & InstanceBlock.MATERIAL) != 0) {
      writeMaterials(layer, block, out);
    }
    if ((parts & InstanceBlock.ROWS) != 0) {
      fields.writeIds(block, out);
    }
    for (int i = 0; i < layer.fields.size(); i++) {
      int part = InstanceBlock.FIRST_FIELD << i;
      if ((parts & part) != 0) {
        fields.write(layer.fields.get(i), layer, block, (moving & part) != 0);
      }
    }
    return out.end(block.rows);
  }

  /** A constant column is written once, so it must be right for rows that come later too. */
  private static int rowsOf(InstanceBlock block, boolean varies) {
    return varies ? block.rows : InstanceSlots.ROWS;
  }

  private void writeAxes(
      List<Source> sources,
      InstanceBlock block,
      int first,
      boolean whole,
      boolean blending,
      LayoutWriter out) {
    for (int axis = 0; axis < 3; axis++) {
      int entry = out.entryOfColumn(first + axis);
      boolean varies = sources.get(axis).field() != null;
      if (entry == LayoutWriter.UNWANTED || !(varies || whole)) {
        continue;
      }
      FloatSlice target = out.column(entry, Format.FLOAT);
      if (varies && blending) {
        blends.lerp(pair.now[axis], pair.then[axis], pair.lags, block.rows, target);
      } else {
        reader.read(sources.get(axis), block, states.live, target);
      }
      out.store(entry, Format.FLOAT, rowsOf(block, varies));
    }
  }

  private void writeScale(List<Source> sources, InstanceBlock block, LayoutWriter out) {
    for (int axis = 0; axis < 3; axis++) {
      pair.read(sources.get(axis), block, axis, false);
    }
    blends.zerosToOnes(pair.now, block.rows, aimColumns(InstanceBuffer.SIZE, 3, out));
    storeColumns(InstanceBuffer.SIZE, 3, block.rows, out);
  }

  private void writeRotation(
      Placement placement, InstanceBlock block, boolean blending, LayoutWriter out) {
    int sources = placement.rotation().size();
    boolean varies = false;
    for (int i = Q; i < Q + sources; i++) {
      if (!blending) {
        pair.read(placement.source(i), block, i, false);
      }
      varies |= placement.source(i).field() != null;
    }
    int rows = rowsOf(block, varies);
    if (out.entryOf(Attribute.Kind.ANGLE) != LayoutWriter.UNWANTED) {
      writeAngle(sources, rows, blending, out);
    }
    if (!out.wantsAnyColumn(Q, 4)) {
      return;
    }
    // The earlier state goes first, since it shares the current one's strips of constants.
    if (blending) {
      toQuaternions(sources, pair.then, pair.thenScratch, rows);
    }
    toQuaternions(sources, pair.now, pair.nowScratch, rows);
    if (blending) {
      blends.slerp(pair.now, pair.then, pair.lags, rows, aimColumns(Q, 4, out));
    } else {
      blends.normalise(pair.now, rows, aimColumns(Q, 4, out));
    }
    storeColumns(Q, 4, rows, out);
  }

  private void writeAngle(int sources, int rows, boolean blending, LayoutWriter out) {
    int entry = out.entryOf(Attribute.Kind.ANGLE);
    FloatSlice target = out.column(entry, Format.FLOAT);
    if (blending) {
      FloatSlice now = toAngles(sources, pair.now, rows, pair.nowScratch[BlockPair.OTHER]);
      FloatSlice then = toAngles(sources, pair.then, rows, pair.thenScratch[BlockPair.OTHER]);
      blends.lerpAngles(now, then, pair.lags, rows, target);
    } else {
      toAngles(sources, pair.now, rows, target);
    }
    out.store(entry, Format.FLOAT, rows);
  }

  private static FloatSlice toAngles(int sources, FloatSlice[] pose, int rows, FloatSlice target) {
    for (int row = 0; row < rows; row++) {
      // Adding zero turns -0 into 0, so that standing still faces forward.
      double angle =
          switch (sources) {
            case 0 -> 0;
            case 1 -> pose[Q].get(row);
            case 2 -> Math.atan2(pose[Q].get(row), pose[Q + 1].get(row) + 0.0);
            default -> 2 * Math.atan2(pose[Q + 1].get(row), pose[Q + 3].get(row) + 0.0);
          };
      target.set(row, (float) angle);
    }
    return target;
  }

  private void toQuaternions(int sources, FloatSlice[] pose, FloatSlice[] scratch, int rows) {
    if (sources == 4) {
      return;
    }
    FloatSlice y = scratch[Q + 1];
    FloatSlice w = scratch[Q + 3];
    if (sources == 0) {
      reader.fill(y, 0);
      reader.fill(w, Float.floatToRawIntBits(1));
    } else if (sources == 2) {
      blends.heading(pose[Q], pose[Q + 1], rows, y, w);
    } else {
      for (int row = 0; row < rows; row++) {
        double half = pose[Q].get(row) / 2.0;
        y.set(row, (float) Math.sin(half));
        w.set(row, (float) Math.cos(half));
      }
    }
    reader.fill(pose[Q].aim(scratch[Q]), 0);
    pose[Q + 1].aim(y);
    pose[Q + 2].aim(scratch[Q]);
    pose[Q + 3].aim(w);
  }

  private FloatSlice[] aimColumns(int first, int count, LayoutWriter out) {
    for (int i = 0; i < count; i++) {
      columns[i].aim(out.column(out.entryOfColumn(first + i), Format.FLOAT));
    }
    return columns;
  }

  private static void storeColumns(int first, int count, int rows, LayoutWriter out) {
    for (int i = 0; i < count; i++) {
      out.store(out.entryOfColumn(first + i), Format.FLOAT, rows);
    }
  }

  private void writeMaterials(LayerExtract layer, InstanceBlock block, LayoutWriter out) {
    int entry = out.entryOf(Attribute.Kind.MATERIAL);
    FloatSlice target = out.column(entry, Format.INT32);
    Field field = layer.layer.materialField();
    if ((layer.untrackedParts & InstanceBlock.MATERIAL) != 0) {
      for (int row = 0; row < block.rows; row++) {
        target.setInt(row, material(layer, block, row));
      }
    } else if (field == null) {
      reader.fill(target, layer.materialIds[0]);
    } else if (field instanceof IntField) {
      FloatSlice places =
          reader.toInts(reader.raw(states.live, block, field), field.bytes(), block.rows);
      for (int row = 0; row < block.rows; row++) {
        target.setInt(row, fromPalette(layer, places.getInt(row)));
      }
    } else {
      FloatSlice bits = reader.raw(states.live, block, field);
      for (int row = 0; row < block.rows; row++) {
        target.setInt(row, fromPalette(layer, field, bits.bits(row, field.bytes())));
      }
    }
    boolean varies = (layer.varyingParts & InstanceBlock.MATERIAL) != 0;
    out.store(entry, Format.INT32, rowsOf(block, varies));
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
    return fromPalette(layer, (int) Math.floor(states.live.numbers().valueOf(field, bits)));
  }

  private static int fromPalette(LayerExtract layer, int place) {
    int[] ids = layer.materialIds;
    return place < 0 ? -1 : ids[place < ids.length ? place : place % ids.length];
  }
}
