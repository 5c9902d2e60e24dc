package dev.gatun.frame;

import dev.gatun.frame.extract.InstanceSlots;
import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Memory that a host lends for instance data, such as a mapped GPU buffer. Composing only writes to
 * it, and only what changed since this same buffer was last composed into. So keep one for each
 * frame in flight, and let nothing else write to it. It belongs to the thread that composes frames.
 *
 * <p>It is a row of blocks, each with {@value #BLOCK_ROWS} instances in {@value #COLUMNS} columns
 * of little-endian 4-byte values:
 *
 * <pre>
 * | x | y | z | rotation x | y | z | w | size x | y | z | material |   | x | y | ...
 *   floats                                                an int; -1 hides the instance
 * </pre>
 */
public final class InstanceBuffer {
  /** The instances in one block. */
  public static final int BLOCK_ROWS = InstanceSlots.ROWS;

  /** The columns in one block. */
  public static final int COLUMNS = 11;

  /** The first of the three columns of position. */
  public static final int POSITION = 0;

  /** The first of the four columns of rotation, a unit quaternion. */
  public static final int ROTATION = 3;

  /** The first of the three columns of size. */
  public static final int SIZE = 7;

  /** The column of material numbers. */
  public static final int MATERIAL = 10;

  private final @Nullable LongFunction<MemorySegment> allocator;
  private MemorySegment memory;
  private @Nullable Object writer;

  /** The frame whose instances this holds, or 0 for none. */
  long heldFrame;

  private InstanceBuffer(MemorySegment memory, @Nullable LongFunction<MemorySegment> allocator) {
    this.memory = memory;
    this.allocator = allocator;
  }

  /** A buffer of a fixed size. A frame that does not fit throws, and says what it needs. */
  public static InstanceBuffer over(MemorySegment memory) {
    return new InstanceBuffer(requireWritable(memory), null);
  }

  /**
   * A buffer that asks for new memory, of at least so many bytes, when it needs more. The old is
   * then no longer used.
   */
  public static InstanceBuffer growing(LongFunction<MemorySegment> allocator) {
    return new InstanceBuffer(MemorySegment.NULL, Objects.requireNonNull(allocator, "allocator"));
  }

  /** A growing buffer in native memory that the garbage collector frees. */
  public static InstanceBuffer growing() {
    return growing(bytes -> Arena.ofAuto().allocate(bytes, 64));
  }

  /** The byte offset of one value. */
  public static long offset(int instance, int column) {
    return InstanceSlots.offset(instance / BLOCK_ROWS, column)
        + (long) Float.BYTES * (instance % BLOCK_ROWS);
  }

  /** The memory in use now. */
  public MemorySegment memory() {
    return memory;
  }

  /** Reads one float, which is slow in most GPU memory. */
  public float get(int instance, int column) {
    return memory.get(LittleEndian.FLOAT, offset(instance, column));
  }

  /** Reads an instance's material number. */
  public int material(int instance) {
    return memory.get(LittleEndian.INT, offset(instance, MATERIAL));
  }

  /** Frame numbers mean something only to the body that counted them. */
  @SuppressWarnings("ReferenceEquality")
  void claimFor(Object body) {
    if (writer != body) {
      writer = body;
      heldFrame = 0;
    }
  }

  boolean holds(int blocks) {
    return InstanceSlots.offset(blocks, 0) <= memory.byteSize();
  }

  void reserve(int blocks) {
    if (holds(blocks)) {
      return;
    }
    heldFrame = 0;
    if (allocator != null) {
      memory = requireWritable(allocator.apply(InstanceSlots.offset(blocks + blocks / 4 + 4, 0)));
    }
    if (!holds(blocks)) {
      throw new IllegalStateException(
          "This frame needs an instance buffer of "
              + InstanceSlots.offset(blocks, 0)
              + " bytes, but has "
              + memory.byteSize()
              + ". Lend a larger one, or use InstanceBuffer.growing.");
    }
  }

  private static MemorySegment requireWritable(MemorySegment memory) {
    if (memory.isReadOnly() || !memory.isNative()) {
      throw new IllegalArgumentException(
          "An instance buffer must be writable native memory. Take it from an Arena, or from a direct buffer.");
    }
    return memory;
  }
}
