package dev.gatun.frame.layout;

import dev.gatun.ecs.engine.ChangedRows;
import java.util.ArrayList;
import java.util.List;

/**
 * Where each attribute of each instance lies in a buffer. Every attribute has an offset within an
 * instance. Interleaved, that is where it lies. By column, the instances form blocks, and its
 * column starts at that offset times the instances of a block:
 *
 * <pre>
 * interleaved  | x y team | x y team | x y team | ...
 * by column    | x x x ... | y y y ... | team team team ... |   | x x x ...
 * </pre>
 *
 * <p>Immutable: each method gives a changed copy, or throws an {@link IllegalArgumentException}.
 * Begin with a static method, since a later release may add components.
 *
 * @param instanceBytes the size of one instance: interleaved, the stride
 * @param blockInstances how many instances share their columns, or 1 if they are interleaved
 */
public record InstanceLayout(int instanceBytes, int blockInstances, List<Entry> entries) {
  /** The most bytes of one instance. */
  public static final int MAX_INSTANCE_BYTES = 256;

  /** The most attributes that are fields of the game's. */
  public static final int MAX_FIELDS = 24;

  /** The most instances of one batch. A batch starts at a multiple of this. */
  public static final int BATCH_INSTANCES = ChangedRows.GROUP_ROWS;

  /** What Gatun's renderer draws: position, rotation, size and material, by column. */
  public static final InstanceLayout STANDARD =
      byColumn(44)
          .position(0, Format.FLOAT)
          .rotation(12, Format.FLOAT)
          .size(28, Format.FLOAT)
          .add(Attribute.MATERIAL, 40, Format.INT32);

  /**
   * One attribute's place. Immutable.
   *
   * @param offset in bytes, within an instance
   */
  public record Entry(Attribute attribute, int offset, Format format) {
    /** Checks the alignment, and that the format suits the attribute. */
    public Entry {
      int alignment = Math.min(format.bytes(), Integer.BYTES);
      require(
          offset >= 0 && offset % alignment == 0,
          "The offset of %s, as %s, must be 0 or more and a multiple of %s, not %s.",
          attribute,
          format,
          alignment,
          offset);
      require(
          !attribute.isId() || format == Format.INT64,
          "%s names an entity, so its format must be INT64, not %s.",
          attribute,
          format);
      require(
          attribute.kind() != Attribute.Kind.MATERIAL
              || format == Format.FLOAT
              || (format.isInteger() && format.holds(-1L)),
          "The material is -1 for a hidden instance, so it needs a signed integer or FLOAT, not %s.",
          format);
    }

    private int end() {
      return offset + format.bytes();
    }
  }

  /** Checks the sizes, and that the entries fit beside each other. */
  public InstanceLayout {
    entries = List.copyOf(entries);
    require(
        instanceBytes > 0 && instanceBytes <= MAX_INSTANCE_BYTES && instanceBytes % 4 == 0,
        "An instance takes a multiple of 4 bytes, from 4 to %s, not %s.",
        MAX_INSTANCE_BYTES,
        instanceBytes);
    require(
        blockInstances == 1 || (blockInstances > 0 && blockInstances % BATCH_INSTANCES == 0),
        "A block of columns holds a multiple of %s instances, not %s.",
        BATCH_INSTANCES,
        blockInstances);
    require(
        entries.stream().filter(entry -> entry.attribute.field() != null).count() <= MAX_FIELDS,
        "A layout has at most %s fields. Leave some out.",
        MAX_FIELDS);
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      require(
          entry.offset <= instanceBytes - entry.format.bytes(),
          "%s at offset %s does not fit an instance of %s bytes. Move it, or make instances larger.",
          entry.attribute,
          entry.offset,
          instanceBytes);
      for (Entry other : entries.subList(0, i)) {
        require(
            !other.attribute.equals(entry.attribute),
            "The layout has %s twice. Add it once.",
            entry.attribute);
        require(
            entry.end() <= other.offset || other.end() <= entry.offset,
            "%s at offset %s overlaps %s, which takes bytes %s to %s. Move one.",
            entry.attribute,
            entry.offset,
            other.attribute,
            other.offset,
            other.end() - 1);
      }
    }
  }

  /** An empty layout in which each instance lies in one piece. */
  public static InstanceLayout interleaved(int strideBytes) {
    return new InstanceLayout(strideBytes, 1, List.of());
  }

  /** An empty layout in which each batch has its own columns. */
  public static InstanceLayout byColumn(int instanceBytes) {
    return byColumn(instanceBytes, BATCH_INSTANCES);
  }

  /**
   * The same with longer columns, of a multiple of {@link #BATCH_INSTANCES}. With as many as a
   * buffer holds, each attribute is one array.
   */
  public static InstanceLayout byColumn(int instanceBytes, int blockInstances) {
    return new InstanceLayout(instanceBytes, blockInstances, List.of());
  }

  /** Adds an attribute. */
  public InstanceLayout add(Attribute attribute, int offset, Format format) {
    List<Entry> more = new ArrayList<>(entries);
    more.add(new Entry(attribute, offset, format));
    return new InstanceLayout(instanceBytes, blockInstances, more);
  }

  /** Adds the blended position's x, y and z, one after the other. */
  public InstanceLayout position(int offset, Format format) {
    return addRun(offset, format, Attribute.Kind.X, Attribute.Kind.Y, Attribute.Kind.Z);
  }

  /** Adds the blended rotation, as a unit quaternion's x, y, z and w. */
  public InstanceLayout rotation(int offset, Format format) {
    return addRun(
        offset,
        format,
        Attribute.Kind.ROTATION_X,
        Attribute.Kind.ROTATION_Y,
        Attribute.Kind.ROTATION_Z,
        Attribute.Kind.ROTATION_W);
  }

  /** Adds the size along x, y and z. */
  public InstanceLayout size(int offset, Format format) {
    return addRun(
        offset, format, Attribute.Kind.SIZE_X, Attribute.Kind.SIZE_Y, Attribute.Kind.SIZE_Z);
  }

  /** Whether each instance lies in one piece. */
  public boolean isInterleaved() {
    return blockInstances == 1;
  }

  /** An attribute's place in {@link #entries}, or -1. */
  public int indexOf(Attribute attribute) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).attribute.equals(attribute)) {
        return i;
      }
    }
    return -1;
  }

  /** An attribute's entry, which the layout must have. */
  public Entry entry(Attribute attribute) {
    int index = indexOf(attribute);
    if (index < 0) {
      throw new IllegalArgumentException("The layout lacks " + attribute + ". Add it.");
    }
    return entries.get(index);
  }

  /** The byte offset in a buffer of one instance's value. */
  public long offset(int instance, Entry entry) {
    int row = instance % blockInstances;
    return (long) (instance - row) * instanceBytes
        + (long) entry.offset * blockInstances
        + (long) row * entry.format.bytes();
  }

  /** The size of a buffer for this many instances. */
  public long bytesFor(long instances) {
    return Math.ceilDiv(instances, blockInstances) * blockInstances * instanceBytes;
  }

  private InstanceLayout addRun(int offset, Format format, Attribute.Kind... kinds) {
    InstanceLayout layout = this;
    for (int i = 0; i < kinds.length; i++) {
      layout = layout.add(Attribute.of(kinds[i]), offset + i * format.bytes(), format);
    }
    return layout;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void require(boolean holds, String message, Object... values) {
    if (!holds) {
      throw new IllegalArgumentException(message.formatted(values));
    }
  }
}
