package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import java.util.Arrays;

/**
 * The last encoding of every replicated entity, in native memory: one row that all clients share,
 * and one more if it has an owner. A row's number is its offset in longs, and 0 is none.
 *
 * <p>A shared row's <em>home</em> is at its entity's place in a copy of the world's chunks, so that
 * encoding streams through both. Rows kept by entity took five times as long in crowd, whose movers
 * are scattered over the indices. Other rows, and those between two homes, are <em>loose</em>.
 */
final class EncodedRows implements AutoCloseable {
  static final int NONE = 0;

  // A row's head. Its groups follow.
  static final int ID = 0;
  static final int GENERATION = 4;
  static final int NETWORK_ID = 8;
  static final int CELL = 16;
  static final int NEXT = 20;
  static final int PREVIOUS = 24;

  /** The tick since which the same clients have been able to see it in the same way. */
  static final int PLACED = 28;

  static final int ENCODED = 32;

  /** A bit for each group whose component the entity has. */
  static final int PRESENT = 36;

  static final int HIDDEN_FROM = 40;
  static final int OWN_ROW = 44;

  /** The team in the low byte, then whether it is moving, then the encoding's number. */
  private static final int TRAITS = 48;

  private static final int MOVING = 1 << 8;
  private static final int SHEET_SHIFT = 9;

  static final int HEAD_BYTES = 52;

  private static final int LEAST_BLOB_SHIFT = 4;

  final NativeBytes bytes = new NativeBytes(1 << 16);
  final NativeBytes blobs = new NativeBytes(1 << 12);

  private final RowShape[] shapes;
  private final long[] freeBlobs = new long[Long.SIZE];
  private int[] homesByChunk = new int[0];
  private int[] byIndex = new int[0];

  EncodedRows(RowShape[] shapes) {
    this.shapes = shapes;
    // Nothing lies at offset 0.
    bytes.extend(Long.BYTES);
    blobs.extend(Long.BYTES);
  }

  static long offset(int row) {
    return (long) row * Long.BYTES;
  }

  int get(int row, int field) {
    return bytes.getInt(offset(row) + field);
  }

  void set(int row, int field, int value) {
    bytes.setInt(offset(row) + field, value);
  }

  long tick(int row, int field) {
    return Integer.toUnsignedLong(get(row, field));
  }

  RowShape shape(int row) {
    return shapes[get(row, TRAITS) >> SHEET_SHIFT];
  }

  int team(int row) {
    return (byte) get(row, TRAITS);
  }

  void setTeam(int row, int team) {
    set(row, TRAITS, (get(row, TRAITS) & ~0xFF) | (team & 0xFF));
  }

  boolean isMoving(int row) {
    return (get(row, TRAITS) & MOVING) != 0;
  }

  void setMoving(int row, boolean moving) {
    set(row, TRAITS, (get(row, TRAITS) & ~MOVING) | (moving ? MOVING : 0));
  }

  /** Makes the homes of a chunk's rows. */
  void addChunk(int chunk, RowShape shape) {
    if (chunk >= homesByChunk.length) {
      homesByChunk = Arrays.copyOf(homesByChunk, 2 * chunk);
    }
    homesByChunk[chunk] = take((long) StateReader.CHUNK_ROWS * shape.rowBytes);
  }

  int home(int location, RowShape shape) {
    return homesByChunk[StateReader.chunk(location)]
        + StateReader.row(location) * (shape.rowBytes / Long.BYTES);
  }

  boolean isVacant(int home) {
    return get(home, GENERATION) == 0;
  }

  private int take(long size) {
    if ((bytes.size() + size) / Long.BYTES > Integer.MAX_VALUE) {
      throw new IllegalStateException(
          "Encoded entities take at most 16 GiB. Replicate fewer, or fewer fields.");
    }
    return (int) (bytes.extend(size) / Long.BYTES);
  }

  int takeLoose(RowShape shape) {
    int row = shape.firstFreeRow;
    if (row == NONE) {
      return take(shape.rowBytes);
    }
    shape.firstFreeRow = get(row, NEXT);
    return row;
  }

  void releaseLoose(int row, RowShape shape) {
    set(row, NEXT, shape.firstFreeRow);
    shape.firstFreeRow = row;
  }

  /** Moves a shared row, and leaves its old place vacant. Its cell must be told. */
  void relocate(int from, int to) {
    for (int at = 0, end = shape(from).rowBytes; at < end; at += Long.BYTES) {
      bytes.setLong(offset(to) + at, bytes.getLong(offset(from) + at));
    }
    set(from, GENERATION, 0);
    byIndex[get(to, ID) / 2 - 1] = to;
  }

  /** The shared row of a handle, which may have died in the latest tick. */
  int of(long entity) {
    int index = Entity.index(entity);
    int row = index >= 0 && index < byIndex.length ? byIndex[index] : NONE;
    return row != NONE && get(row, GENERATION) == Entity.generation(entity) ? row : NONE;
  }

  /** Fills a vacant row, in no cell. The singletons' has the entity {@link Entity#NONE}. */
  int add(int row, RowShape shape, long entity, long networkId) {
    for (int at = 0; at < shape.rowBytes; at += Long.BYTES) {
      bytes.setLong(offset(row) + at, 0);
    }
    int index = Entity.index(entity);
    set(row, ID, entity == Entity.NONE ? 0 : 2 * (index + 1) + (shape.encoding.isOwn ? 1 : 0));
    set(row, GENERATION, Entity.generation(entity));
    bytes.setLong(offset(row) + NETWORK_ID, networkId);
    set(row, CELL, InterestCells.NONE);
    set(row, TRAITS, shape.encoding.number() << SHEET_SHIFT);
    if (entity != Entity.NONE && !shape.encoding.isOwn) {
      reserveIndices(index + 1);
      byIndex[index] = row;
    }
    return row;
  }

  private void reserveIndices(int count) {
    if (count > byIndex.length) {
      byIndex = Arrays.copyOf(byIndex, count + count / 4 + 1024);
    }
  }

  /** Frees a loose row that is in no cell. */
  void remove(int row) {
    RowShape shape = shape(row);
    for (RowShape.Group group : shape.groups) {
      if (group.hasLists) {
        releaseBlob(offset(row) + group.offset);
      }
    }
    if (!shape.encoding.isOwn) {
      byIndex[get(row, ID) / 2 - 1] = NONE;
    }
    releaseLoose(row, shape);
  }

  /**
   * Makes {@code body} that of the group with lists at {@code at}, and returns whether it differed.
   */
  boolean replaceBlob(long at, NativeBytes body) {
    int length = Math.toIntExact(body.size());
    if (length == bytes.getInt(at + RowShape.BLOB_LENGTH)
        && blobs.matches(bytes.getLong(at + RowShape.BODY), body)) {
      return false;
    }
    releaseBlob(at);
    int shift = blobShift(length);
    long blob = freeBlobs[shift];
    if (blob == 0) {
      blob = blobs.extend(1L << shift);
    } else {
      freeBlobs[shift] = blobs.getLong(blob);
    }
    blobs.overwrite(blob, body);
    bytes.setLong(at + RowShape.BODY, blob);
    bytes.setInt(at + RowShape.BLOB_LENGTH, length);
    return true;
  }

  private void releaseBlob(long at) {
    long blob = bytes.getLong(at + RowShape.BODY);
    if (blob != 0) {
      int shift = blobShift(bytes.getInt(at + RowShape.BLOB_LENGTH));
      blobs.setLong(blob, freeBlobs[shift]);
      freeBlobs[shift] = blob;
    }
  }

  private static int blobShift(int length) {
    return Math.max(LEAST_BLOB_SHIFT, Integer.SIZE - Integer.numberOfLeadingZeros(length - 1));
  }

  /** Appends the record that gives a client the entity, with these groups. */
  void writeEnter(NativeBytes out, int row, int groups) {
    long networkId = bytes.getLong(offset(row) + NETWORK_ID);
    out.put((long) get(row, ID) << Protocol.OPERATION_BITS | Protocol.ENTER)
        .put(get(row, GENERATION))
        .put(shape(row).encoding.kindNumber)
        .put(NetworkId.player(networkId) - NetworkId.WORLD)
        .put(NetworkId.tick(networkId))
        .put(NetworkId.sequence(networkId));
    writeBodies(out, row, groups);
  }

  /** Appends the record that changes these groups of an entity that a client has. */
  void writeUpdate(NativeBytes out, int row, int groups) {
    out.put((long) get(row, ID) << Protocol.OPERATION_BITS | Protocol.UPDATE);
    writeBodies(out, row, groups);
  }

  private void writeBodies(NativeBytes out, int row, int groups) {
    out.put(Integer.toUnsignedLong(groups));
    RowShape.Group[] all = shape(row).groups;
    for (; groups != 0; groups &= groups - 1) {
      RowShape.Group group = all[Integer.numberOfTrailingZeros(groups)];
      long at = offset(row) + group.offset;
      if (group.hasLists) {
        out.append(
            blobs, bytes.getLong(at + RowShape.BODY), bytes.getInt(at + RowShape.BLOB_LENGTH));
      } else {
        out.append(bytes, at + RowShape.BODY, group.layout.bytes);
      }
    }
  }

  /** A bit for each group that changed after this tick. */
  int changedSince(int row, long tick) {
    RowShape.Group[] groups = shape(row).groups;
    int changed = 0;
    for (int i = 0; i < groups.length; i++) {
      changed |= tick(row, groups[i].offset) > tick ? 1 << i : 0;
    }
    return changed;
  }

  @Override
  public void close() {
    bytes.close();
    blobs.close();
  }
}
