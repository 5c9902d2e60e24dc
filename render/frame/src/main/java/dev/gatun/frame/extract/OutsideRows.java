package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows that lie outside the prediction areas into a {@link BlockPair}, in place of what
 * the last two states say of them. It reads whole columns at the outside time, and then goes
 * through the exceptions: the rows that are predicted, fading, or were not the same entity then.
 */
final class OutsideRows {
  private static final int WORDS = InstanceSlots.ROWS / Long.SIZE;
  private static final int STRIPS = BlockPair.OTHER + 1;

  private final BlendedStates states;
  private final Blends blends;
  private final SourceReader reader;
  private final EntitySample sample;
  private final FloatSlice[] now = FloatSlice.scratch(STRIPS, InstanceSlots.COLUMN_BYTES);
  private final FloatSlice[] then = FloatSlice.scratch(STRIPS, InstanceSlots.COLUMN_BYTES);
  private final FloatSlice lags = FloatSlice.scratch(1, InstanceSlots.COLUMN_BYTES)[0];
  private final long[] isException = new long[WORDS];
  private final int[] differing = new int[InstanceSlots.ROWS];

  // The exceptions, and the record of each.
  private final int[] rows = new int[InstanceSlots.ROWS];
  private final Crossings.@Nullable Tracked[] records = new Crossings.Tracked[InstanceSlots.ROWS];
  private int count;

  private StateReader later;
  private StateReader earlier;

  OutsideRows(BlendedStates states, Blends blends, SourceReader reader) {
    this.states = states;
    this.blends = blends;
    this.reader = reader;
    sample = states.sample;
    later = states.live;
    earlier = states.live;
  }

  /** Replaces the lags and all the placement's strips, which the pair must have read. */
  void replacePose(LayerExtract layer, InstanceBlock block, BlockPair pair) {
    Placement placement = layer.layer.placement();
    DrawnTime moment = states.areas.outside;
    Crossings crossings = states.areas.of(placement, states);
    later = states.at(moment.tick);
    earlier = moment.blends(placement) ? states.at(moment.earlierTick(placement)) : later;
    findExceptions(layer, block, crossings);
    int sources = placement.sources();
    for (int i = 0; i < sources; i++) {
      readColumns(placement.source(i), block, i);
    }
    float snap = (float) placement.snapDistance();
    blends.lags(now, then, moment.lag(placement), snap * snap, block.rows, lags);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long entity = states.live.entityAt(block.location + row);
      Crossings.Tracked tracked = crossings.follow(states, entity, block.location + row);
      records[i] = tracked;
      if (!takeOutside(entity, placement, tracked)) {
        for (int strip = 0; strip < sources; strip++) {
          sample.now[strip] = pair.now[strip].get(row);
          sample.then[strip] = pair.then[strip].get(row);
        }
        sample.lag = pair.lags.get(row);
      }
      if (tracked != null) {
        crossings.apply(tracked, sample);
      }
      for (int strip = 0; strip < sources; strip++) {
        now[strip].set(row, (float) sample.now[strip]);
        then[strip].set(row, (float) sample.then[strip]);
      }
      lags.set(row, sample.lag);
    }
    for (int strip = 0; strip < sources; strip++) {
      pair.now[strip].aim(now[strip]);
      pair.then[strip].aim(then[strip]);
    }
    pair.lags.aim(lags);
  }

  /** Then does the same for a blended field of the tables, which the pair has just read. */
  void replaceField(
      Source source, Field field, Placement placement, InstanceBlock block, BlockPair pair) {
    int strip = BlockPair.OTHER;
    readColumns(source, block, strip);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long entity = states.live.entityAt(block.location + row);
      float value = pair.now[strip].get(row);
      float before = pair.then[strip].get(row);
      if (takeOutside(entity, placement, records[i])) {
        value = valueOr(value, source, field, entity, sample.later, sample.laterAt);
        before = valueOr(value, source, field, entity, sample.earlier, sample.earlierAt);
      }
      now[strip].set(row, value);
      then[strip].set(row, before);
    }
    pair.now[strip].aim(now[strip]);
    pair.then[strip].aim(then[strip]);
  }

  private float valueOr(
      float absent, Source source, Field field, long entity, StateReader state, int location) {
    return state.has(entity, location, field)
        ? (float) states.value(state, entity, location, source)
        : absent;
  }

  private boolean takeOutside(
      long entity, Placement placement, Crossings.@Nullable Tracked tracked) {
    return (tracked == null || !tracked.isInside)
        && sample.take(
            entity, placement, states.areas.outside, tracked == null ? 0 : tracked.firstTick);
  }

  private void readColumns(Source source, InstanceBlock block, int strip) {
    reader.read(source, block, later, now[strip]);
    reader.read(source, block, earlier, then[strip]);
  }

  private void findExceptions(LayerExtract layer, InstanceBlock block, Crossings crossings) {
    for (int word = 0; word < WORDS; word++) {
      int location = block.location + word * Long.SIZE;
      isException[word] =
          crossings.marks(location)
              | (states.areas.isPartial ? ~states.live.leftOutWord(location) : 0);
    }
    if (layer.hasUntrackedPose()
        || states.areas.outside.ahead > 0
        || states.teleports.begin(states.live, block.location)) {
      Arrays.fill(isException, -1);
    } else {
      addDifferingRows(block, null);
      if (layer.layer.placement().teleports() != null) {
        addDifferingRows(block, layer.layer.placement().teleports());
      }
    }
    count = 0;
    for (int word = 0; word < WORDS; word++) {
      for (long left = isException[word]; left != 0; left &= left - 1) {
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        if (row < block.rows) {
          rows[count++] = row;
        }
      }
    }
  }

  private void addDifferingRows(InstanceBlock block, @Nullable Field field) {
    for (int state = 0; state < 2; state++) {
      int found = reader.addDifferingRows(block, state == 0 ? later : earlier, field, differing, 0);
      for (int i = 0; i < found; i++) {
        isException[differing[i] / Long.SIZE] |= 1L << differing[i];
      }
    }
  }
}
