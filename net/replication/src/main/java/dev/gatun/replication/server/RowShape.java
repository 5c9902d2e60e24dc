package dev.gatun.replication.server;

import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec;
import java.util.stream.Stream;

/**
 * Where an encoding's groups lie in a row.
 *
 * <pre>
 * plain group  | changed: 4 | body, padded to longs |
 * motion       | changed: 4 | body, padded to longs | for each axis: position: 4, velocity: 4, latest: 8 |
 * with lists   | changed: 4 | place among the blobs: 8 | length: 4 | digest of the source: 8 |
 * </pre>
 */
final class RowShape {
  static final int BODY = 4;
  static final int BLOB_LENGTH = 12;
  static final int BLOB_DIGEST = 16;
  static final int AXIS_BYTES = 16;

  /** One group's place in a row. */
  static final class Group {
    final GroupLayout layout;
    final Field[] fields;
    final boolean hasLists;
    final int offset;

    /** Where a motion's axes begin, from the group's start. */
    final int axes;

    final int heartbeatTicks;
    final double maxErrorSquared;

    private Group(GroupLayout layout, int offset, int ticksPerSecond) {
      this.layout = layout;
      this.offset = offset;
      fields = Stream.of(layout.fields).map(codec -> codec.field).toArray(Field[]::new);

      hasLists = layout.lists.length > 0;
      axes = BODY + Math.ceilDiv(layout.bytes, Long.BYTES) * Long.BYTES;
      heartbeatTicks =
          (int) Math.ceilDiv(layout.spec.heartbeat().toNanos() * ticksPerSecond, 1_000_000_000L);
      maxErrorSquared = layout.spec.maxError() * layout.spec.maxError();
    }

    private int bytes() {
      return hasLists
          ? BLOB_DIGEST + Long.BYTES
          : axes + (layout.isMotion ? AXIS_BYTES * fields.length : 0);
    }
  }

  final KindEncoding encoding;
  final Group[] groups;

  /** Where a row that has a position or follows one keeps its anchor, or 0. */
  final int anchor;

  /** A bit for each group that every entity of the kind has. */
  final int requiredGroups;

  /** A bit for each group that is the same for all who see the row. */
  final int sharedGroups;

  /** Whether clients predict with it, so that a snapshot must have all its changes. */
  final boolean isPredicted;

  /** Whether it is kept from the next player in its owner's seat. */
  final boolean staysWithPlayer;

  final int rowBytes;
  int firstFreeRow;

  RowShape(KindEncoding encoding, ReplicationSpec declared, int ticksPerSecond) {
    this.encoding = encoding;
    groups = new Group[encoding.groups.length];
    int end = EncodedRows.HEAD_BYTES;
    for (int i = 0; i < groups.length; i++) {
      groups[i] = new Group(encoding.groups[i], end, ticksPerSecond);
      end += groups[i].bytes();
    }
    requiredGroups = encoding.mask(group -> group.optional == null);
    sharedGroups = encoding.isOwn ? 0 : ~(encoding.teamGroups | encoding.referringGroups);
    KindSpec kind = encoding.kind;
    isPredicted =
        encoding.isOwn
            || encoding.kindNumber == 0
            || declared.prediction().entities().stream().anyMatch(kind::mayMatch);
    staysWithPlayer = !kind.passesWithSeat() && kind.hasSecrets(declared.kinds());
    anchor =
        !encoding.isOwn && (kind.follows() || kind.place() instanceof KindSpec.Place.At) ? end : 0;
    end += anchor > 0 ? 2 * Double.BYTES : 0;
    rowBytes = Math.ceilDiv(end, Long.BYTES) * Long.BYTES;
  }
}
