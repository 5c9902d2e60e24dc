package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.replication.EntityKind;
import dev.gatun.replication.wire.NativeBytes;
import java.util.Arrays;

/**
 * The last encoding of every replicated entity, in native memory: one row that all clients share,
 * and one more if it has an owner. A row's number is its offset in longs. Row 0 stands for none,
 * and is in no cell.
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

  /**
   * The latest tick that no shared update can tell, as it changed the cell or the public groups.
   */
  static final int UNSHARED = 20;

  /** The latest tick in which its audience was worked out, or {@link #NEVER}. */
  static final int PLACED = 24;

  /** The tick that made the row. What a client had under its id before is of something else. */
  static final int ADDED = 28;

  /** A bit for each group whose component the entity has. */
  static final int PRESENT = 32;

  // As the entity's fields or its leaders' have them, so the first two may be out of range.
  static final int OWNER = 36;
  static final int TEAM = 40;
  static final int HIDDEN_FROM = 44;

  /** In an owner's copy, in place of the owner: the state since which its seat has had it. */
  static final int OWNED_SINCE = OWNER;

  /** {@link #MOVING}, {@link #DEPARTED} or 0. */
  static final int STATE = 48;

  private static final int SHAPE = 52;
  static final int HEAD_BYTES = 56;

  private static final int NEVER = -1;
  static final int MOVING = 1;
  static final int DEPARTED = 2;

  private static final int LEAST_BLOB_SHIFT = 4;

  final NativeBytes bytes = new NativeBytes(1 << 16);
  final NativeBytes blobs = new NativeBytes(1 << 12);

  private final RowShape[] shapes;
  private final long[] freeBlobs = new long[Long.SIZE];
  private int[] homesByChunk = new int[0];
  private int[] byId = new int[2];

  EncodedRows(RowShape[] shapes) {
    this.shapes = shapes;
    bytes.extend(HEAD_BYTES);
    set(NONE, CELL, InterestCells.NONE);
    // No blob lies at offset 0.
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

  /** Reads from each cache line of a usual row, without waiting to learn this one's length. */
  int touch(int row) {
    long last = bytes.size() - Integer.BYTES;
    return get(row, ID)
        + bytes.getInt(Math.min(last, offset(row) + HEAD_BYTES))
        + bytes.getInt(Math.min(last, offset(row) + 2 * HEAD_BYTES))
        + bytes.getInt(Math.min(last, offset(row) + 3 * HEAD_BYTES));
  }

  long tick(int row, int field) {
    return Integer.toUnsignedLong(get(row, field));
  }

  RowShape shape(int row) {
    return shapes[get(row, SHAPE)];
  }

  long entity(int row) {
    return (long) get(row, GENERATION) << Integer.SIZE | (get(row, ID) / 2 - 1);
  }

  /** The team, or -1. */
  int team(int row) {
    return get(row, TEAM) >= 0 && get(row, TEAM) < EntityKind.MAX_TEAMS ? get(row, TEAM) : -1;
  }

  boolean hasDeparted(int row) {
    return get(row, STATE) == DEPARTED;
  }

  /** One coordinate of where the entity, or its last leader, was when it last strayed. */
  double anchor(int row, int axis) {
    return bytes.getDouble(offset(row) + shape(row).anchor + (long) Double.BYTES * axis);
  }

  void setAnchor(int row, double x, double y) {
    bytes.setDouble(offset(row) + shape(row).anchor, x);
    bytes.setDouble(offset(row) + shape(row).anchor + Double.BYTES, y);
  }

  boolean hasStrayed(int row, double x, double y, double slack) {
    double dx = x - anchor(row, 0);
    double dy = y - anchor(row, 1);
    return !(dx * dx + dy * dy <= slack * slack);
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
    shape.firstFreeRow = get(row, ID);
    return row;
  }

  private void releaseLoose(int row, RowShape shape) {
    set(row, ID, shape.firstFreeRow);
    shape.firstFreeRow = row;
  }

  /** Makes any row that is at home in this location loose. */
  void vacate(int location, RowShape shape) {
    if (!isVacant(home(location, shape))) {
      relocate(home(location, shape), takeLoose(shape));
    }
  }

  /** Moves a loose row to its entity's new location, if that is of the same kind. */
  void bringHome(int row, int location, RowShape shape) {
    if (row != NONE && shape(row).equals(shape)) {
      relocate(row, home(location, shape));
      releaseLoose(row, shape);
    }
  }

  private void relocate(int from, int to) {
    for (int at = 0, end = shape(from).rowBytes; at < end; at += Long.BYTES) {
      bytes.setLong(offset(to) + at, bytes.getLong(offset(from) + at));
    }
    set(from, GENERATION, 0);
    byId[get(to, ID)] = to;
  }

  int withId(int id) {
    return id < byId.length ? byId[id] : NONE;
  }

  /** The shared row of a handle, which may have died in the latest tick. */
  int of(long entity) {
    int index = Entity.index(entity);
    int row = index >= 0 && index < Entity.MAX_ALIVE ? withId(2 * index + 2) : NONE;
    return get(row, GENERATION) == Entity.generation(entity) ? row : NONE;
  }

  /** The owner's copy of a shared row. */
  int ownCopy(int row) {
    return withId(get(row, ID) + 1);
  }

  /** Fills a vacant row, in no cell. The singletons' has the entity {@link Entity#NONE}. */
  int add(int row, RowShape shape, long entity, long networkId, long tick) {
    for (int at = 0; at < shape.rowBytes; at += Long.BYTES) {
      bytes.setLong(offset(row) + at, 0);
    }
    int id = entity == Entity.NONE ? 0 : 2 * Entity.index(entity) + (shape.encoding.isOwn ? 3 : 2);
    set(row, ID, id);
    set(row, GENERATION, Entity.generation(entity));
    bytes.setLong(offset(row) + NETWORK_ID, networkId);
    set(row, CELL, InterestCells.NONE);
    set(row, PLACED, NEVER);
    set(row, ADDED, (int) tick);
    set(row, SHAPE, shape.encoding.number());
    if (shape.anchor > 0) {
      setAnchor(row, Double.NaN, Double.NaN);
    }
    if (id >= byId.length) {
      byId = Arrays.copyOf(byId, id + id / 4 + 1024);
    }
    byId[id] = row;
    return row;
  }

  /** Frees a loose row that is in no cell. */
  void remove(int row) {
    RowShape shape = shape(row);
    for (RowShape.Group group : shape.groups) {
      if (group.hasLists) {
        releaseBlob(offset(row) + group.offset);
      }
    }
    byId[get(row, ID)] = NONE;
    releaseLoose(row, shape);
  }

  /**
   * Makes {@code body} that of the group with lists at {@code at}, and returns whether it differed.
   * Any thread may call it.
   */
  synchronized boolean replaceBlob(long at, NativeBytes body) {
    int length = Math.toIntExact(body.size());
    if (length == bytes.getInt(at + RowShape.BLOB_LENGTH)) {
      return blobs.replaceLongs(bytes.getLong(at + RowShape.BODY), body);
    }
    releaseBlob(at);
    int shift = blobShift(length);
    long blob = freeBlobs[shift];
    if (blob == 0) {
      blob = blobs.extend(1L << shift);
    } else {
      freeBlobs[shift] = blobs.getLong(blob);
    }
    blobs.replaceLongs(blob, body);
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

  NativeBytes memoryOf(RowShape.Group group) {
    return group.hasLists ? blobs : bytes;
  }

  /** Where a group's body begins in {@link #memoryOf} that. */
  long bodyAt(int row, RowShape.Group group) {
    long at = offset(row) + group.offset + RowShape.BODY;
    return group.hasLists ? bytes.getLong(at) : at;
  }

  private int bodyBytes(int row, RowShape.Group group) {
    return group.hasLists ? get(row, group.offset + RowShape.BLOB_LENGTH) : group.layout.bytes;
  }

  long bodyBytes(int row, int groups) {
    long sum = 0;
    for (; groups != 0; groups &= groups - 1) {
      sum += bodyBytes(row, shape(row).groups[Integer.numberOfTrailingZeros(groups)]);
    }
    return sum;
  }

  void writeBody(NativeBytes out, int row, RowShape.Group group) {
    out.append(memoryOf(group), bodyAt(row, group), bodyBytes(row, group));
  }

  /** A bit for each group that the entity has, and that changed after this tick. */
  int changedSince(int row, long tick) {
    RowShape.Group[] groups = shape(row).groups;
    int changed = 0;
    for (int i = 0; i < groups.length; i++) {
      changed |= tick(row, groups[i].offset) > tick ? 1 << i : 0;
    }
    return changed & get(row, PRESENT);
  }

  @Override
  public void close() {
    bytes.close();
    blobs.close();
  }
}
