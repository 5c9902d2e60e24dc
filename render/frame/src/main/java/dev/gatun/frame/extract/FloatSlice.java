package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.ColumnSlice;
import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.stream.Stream;

/**
 * One column of one block, wherever it lies: in the world, in scratch memory or in an instance
 * buffer.
 */
final class FloatSlice extends ColumnSlice {
  static FloatSlice[] several(int count) {
    return Stream.generate(FloatSlice::new).limit(count).toArray(FloatSlice[]::new);
  }

  /**
   * Scratch strips, set a little apart so that their rows do not compete for the same cache sets.
   */
  static FloatSlice[] scratch(int count, int bytes) {
    MemorySegment all = Arena.ofAuto().allocate(count * (bytes + 320L), 64);
    FloatSlice[] strips = several(count);
    for (int i = 0; i < count; i++) {
      strips[i].aim(all, i * (bytes + 320L));
    }
    return strips;
  }

  FloatSlice aim(MemorySegment memory, long at) {
    this.memory = memory;
    this.at = at;
    return this;
  }

  FloatSlice aim(FloatSlice other) {
    return aim(other.memory, other.at);
  }

  float get(int row) {
    return memory.get(LittleEndian.FLOAT, at + 4L * row);
  }

  int getInt(int row) {
    return memory.get(LittleEndian.INT, at + 4L * row);
  }

  void set(int row, float value) {
    memory.set(LittleEndian.FLOAT, at + 4L * row, value);
  }

  void setInt(int row, int value) {
    memory.set(LittleEndian.INT, at + 4L * row, value);
  }
}
