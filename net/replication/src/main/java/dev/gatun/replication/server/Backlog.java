package dev.gatun.replication.server;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.LongArrayDeque;
import dev.gatun.memory.buffer.LongList;

/**
 * The entities that a viewer will not be sent for many ticks yet, as after it joined a large world.
 * They stand in line in the order in which they were ranked, so that a tick need not rank them all
 * again. Only its turn takes an id out, since a change to the entity may be a secret.
 */
final class Backlog {
  /** How many new entities are ranked on every tick, beyond those that the snapshot could take. */
  private static final int RANKED_AHEAD = 1024;

  private static final int LEAST_ENTER_BYTES = 7;

  /** How many new entities the latest snapshot left owed, and not in line. */
  private int ahead;

  /** In the form of {@link Viewer#owed}. */
  private final LongArrayDeque line = new LongArrayDeque();

  private final IntHashSet ids = new IntHashSet();

  /** How many new entities are worth ranking for a snapshot with this many bytes of room. */
  private static int worthRanking(long room) {
    return RANKED_AHEAD + (int) (room / LEAST_ENTER_BYTES);
  }

  int size() {
    return ids.size();
  }

  boolean isEmpty() {
    return ids.isEmpty();
  }

  boolean contains(int id) {
    return !ids.isEmpty() && ids.contains(id);
  }

  /**
   * Takes the last of the new entities that the viewer is owed, in the order of their ranks. It
   * waits for twice as many as it leaves, so that a few that have just come still go by their rank.
   */
  void takeExcess(Viewer viewer, long room) {
    LongList owed = viewer.owed;
    ahead = 0;
    for (int i = 0; i < owed.size(); i++) {
      ahead += isNew(viewer, ViewSweep.id(owed.get(i))) ? 1 : 0;
    }
    if (ahead <= 2 * worthRanking(room)) {
      return;
    }
    ahead = worthRanking(room);
    int kept = 0;
    for (int i = 0, fresh = 0; i < owed.size(); i++) {
      int id = ViewSweep.id(owed.get(i));
      if (!isNew(viewer, id) || fresh++ < ahead) {
        owed.set(kept++, owed.get(i));
      } else {
        ids.add(id);
        line.addLast(owed.get(i));
      }
    }
    owed.truncate(kept);
  }

  /** The shared copy of a client's own entity must be at hand when it loses the other. */
  private static boolean isNew(Viewer viewer, int id) {
    return !viewer.held.containsKey(id) && !viewer.held.containsKey(id + 1);
  }

  /** Gives out those whose turn has come: at least one, so that newer ones cannot starve them. */
  void release(Viewer viewer, long room, LongList into) {
    for (int count = Math.max(1, worthRanking(room) - ahead); count > 0 && !isEmpty(); count--) {
      long entry = line.removeFirst();
      ids.remove(ViewSweep.id(entry));
      if (!viewer.held.containsKey(ViewSweep.id(entry))) {
        into.accept(entry);
      }
    }
  }
}
