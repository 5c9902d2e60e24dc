package dev.gatun.frame.extract;

import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Stores one block's columns of values as a layout wants them. A column that the layout keeps as it
 * is computed goes straight into the buffer. Interleaved instances are gathered in a strip for each
 * of their words, and then written whole and in order, since mapped memory is slow at anything
 * else.
 */
public final class LayoutWriter {
  /** In place of an entry: a column that the layout does not want. */
  static final int UNWANTED = -1;

  public final InstanceLayout layout;

  private final Blends blends;
  private final InstanceLayout.Entry[] entries;
  private final int[] byKind;
  private final FloatSlice[] words;

  /**
   * For each entry, and last for what is unwanted, room for values that are yet to be converted.
   */
  private final FloatSlice[] unconverted;

  private final FloatSlice[] places;
  private MemorySegment target = MemorySegment.NULL;
  private int firstInstance;
  private int bytesPerRow;

  LayoutWriter(InstanceLayout layout, Blends blends) {
    this.layout = layout;
    this.blends = blends;
    entries = layout.entries().toArray(InstanceLayout.Entry[]::new);
    byKind =
        Arrays.stream(Attribute.Kind.values())
            .filter(kind -> kind != Attribute.Kind.FIELD)
            .mapToInt(kind -> layout.indexOf(Attribute.of(kind)))
            .toArray();
    int wordCount = layout.isInterleaved() ? layout.instanceBytes() / Integer.BYTES : 0;
    words = FloatSlice.scratch(wordCount, InstanceSlots.COLUMN_BYTES);
    unconverted = FloatSlice.scratch(entries.length + 1, InstanceSlots.COLUMN_BYTES);
    places = FloatSlice.several(entries.length);
    for (int i = 0; wordCount > 0 && i < entries.length; i++) {
      FloatSlice word = words[entries[i].offset() / Integer.BYTES];
      places[i].aim(word.memory, word.at + entries[i].offset() % Integer.BYTES);
    }
  }

  /** A value's bits in an entry's format. Throws if it does not fit. */
  public static long encode(InstanceLayout.Entry entry, double value) {
    if (!entry.format().holds(value)) {
      throw doesNotFit(entry, value);
    }
    return entry.format().encode(value);
  }

  /** The entry of one of the standard layout's columns, or {@link #UNWANTED}. */
  int entryOfColumn(int column) {
    return byKind[column];
  }

  @SuppressWarnings("EnumOrdinal")
  int entryOf(Attribute.Kind kind) {
    return byKind[kind.ordinal()];
  }

  boolean wantsAnyColumn(int first, int count) {
    for (int column = first; column < first + count; column++) {
      if (byKind[column] != UNWANTED) {
        return true;
      }
    }
    return false;
  }

  long encode(int entry, double value) {
    return encode(entries[entry], value);
  }

  Format format(int entry) {
    return entries[entry].format();
  }

  void begin(MemorySegment buffer, int slot) {
    target = buffer;
    firstInstance = slot * InstanceSlots.ROWS;
    bytesPerRow = 0;
    for (int i = 0; words.length == 0 && i < entries.length; i++) {
      places[i].aim(buffer, layout.offset(firstInstance, entries[i]));
    }
  }

  /**
   * Where to put an entry's values, which are {@code FLOAT} or {@code INT32}. Call {@link #store}
   * once they are there.
   */
  FloatSlice column(int entry, Format computed) {
    if (entry == UNWANTED) {
      return unconverted[entries.length];
    }
    return format(entry) == computed ? places[entry] : unconverted[entry];
  }

  void store(int entry, Format computed, int rows) {
    if (entry == UNWANTED) {
      return;
    }
    bytesPerRow += format(entry).bytes();
    FloatSlice values = unconverted[entry];
    for (int row = 0; format(entry) != computed && row < rows; row++) {
      double value = computed == Format.FLOAT ? values.get(row) : values.getInt(row);
      put(entry, row, encode(entry, value));
    }
  }

  /** Stores whole numbers, exactly, in an entry that has an integer format. */
  void store(int entry, long[] values, int rows) {
    bytesPerRow += format(entry).bytes();
    for (int row = 0; row < rows; row++) {
      if (!format(entry).holds(values[row])) {
        throw doesNotFit(entries[entry], values[row]);
      }
      put(entry, row, values[row]);
    }
  }

  /** Ends the block, and returns the bytes of its instances that were written. */
  long end(int rows) {
    if (words.length == 0) {
      return (long) bytesPerRow * rows;
    }
    blends.interleave(words, rows, target, layout.bytesFor(firstInstance));
    return layout.bytesFor(rows);
  }

  private void put(int entry, int row, long bits) {
    FloatSlice place = places[entry];
    int bytes = format(entry).bytes();
    if (words.length == 0) {
      LittleEndian.write(place.memory, place.at + (long) bytes * row, bytes, bits);
    } else if (bytes == Long.BYTES) {
      place.setInt(row, (int) bits);
      words[entries[entry].offset() / Integer.BYTES + 1].setInt(row, (int) (bits >> 32));
    } else {
      LittleEndian.write(place.memory, place.at + (long) Integer.BYTES * row, bytes, bits);
    }
  }

  private static IllegalStateException doesNotFit(InstanceLayout.Entry entry, Number value) {
    return new IllegalStateException(
        "An instance's "
            + entry.attribute()
            + " is "
            + value
            + ", which does not fit "
            + entry.format()
            + ". Give it a wider format in the layout, or scale it with a Source.");
  }
}
