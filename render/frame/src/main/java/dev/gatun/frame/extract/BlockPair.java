package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import org.jspecify.annotations.Nullable;

/**
 * One block's values in both states of a frame, row for row the same entities, and how far each row
 * lags behind the current one. It knows nothing of buffers or layouts.
 */
final class BlockPair {
  /** The strip after a placement's seven, for any other source. */
  static final int OTHER = InstanceBuffer.SIZE;

  final FloatSlice[] now = FloatSlice.several(OTHER + 1);
  final FloatSlice[] then = FloatSlice.several(OTHER + 1);
  final FloatSlice[] nowScratch = FloatSlice.scratch(OTHER + 1, InstanceSlots.COLUMN_BYTES);
  final FloatSlice[] thenScratch = FloatSlice.scratch(OTHER + 1, InstanceSlots.COLUMN_BYTES);
  final FloatSlice lags = new FloatSlice();

  private final BlendedStates states;
  private final Blends blends;
  private final SourceReader reader;
  private final FloatSlice lagScratch = FloatSlice.scratch(1, InstanceSlots.COLUMN_BYTES)[0];

  /** Made when a block first has rows outside a prediction area. */
  private @Nullable OutsideRows outside;

  // The rows whose entity may have lain elsewhere, and where: 0 if it is new or has teleported.
  private final int[] movedRows = new int[2 * InstanceSlots.ROWS];
  private final int[] movedFrom = new int[2 * InstanceSlots.ROWS];
  private int movedCount;

  private StateReader earlier;

  BlockPair(BlendedStates states, Blends blends, SourceReader reader) {
    this.states = states;
    this.blends = blends;
    this.reader = reader;
    earlier = states.live;
  }

  /**
   * Finds each row's earlier place and its lag. Reads the position into the first strips, and if
   * asked the rotation into the next.
   */
  void match(LayerExtract layer, InstanceBlock block, boolean withRotation) {
    Placement placement = layer.layer.placement();
    earlier = layer.lag > 0 ? states.at(layer.earlierTick) : states.live;
    findMovedRows(layer, block);
    for (int i = 0; i < (withRotation || block.hasOutside ? placement.sources() : 3); i++) {
      read(placement.source(i), block, i, true);
    }
    float snap = (float) placement.snapDistance();
    blends.lags(now, then, layer.lag, snap * snap, block.rows, lags.aim(lagScratch));
    for (int i = 0; i < movedCount; i++) {
      if (movedFrom[i] == 0) {
        lags.set(movedRows[i], 0);
      }
    }
    if (states.teleports.begin(states.live, block.location)) {
      for (int row = 0; row < block.rows; row++) {
        if (states.teleports.teleported(earlier, block.location + row)) {
          lags.set(row, 0);
        }
      }
    }
    if (block.hasOutside) {
      outside = outside != null ? outside : new OutsideRows(states, blends, reader);
      outside.replacePose(layer, block, this);
    }
  }

  /** After {@link #match}, reads a field of both states into the strip {@link #OTHER}. */
  void readField(Source source, Field field, LayerExtract layer, InstanceBlock block) {
    read(source, block, OTHER, true);
    if (outside != null && block.hasOutside && earlier.isInTables(field)) {
      outside.replaceField(source, field, layer.layer.placement(), block, this);
    }
  }

  /** Aims a strip of {@link #now} at a source, and after {@link #match} also of {@link #then}. */
  void read(Source source, InstanceBlock block, int strip, boolean bothStates) {
    reader.lend(source, block, states.live, nowScratch[strip], now[strip]);
    Field field = source.field();
    if (!bothStates || field == null) {
      then[strip].aim(now[strip]);
    } else if (!earlier.isInTables(field)) {
      then[strip].aim(thenScratch[strip]);
      for (int row = 0; row < block.rows; row++) {
        int before = earlier.locate(states.live.entityAt(block.location + row));
        mend(source, field, block, strip, row, before);
      }
    } else if (movedCount == 0) {
      reader.lend(source, block, earlier, thenScratch[strip], then[strip]);
    } else {
      // Mending writes, so it needs a copy.
      reader.read(source, block, earlier, then[strip].aim(thenScratch[strip]));
      for (int i = 0; i < movedCount; i++) {
        mend(source, field, block, strip, movedRows[i], movedFrom[i]);
      }
    }
  }

  /** An entity that lacks the field in either state keeps its current value. */
  private void mend(
      Source source, Field field, InstanceBlock block, int strip, int row, int before) {
    long entity = states.live.entityAt(block.location + row);
    boolean inBoth =
        before != 0
            && earlier.has(entity, before, field)
            && states.live.has(entity, block.location + row, field);
    then[strip].set(
        row, inBoth ? (float) states.value(earlier, entity, before, source) : now[strip].get(row));
  }

  private void findMovedRows(LayerExtract layer, InstanceBlock block) {
    Placement placement = layer.layer.placement();
    movedCount = 0;
    if (layer.hasUntrackedPose()) {
      for (; movedCount < block.rows; movedCount++) {
        movedRows[movedCount] = movedCount;
      }
    } else {
      if (!block.hasSameRowsAs(layer.earlierTick)) {
        addDifferingRows(block, null);
      }
      if (placement.teleports() != null) {
        addDifferingRows(block, placement.teleports());
      }
    }
    for (int i = 0; i < movedCount; i++) {
      long entity = states.live.entityAt(block.location + movedRows[i]);
      int location = states.find(states.live, entity, placement);
      int before = location == 0 ? 0 : states.find(earlier, entity, placement);
      Field teleports = placement.teleports();
      movedFrom[i] =
          before == 0 || Teleports.marks(teleports, entity, earlier, before, states.live, location)
              ? 0
              : before;
    }
  }

  private void addDifferingRows(InstanceBlock block, @Nullable Field field) {
    movedCount = reader.addDifferingRows(block, earlier, field, movedRows, movedCount);
  }
}
