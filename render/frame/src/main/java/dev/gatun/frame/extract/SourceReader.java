package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Source;
import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reads one block's part of a source as floats, from the live state or a retained one. */
final class SourceReader {
  private final BlendedStates states;
  private final Blends blends;
  private final FloatSlice scratch = FloatSlice.scratch(1, 2 * InstanceSlots.COLUMN_BYTES)[0];
  private final FloatSlice widened = FloatSlice.scratch(1, InstanceSlots.COLUMN_BYTES)[0];
  private final FloatSlice raw = new FloatSlice();
  private final FloatSlice liveBits = new FloatSlice();

  SourceReader(BlendedStates states, Blends blends) {
    this.states = states;
    this.blends = blends;
  }

  /**
   * Aims {@code result} at the values: at the column itself if it holds them as they are, or else
   * at {@code spare}.
   */
  void lend(
      Source source, InstanceBlock block, StateReader state, FloatSlice spare, FloatSlice result) {
    if (!isPlainFloat(source)
        || !state.lend(source.field(), block.location, InstanceSlots.ROWS, result)) {
      read(source, block, state, result.aim(spare));
    }
  }

  /**
   * Writes the values. A retained state's go by row, so the caller mends the rows that held another
   * entity.
   */
  void read(Source source, InstanceBlock block, StateReader state, FloatSlice target) {
    Field field = source.field();
    if (field == null) {
      fill(target, Float.floatToRawIntBits((float) source.offset()));
    } else if (!state.isInTables(field)) {
      readByEntity(source, field, block, state, target);
    } else if (isPlainFloat(source)) {
      state.copy(field, block.location, InstanceSlots.ROWS, target);
    } else {
      convert(source, field, raw(state, block, field), block.rows, target);
    }
  }

  /** Sets all rows of a block's column to the same bits. */
  void fill(FloatSlice target, int bits) {
    states.live.kernels().fill(target.memory, target.at, InstanceSlots.ROWS, bits);
  }

  private void convert(Source source, Field field, FloatSlice bits, int rows, FloatSlice target) {
    Numbers numbers = states.live.numbers();
    if (numbers.isFloat(field)) {
      blends.scaleFloats(bits, (float) source.factor(), (float) source.offset(), rows, target);
    } else if (field.bytes() <= Integer.BYTES) {
      blends.scaleInts(
          toInts(bits, field.bytes(), rows),
          (float) (source.factor() * numbers.valueOf(field, 1)),
          (float) source.offset(),
          rows,
          target);
    } else {
      for (int row = 0; row < rows; row++) {
        target.set(row, (float) states.value(source, field, bits.bits(row, field.bytes())));
      }
    }
  }

  /**
   * Values of up to four bytes as ints, good until the next call. Each width has its own loop,
   * since a read of any width is several times slower where the JIT does not inline it.
   */
  FloatSlice toInts(FloatSlice bits, int bytes, int rows) {
    if (bytes == Integer.BYTES) {
      return bits;
    }
    MemorySegment from = bits.memory;
    long fromAt = bits.at;
    MemorySegment to = widened.memory;
    if (bytes == 1) {
      for (int row = 0; row < rows; row++) {
        to.set(LittleEndian.INT, 4L * row, from.get(LittleEndian.BYTE, fromAt + row));
      }
    } else {
      for (int row = 0; row < rows; row++) {
        to.set(LittleEndian.INT, 4L * row, from.get(LittleEndian.SHORT, fromAt + 2L * row));
      }
    }
    return widened;
  }

  private void readByEntity(
      Source source, Field field, InstanceBlock block, StateReader state, FloatSlice target) {
    for (int row = 0; row < block.rows; row++) {
      int location = block.location + row;
      long entity = states.live.entityAt(location);
      target.set(
          row,
          state.has(entity, location, field)
              ? (float) states.value(state, entity, location, source)
              : 0);
    }
  }

  /**
   * A block's bits of a field, or with null its handles. The result is good until the next call.
   */
  FloatSlice raw(StateReader state, InstanceBlock block, @Nullable Field field) {
    if (!state.lend(field, block.location, InstanceSlots.ROWS, raw)) {
      state.copy(field, block.location, InstanceSlots.ROWS, raw.aim(scratch));
    }
    return raw;
  }

  /**
   * Appends the rows in which a state's field, or with null its handle, is not the live one's.
   * Returns the new count.
   */
  int addDifferingRows(
      InstanceBlock block, StateReader earlier, @Nullable Field field, int[] rows, int count) {
    int bytes = StateReader.bytes(field);
    liveBits.aim(raw(states.live, block, field));
    FloatSlice old = raw(earlier, block, field);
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
      rows[count++] = row;
      done = (row + 1L) * bytes;
    }
    return count;
  }

  private boolean isPlainFloat(Source source) {
    Field field = source.field();
    return field != null
        && source.factor() == 1
        && source.offset() == 0
        && states.live.isInTables(field)
        && states.live.numbers().isFloat(field);
  }
}
