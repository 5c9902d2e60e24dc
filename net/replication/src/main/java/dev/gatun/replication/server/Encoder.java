package dev.gatun.replication.server;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import java.util.Arrays;

/** Quantises and encodes entities' groups, and compares each with its last encoding. */
final class Encoder implements AutoCloseable {
  private final StateReader world;
  private final EncodedRows rows;
  private final NativeBytes bytes;
  private final NativeBytes body = new NativeBytes(1 << 12);
  private final MotionEncoder motionEncoder;
  private final long[] packed = new long[EntityBatch.CAPACITY];
  private final Warnings warnings;
  private long tick;

  Encoder(StateReader world, EncodedRows rows, Warnings warnings) {
    this.warnings = warnings;
    this.world = world;
    this.rows = rows;
    bytes = rows.bytes;
    motionEncoder = new MotionEncoder(bytes, body, warnings);
  }

  /** Brings the batch's rows up to date, and says in it what changed. */
  void encode(EntityBatch batch, RowShape shape, long tick) {
    this.tick = tick;
    begin(batch, shape);
    for (int number = 0; number < shape.groups.length; number++) {
      RowShape.Group group = shape.groups[number];
      int bit = 1 << number;
      if (group.layout.optional != null) {
        batch.markHolders(group.layout.optional, bit);
      }
      if (group.layout.isMotion) {
        motionEncoder.encode(batch, group, bit, tick);
      } else if (group.hasLists || group.layout.bytes > Long.BYTES) {
        encodeLarge(batch, group, bit);
      } else if (group.fields.length > 0) {
        encodeSmall(batch, group, bit);
      }
    }
    finish(batch, shape, (int) tick);
  }

  private void begin(EntityBatch batch, RowShape shape) {
    for (int i = 0; i < batch.size; i++) {
      batch.presentBefore[i] = rows.get(batch.rows[i], EncodedRows.PRESENT);
    }
    Arrays.fill(batch.present, 0, batch.size, shape.requiredGroups);
    Arrays.fill(batch.changes, 0, batch.size, 0);
    Arrays.fill(batch.moving, 0, batch.size, false);
  }

  private void finish(EntityBatch batch, RowShape shape, int tick) {
    int count = 0;
    for (int i = 0; i < batch.size; i++) {
      int differences = batch.changes[i] | (batch.present[i] ^ batch.presentBefore[i]);
      batch.changed[count] = i;
      // No branch, since none could be predicted.
      count += (differences | -differences) >>> (Integer.SIZE - 1);
    }
    batch.changedCount = count;
    for (int next = 0; next < count; next++) {
      int i = batch.changed[next];
      int row = batch.rows[i];
      batch.changes[i] |= batch.present[i] & ~batch.presentBefore[i];
      rows.set(row, EncodedRows.PRESENT, batch.present[i]);
      for (int groups = batch.changes[i]; groups != 0; groups &= groups - 1) {
        rows.set(row, shape.groups[Integer.numberOfTrailingZeros(groups)].offset, tick);
      }
    }
  }

  private long code(long entity, FieldCodec codec, long bits) {
    if (!codec.isQuantised) {
      return codec.exactCode(bits);
    }
    double value = codec.toDouble(bits);
    if (codec.isOutside(value)) {
      warnings.clamped(codec.field, entity, tick);
    }
    return codec.round(codec.toSteps(value));
  }

  /** Most groups fit a long, and then the comparison is one instruction. */
  private void encodeSmall(EntityBatch batch, RowShape.Group group, int bit) {
    Arrays.fill(packed, 0, batch.size, 0);
    FieldCodec[] codecs = group.layout.fields;
    for (int field = 0, shift = 0; field < codecs.length; shift += codecs[field++].width) {
      pack(batch, bit, codecs[field], batch.read(group.fields[field]), shift);
    }
    compare(batch, bit, group.offset + RowShape.BODY);
  }

  private void pack(EntityBatch batch, int bit, FieldCodec codec, long[] bits, int shift) {
    for (int i = 0; i < batch.size; i++) {
      if ((batch.present[i] & bit) != 0) {
        packed[i] |= code(batch.entities[i], codec, bits[i]) << shift;
      }
    }
  }

  private void compare(EntityBatch batch, int bit, int offset) {
    for (int i = 0; i < batch.size; i++) {
      long at = EncodedRows.offset(batch.rows[i]) + offset;
      if (bytes.getLong(at) != packed[i]) {
        bytes.setLong(at, packed[i]);
        batch.changes[i] |= bit & batch.present[i];
      }
    }
  }

  private void encodeLarge(EntityBatch batch, RowShape.Group group, int bit) {
    for (int i = 0; i < batch.size; i++) {
      long at = EncodedRows.offset(batch.rows[i]) + group.offset;
      if ((batch.present[i] & bit) == 0
          || (group.hasLists
              && !renewDigest(batch, i, group, at)
              && (batch.presentBefore[i] & bit) != 0)) {
        continue;
      }
      body.truncate(0);
      for (int field = 0; field < group.fields.length; field++) {
        FieldCodec codec = group.layout.fields[field];
        body.putBits(
            code(batch.entities[i], codec, batch.read(i, group.fields[field])), codec.width);
      }
      for (GroupLayout.ListLayout list : group.layout.lists) {
        packList(batch.entities[i], list);
      }
      body.endBits();
      if (group.hasLists
          ? rows.replaceBlob(at, body)
          : bytes.replaceLongs(at + RowShape.BODY, body)) {
        batch.changes[i] |= bit;
      }
    }
  }

  /**
   * A list's column holds a digest of its items, which spares reading those of a list that stayed.
   */
  private boolean renewDigest(EntityBatch batch, int i, RowShape.Group group, long at) {
    long digest = 0;
    for (Field field : group.fields) {
      digest = Protocol.mix(digest, batch.read(i, field));
    }
    for (GroupLayout.ListLayout list : group.layout.lists) {
      digest = Protocol.mix(digest, batch.read(i, list.field));
    }
    boolean differs = digest != bytes.getLong(at + RowShape.BLOB_DIGEST);
    bytes.setLong(at + RowShape.BLOB_DIGEST, digest);
    return differs;
  }

  private void packList(long entity, GroupLayout.ListLayout layout) {
    long list = world.list(entity, layout.field);
    body.putBits(StateReader.size(list), layout.lengthWidth);
    for (int item = 0; item < StateReader.size(list); item++) {
      for (int part = 0; part < layout.items.length; part++) {
        long bits = world.item(layout.field, list, item, part);
        body.putBits(code(entity, layout.items[part], bits), layout.items[part].width);
      }
    }
  }

  @Override
  public void close() {
    body.close();
  }
}
