package dev.gatun.frame;

import dev.gatun.frame.extract.InstanceSlots;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Memory that a host lends for instance data, such as a mapped GPU buffer. Composing only writes to
 * it, and only what changed since this same buffer was last composed into. So keep one for each
 * frame in flight, and let nothing else write to it. It belongs to the thread that composes frames,
 * unless a {@link FrameExchange} has passed it on.
 *
 * <p>The frame body's {@link InstanceLayout} says what lies where. The constants and the methods
 * that take a column are for the standard one. That is a row of blocks, each with {@value
 * #BLOCK_ROWS} instances in {@value #COLUMNS} columns of little-endian 4-byte values:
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
  private InstanceLayout layout = InstanceLayout.STANDARD;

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

  /** The byte offset of one value in the standard layout. */
  public static long offset(int instance, int column) {
    return InstanceLayout.STANDARD.offset(instance, InstanceLayout.STANDARD.entries().get(column));
  }

  /** The memory in use now. */
  public MemorySegment memory() {
    return memory;
  }

  /** The layout of the frame that it holds. */
  public InstanceLayout layout() {
    return layout;
  }

  /** Reads one float of the standard layout, which is slow in most GPU memory. */
  public float get(int instance, int column) {
    return memory.get(LittleEndian.FLOAT, offset(instance, column));
  }

  /** Reads one attribute of any layout. */
  public double get(int instance, Attribute attribute) {
    InstanceLayout.Entry entry = layout.entry(attribute);
    return entry.format().decode(bits(instance, entry));
  }

  /** Reads one attribute as a whole number, exactly: an id, for one. */
  public long getLong(int instance, Attribute attribute) {
    InstanceLayout.Entry entry = layout.entry(attribute);
    return entry.format() == Format.INT64
        ? bits(instance, entry)
        : (long) Math.floor(get(instance, attribute));
  }

  /** Reads an instance's material number. */
  public int material(int instance) {
    return (int) getLong(instance, Attribute.MATERIAL);
  }

  long bits(int instance, InstanceLayout.Entry entry) {
    return LittleEndian.read(memory, layout.offset(instance, entry), entry.format().bytes());
  }

  /** Frame numbers mean something only to the body that counted them. */
  @SuppressWarnings("ReferenceEquality")
  void claimFor(Object body, InstanceLayout itsLayout) {
    if (writer != body) {
      writer = body;
      layout = itsLayout;
      heldFrame = 0;
    }
  }

  boolean holds(int blocks) {
    return bytesFor(blocks) <= memory.byteSize();
  }

  void reserve(int blocks) {
    if (holds(blocks)) {
      return;
    }
    heldFrame = 0;
    if (allocator != null) {
      memory = requireWritable(allocator.apply(bytesFor(blocks + blocks / 4 + 4)));
    }
    if (!holds(blocks)) {
      throw new IllegalStateException(
          "This frame needs an instance buffer of "
              + bytesFor(blocks)
              + " bytes, but has "
              + memory.byteSize()
              + ". Lend a larger one, or use InstanceBuffer.growing.");
    }
  }

  private long bytesFor(int blocks) {
    return layout.bytesFor((long) blocks * BLOCK_ROWS);
  }

  private static MemorySegment requireWritable(MemorySegment memory) {
    if (memory.isReadOnly() || !memory.isNative()) {
      throw new IllegalArgumentException(
          "An instance buffer must be writable native memory. Take it from an Arena, or from a direct buffer.");
    }
    return memory;
  }
}
