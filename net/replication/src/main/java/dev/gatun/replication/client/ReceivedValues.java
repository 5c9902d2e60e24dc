package dev.gatun.replication.client;

import dev.gatun.ecs.schema.TextField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.replication.plan.MotionSegment;
import dev.gatun.rollback.wire.Malformed;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entity's values, in the shared encoding or the owner's, as the snapshots so far left them.
 */
final class ReceivedValues {
  private static final LongList[] NO_LISTS = {};

  /** Null while the client does not hold this copy. */
  @Nullable KindEncoding encoding;

  /** A bit for each group that is held. */
  int groups;

  /** A bit for each motion group whose velocity is not zero. */
  int moving;

  /** The latest snapshot that had a record of it, and for how long that was held back. */
  long readSnapshot;

  int lateTicks;

  /** Each field's bits. For an axis of motion, the position above the velocity's 16 bits. */
  long[] values;

  LongList[] lists = NO_LISTS;

  ReceivedValues(int values) {
    this.values = new long[values];
  }

  void enter(KindEncoding encoding, int groups) {
    this.encoding = encoding;
    this.groups = groups;
    moving = 0;

    if (values.length < encoding.valueCount) {
      values = new long[encoding.valueCount];
    }
    if (lists.length < encoding.listCount) {
      lists = Stream.generate(LongList::new).limit(encoding.listCount).toArray(LongList[]::new);
    }
  }

  void read(SnapshotReader in, KindEncoding encoding, int changed) {
    for (; changed != 0; changed &= changed - 1) {
      int number = Integer.numberOfTrailingZeros(changed);
      GroupLayout group = encoding.groups[number];
      if (group.isMotion) {
        moving = (moving & ~(1 << number)) | (readSegment(in, group) ? 1 << number : 0);
      } else {
        for (int i = 0; i < group.fields.length; i++) {
          values[group.firstValue + i] = in.value(group.fields[i]);
        }
        for (GroupLayout.ListLayout list : group.lists) {
          readList(in, list);
        }
      }
      in.endCodes();
    }
  }

  private boolean readSegment(SnapshotReader in, GroupLayout group) {
    values[group.firstValue + group.fields.length] = in.code(MotionSegment.TICK_BITS);
    long velocities = 0;
    for (int i = 0; i < group.fields.length; i++) {
      long position = in.code(group.fields[i].width);
      long velocity = in.code(MotionSegment.VELOCITY_BITS);
      values[group.firstValue + i] = position << MotionSegment.VELOCITY_BITS | velocity;
      velocities |= velocity;
    }
    return velocities != 0;
  }

  private void readList(SnapshotReader in, GroupLayout.ListLayout list) {
    long size = in.code(list.lengthWidth);
    if (size > list.field.maxLength()) {
      throw new Malformed("a list is longer than its field allows");
    }
    LongList items = lists[list.number];
    items.clear();
    for (long item = 0; item < size; item++) {
      for (FieldCodec codec : list.items) {
        items.accept(in.value(codec));
      }
    }
    if (list.field instanceof TextField) {
      in.requireUtf8(items);
    }
  }

  long bits(GroupLayout group, int field, long tick) {
    long value = values[group.firstValue + field];
    if (!group.isMotion) {
      return value;
    }
    int age = MotionSegment.age(values[group.firstValue + group.fields.length], tick);
    return group.fields[field].fromSteps(
        MotionSegment.extrapolate(
            (int) (value >>> MotionSegment.VELOCITY_BITS), (short) value, age));
  }
}
