package dev.gatun.replay.state;

import dev.gatun.ecs.baked.BakedField;
import dev.gatun.memory.buffer.LittleEndian;
import dev.gatun.replay.file.Payload;

/**
 * One field of some rows of an encoded state. Reading it checks every value that could be wrong.
 */
final class SavedColumn {
  final BakedField field;
  final Payload in;

  /** Where the values begin, or for a list their sizes. */
  final int start;

  private final int bytes;
  private final int[] itemStarts;
  private final int[] partOffsets;

  SavedColumn(BakedField field, int rows, Payload in) {
    this.field = field;
    this.in = in;
    bytes = field.bytes();
    start = in.skip((long) rows * (field.grows() ? Integer.BYTES : bytes));
    itemStarts = new int[field.grows() ? rows : 0];
    partOffsets = new int[rows == 0 ? 0 : field.items().size()];
    for (int part = 1; part < partOffsets.length; part++) {
      partOffsets[part] = partOffsets[part - 1] + field.items().get(part - 1).bytes();
    }
    for (int row = 0; row < rows && (field.grows() || field.isRestricted()); row++) {
      if (field.grows()) {
        readItems(row);
      } else {
        check(field, bits(row));
      }
    }
  }

  private void readItems(int row) {
    itemStarts[row] = in.skip((long) size(row) * bytes);
    if (field.kind() == BakedField.Kind.TEXT) {
      text(row);
    }
    for (int index = 0; index < size(row); index++) {
      for (int part = 0; part < partOffsets.length; part++) {
        check(field.items().get(part), item(row, index, part));
      }
    }
  }

  private void check(BakedField kind, long bits) {
    if (!kind.holds(bits)) {
      throw in.corrupt(
          "the field " + kind.name() + " holds " + bits + ", which no " + kind.kind() + " can");
    }
  }

  long bits(int row) {
    return LittleEndian.read(in.memory, start + (long) bytes * row, bytes);
  }

  int size(int row) {
    return in.memory.get(LittleEndian.INT, start + 4L * row);
  }

  long item(int row, int index, int part) {
    return LittleEndian.read(
        in.memory,
        itemStarts[row] + (long) bytes * index + partOffsets[part],
        field.items().get(part).bytes());
  }

  String text(int row) {
    return in.decode(in.bytesAt(itemStarts[row], size(row)));
  }
}
