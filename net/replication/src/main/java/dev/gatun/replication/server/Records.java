package dev.gatun.replication.server;

import dev.gatun.ecs.NetworkId;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;

/**
 * Compares what a viewer holds of an id with what it may see, and writes the record that closes the
 * gap. Both depend on nothing else, which is why a secret leaves no trace in a snapshot.
 */
final class Records implements AutoCloseable {
  // What a viewer is due. The low half of such a number has the groups to send.
  static final long NOTHING = 0;
  static final long UPDATE = 1L << 32;
  static final long ENTER = 2L << 32;
  static final long LEAVE = 4L << 32;

  /** Set as well if the client has something that it may no longer see. */
  static final long TAKES_AWAY = 8L << 32;

  // The usual sizes of the records, less their bodies.
  private static final int UPDATE_BYTES = 4;
  private static final int ENTER_BYTES = 14;

  private final EncodedRows rows;
  private final HandleFilter handles;

  Records(EncodedRows rows) {
    this.rows = rows;
    handles = new HandleFilter(rows);
  }

  /**
   * What a viewer is due whose copy was right at state {@code since}.
   *
   * @param sharedTick the tick whose shared updates it has been given, or -1
   */
  long compare(Viewer viewer, int id, long since, long sharedTick) {
    int row = rows.withId(id);
    int slot = viewer.held.indexOf(id);
    boolean isHeld = viewer.held.indexExists(slot);
    if (rows.hasDeparted(row) || !viewer.sees(row)) {
      return isHeld ? LEAVE | TAKES_AWAY : NOTHING;
    }
    RowShape shape = rows.shape(row);
    int allowed = viewer.isInTeamOf(row) ? -1 : ~shape.encoding.teamGroups;
    int groups = rows.get(row, EncodedRows.PRESENT) & allowed;
    int held = isHeld ? viewer.held.indexGet(slot) : 0;
    boolean isOther =
        isHeld
            && (rows.tick(row, EncodedRows.ADDED) > since
                || (!viewer.revoked.isEmpty() && viewer.revoked.contains(id)));
    if (!isHeld || isOther || held != groups) {
      boolean takesAway = (isOther && !shape.encoding.isOwn) || (held & ~allowed) != 0;
      return ENTER | (takesAway ? TAKES_AWAY : 0) | Integer.toUnsignedLong(groups);
    }
    int changed = rows.changedSince(row, since) & groups & ~shape.encoding.referringGroups;
    if (sharedTick >= 0 && rows.tick(row, EncodedRows.UNSHARED) != sharedTick) {
      changed &= ~shape.sharedGroups;
    }
    changed |= changedHandles(viewer, id, row, groups & shape.encoding.referringGroups);
    return changed == 0 ? NOTHING : UPDATE | Integer.toUnsignedLong(changed);
  }

  /** Those groups with handles that the viewer would now read otherwise than it was last sent. */
  private int changedHandles(Viewer viewer, int id, int row, int groups) {
    int changed = 0;
    for (; groups != 0; groups &= groups - 1) {
      int number = Integer.numberOfTrailingZeros(groups);
      if (filter(viewer, id, row, number) != viewer.digests.get(key(id, number))) {
        changed |= 1 << number;
      }
    }
    return changed;
  }

  /** Filters a group's handles, notes whom they name, and returns a digest of the result. */
  private long filter(Viewer viewer, int id, int row, int group) {
    handles.filter(viewer, row, rows.shape(row).groups[group]);
    if (handles.targets == 0) {
      viewer.targets.remove(key(id, group));
    } else {
      viewer.targets.put(key(id, group), handles.targets);
    }
    return handles.body.digest();
  }

  /** A group of an id, as a number that is never 0. */
  private static long key(int id, int group) {
    return (id + 1L) << Integer.SIZE | group;
  }

  static int idOfKey(long key) {
    return (int) (key >>> Integer.SIZE) - 1;
  }

  /** About how long the record is. */
  long bytes(int id, long due) {
    return ((due & ENTER) != 0 ? ENTER_BYTES : UPDATE_BYTES)
        + rows.bodyBytes(rows.withId(id), (int) due);
  }

  /** Writes a record, and notes what the viewer then holds. */
  void write(Viewer viewer, int id, long due, NativeBytes out) {
    int row = rows.withId(id);
    int groups = (int) due;
    if ((due & UPDATE) != 0) {
      out.put(Protocol.head(id, Protocol.UPDATE));
    } else if ((due & ENTER) != 0) {
      forget(viewer, id, viewer.held.put(id, groups));
      long networkId = rows.bytes.getLong(EncodedRows.offset(row) + EncodedRows.NETWORK_ID);
      out.put(Protocol.head(id, Protocol.ENTER))
          .put(rows.get(row, EncodedRows.GENERATION))
          .put(rows.shape(row).encoding.kindNumber)
          .put(NetworkId.player(networkId) - NetworkId.WORLD)
          .put(NetworkId.tick(networkId))
          .put(NetworkId.sequence(networkId));
    } else {
      forget(viewer, id, viewer.held.remove(id));
      out.put(Protocol.head(id, Protocol.LEAVE));
      return;
    }
    out.put(Integer.toUnsignedLong(groups));
    RowShape shape = rows.shape(row);
    for (; groups != 0; groups &= groups - 1) {
      int number = Integer.numberOfTrailingZeros(groups);
      if ((shape.encoding.referringGroups & 1 << number) == 0) {
        rows.writeBody(out, row, shape.groups[number]);
      } else {
        viewer.digests.put(key(id, number), filter(viewer, id, row, number));
        out.append(handles.body, 0, handles.body.size());
      }
    }
  }

  private static void forget(Viewer viewer, int id, int groups) {
    if (!viewer.revoked.isEmpty()) {
      viewer.revoked.remove(id);
    }
    for (; groups != 0 && !viewer.digests.isEmpty(); groups &= groups - 1) {
      viewer.digests.remove(key(id, Integer.numberOfTrailingZeros(groups)));
      viewer.targets.remove(key(id, Integer.numberOfTrailingZeros(groups)));
    }
  }

  @Override
  public void close() {
    handles.close();
  }
}
