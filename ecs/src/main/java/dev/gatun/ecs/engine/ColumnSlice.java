package dev.gatun.ecs.engine;

import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.MemorySegment;

/** Where some rows of a column lie in memory, packed and little-endian. It is reused. */
public class ColumnSlice {
  public MemorySegment memory = MemorySegment.NULL;

  /** The first row's offset in {@link #memory}. */
  public long at;

  public final long bits(int row, int bytes) {
    return LittleEndian.read(memory, at + (long) bytes * row, bytes);
  }
}
