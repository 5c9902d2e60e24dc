package dev.gatun.ecs.trace;

import dev.gatun.ecs.storage.ListMemory;
import dev.gatun.memory.buffer.LongList;
import java.util.ArrayList;

/** What the systems of one tick read and issued, and what its barrier overwrote. */
public final class TickTrace {
  /** The most values in each list. A tick that needs more keeps no trace, and is rerun whole. */
  public static final int MAX_VALUES = 1 << 18;

  /** Each run of rows that read or issued anything, as a {@link TracedRun}, by system and row. */
  public final LongList runs;

  /** The blueprints, queries and event types that the runs issued. */
  public final ArrayList<Object> objects = new ArrayList<>(256);

  /** What earlier systems of the tick had sent to each chunk system, or written for it. */
  public final LongList inputs;

  /** For the rows that exclusive systems touched: the system in the high half, then a location. */
  public final LongList touched;

  final LongList overwritten;

  /** By system, where its runs begin. One more entry says where the last system's end. */
  public final int[] firstRuns;

  public final int[] firstInputs;
  private int objectRoom = 256;
  private long tick = -1;
  private boolean overflowed;

  public TickTrace(ListMemory buffers, int systems) {
    firstRuns = new int[systems + 1];
    firstInputs = new int[systems];
    runs = buffers.newList();
    inputs = buffers.newList();
    touched = buffers.newList();
    overwritten = buffers.newList();
  }

  /** Whether this is the whole trace of that tick. */
  public boolean isOf(long tick) {
    return this.tick == tick;
  }

  /** Whether a list has room for more values. If not, this trace is never completed. */
  public boolean fits(LongList list, long more) {
    overflowed |= list.size() + more > MAX_VALUES;
    return !overflowed;
  }

  public void complete(long tick) {
    this.tick = overflowed ? -1 : tick;
    if (objects.size() > objectRoom / 2) {
      reserveObjects(4 * objects.size());
    }
  }

  public void clear() {
    runs.clear();
    objects.clear();
    inputs.clear();
    touched.clear();
    overwritten.clear();
    tick = -1;
    overflowed = false;
  }

  /** Passes buffer sizes around the ring of traces, so they do not each grow on some later tick. */
  public void reserveLike(TickTrace other) {
    runs.reserveLike(other.runs);
    inputs.reserveLike(other.inputs);
    touched.reserveLike(other.touched);
    overwritten.reserveLike(other.overwritten);
    reserveObjects(other.objectRoom);
  }

  private void reserveObjects(int room) {
    objectRoom = Math.max(objectRoom, room);
    objects.ensureCapacity(objectRoom);
  }
}
