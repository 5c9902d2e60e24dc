package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.wire.NativeBytes;

/** Copies a group's body for one viewer, with no handle to an entity that it may not see. */
final class HandleFilter implements AutoCloseable {
  /** The latest copy. */
  final NativeBytes body = new NativeBytes(1 << 12);

  /** The {@link #bit} of each entity that the original named. */
  long targets;

  private final EncodedRows rows;
  private NativeBytes source;
  private long bitOffset;

  HandleFilter(EncodedRows rows) {
    this.rows = rows;
    source = rows.bytes;
  }

  /** One of 64 bits, which stands for the entity with an id and for many others. */
  static long bit(int id) {
    return 1L << (id / 2 - 1);
  }

  void filter(Viewer viewer, int row, RowShape.Group group) {
    source = rows.memoryOf(group);
    bitOffset = Byte.SIZE * rows.bodyAt(row, group);
    targets = 0;
    body.truncate(0);
    copy(viewer, group.layout.fields);
    for (GroupLayout.ListLayout list : group.layout.lists) {
      long size = read(list.lengthWidth);
      body.putBits(size, list.lengthWidth);
      for (long item = 0; item < size; item++) {
        copy(viewer, list.items);
      }
    }
    body.endBits();
  }

  private void copy(Viewer viewer, FieldCodec[] codecs) {
    for (FieldCodec codec : codecs) {
      long code = read(codec.width);
      if (codec.field instanceof EntityField && code != Entity.NONE) {
        targets |= 1L << Entity.index(code);
        code = viewer.knows(code) && !rows.hasDeparted(rows.of(code)) ? code : Entity.NONE;
      }
      body.putBits(code, codec.width);
    }
  }

  private long read(int width) {
    bitOffset += width;
    return source.getBits(bitOffset - width, width);
  }

  @Override
  public void close() {
    body.close();
  }
}
