package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.storage.EntityKeys;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.memory.buffer.LongList;

/**
 * The lists and text that the barrier has replaced, so that none silently discards another.
 *
 * <pre>
 * in an outbox  | its run's first | entity, or NONE once its old items are copied | the list ...
 * for each list | latest: outbox, operation, log | latest clash: earlier outbox, later, log |
 * </pre>
 *
 * "Log" is the length that the tick's log had, at a clash when the earlier was made.
 */
final class Replacements {
  // The header, counted from the start of the list.
  private static final int RUN = -2;
  private static final int UNCOPIED = -1;

  private static final int OUTBOX = 0;
  private static final int OPERATION = 1;
  private static final int LOG = 2;
  private static final int CLASH_EARLIER = 3;
  private static final int CLASH_LATER = 4;
  private static final int CLASH_LOG = 5;
  private static final int NO_CLASH = -1;

  private final TickState tick;
  private final Removals removals;
  private final EntityKeys lists;

  Replacements(TickState tick, Removals removals) {
    this.tick = tick;
    this.removals = removals;
    lists = new EntityKeys(tick.storage.buffers, CLASH_LOG + 1);
  }

  static void addHeader(LongList buffer, int firstOfRun, long entity) {
    buffer.accept(firstOfRun);
    buffer.accept(entity);
  }

  /** Notes that the replacement at {@code start} takes the items of the list of {@code owner}. */
  static void noteCopy(LongList buffer, int start, long owner) {
    if (buffer.get(start + UNCOPIED) == owner) {
      buffer.set(start + UNCOPIED, Entity.NONE);
    }
  }

  void clear() {
    lists.clear();
  }

  /** Notes that the operation at {@code at} of an outbox has replaced an entity's list or text. */
  void add(long entity, FieldSlot list, LaneOutbox outbox, int at) {
    int key = lists.find(entity, list.ordinal);
    if (key == EntityKeys.NONE) {
      key = lists.add(entity, list.ordinal);
      lists.set(key, CLASH_LOG, NO_CLASH);
    } else {
      LaneOutbox earlier = tick.outboxes.get(lists.get(key, OUTBOX));
      int earlierAt = lists.get(key, OPERATION);
      if (!(earlier.id == outbox.id && overwritesOwn(outbox, earlierAt, at))
          && !losesNothing(list, earlier, start(earlier, earlierAt), outbox, start(outbox, at))) {
        // A removal that excuses this clash excuses any before it too.
        lists.set(key, CLASH_EARLIER, earlier.id);
        lists.set(key, CLASH_LATER, outbox.id);
        lists.set(key, CLASH_LOG, lists.get(key, LOG));
      }
    }
    lists.set(key, OUTBOX, outbox.id);
    lists.set(key, OPERATION, at);
    lists.set(key, LOG, tick.record.changeCount());
  }

  private static int start(LaneOutbox outbox, int at) {
    return (int) outbox.operations.values.get(at + Operation.BITS);
  }

  /**
   * A row may overwrite its own replacement, but a copy of the old items means to keep what is
   * there. Each chunk numbers its rows from 0, so the run must be the same too.
   */
  private static boolean overwritesOwn(LaneOutbox outbox, int earlierAt, int at) {
    return outbox.operations.values.get(earlierAt) == outbox.operations.values.get(at)
        && start(outbox, earlierAt) >= outbox.replacements.get(start(outbox, at) + RUN)
        && outbox.replacements.get(start(outbox, at) + UNCOPIED) != Entity.NONE;
  }

  /** Two lists of equal items do lose one: each may be the old list with the same item added. */
  private static boolean losesNothing(
      FieldSlot list, LaneOutbox earlier, int first, LaneOutbox later, int second) {
    long size = earlier.replacements.get(first);
    boolean same = size == 0 || list.field instanceof TextField;
    for (int i = 0; same && i <= size; i++) {
      same = earlier.replacements.get(first + i) == later.replacements.get(second + i);
    }
    return same;
  }

  /** Follows the destroys. A clash does not count if its list was destroyed or removed anyway. */
  void requireNoClash() {
    for (int key = 0; key < lists.size(); key++) {
      long entity = lists.entity(key);
      FieldSlot list = tick.storage.schema.field(lists.id(key));
      if (lists.get(key, CLASH_LOG) != NO_CLASH
          && tick.storage.directory.findLive(entity) != 0
          && !removals.since(lists.get(key, CLASH_LOG), entity, list.component)) {
        throw new IllegalStateException(
            list.field
                + " of entity "
                + Entity.toString(entity)
                + " was replaced twice, by system \""
                + systemOf(lists.get(key, CLASH_EARLIER))
                + "\" and then by \""
                + systemOf(lists.get(key, CLASH_LATER))
                + "\", which would lose the first. "
                + (list.field instanceof TextField
                    ? "Send"
                    : "Use the outbox's add and remove for single items, or send")
                + " messages to one system that decides.");
      }
    }
  }

  private String systemOf(int outbox) {
    return tick.outboxes.get(outbox).system.name();
  }
}
