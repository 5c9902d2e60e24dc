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
 * latest  | outbox | its operation | the log's length then |         one for each list
 * clash   | list's key | earlier outbox | later outbox | the log's length at the earlier |
 * </pre>
 */
final class Replacements {
  private static final int LATEST_STRIDE = 3;
  private static final int CLASH_STRIDE = 4;

  private final TickState tick;
  private final Removals removals;
  private final EntityKeys lists;
  private final LongList latest;
  private final LongList clashes;

  Replacements(TickState tick, Removals removals) {
    this.tick = tick;
    this.removals = removals;
    lists = new EntityKeys(tick.storage.buffers);
    latest = tick.storage.buffers.newList();
    clashes = tick.storage.buffers.newList();
  }

  void clear() {
    lists.clear();
    latest.clear();
    clashes.clear();
  }

  /** Notes that the operation at {@code at} of an outbox has replaced an entity's list or text. */
  void add(long entity, FieldSlot list, LaneOutbox outbox, int at) {
    int key = lists.find(entity, list.ordinal);
    if (key == EntityKeys.NONE) {
      key = lists.add(entity, list.ordinal);
      latest.addZeros(LATEST_STRIDE);
    } else {
      LaneOutbox earlier = tick.outboxes.get((int) latest.get(key * LATEST_STRIDE));
      int earlierAt = (int) latest.get(key * LATEST_STRIDE + 1);
      if (!overwritesOwn(earlier, earlierAt, outbox, at)
          && !losesNothing(list, earlier, earlierAt, outbox, at)) {
        clashes.accept(key);
        clashes.accept(earlier.id);
        clashes.accept(outbox.id);
        clashes.accept(latest.get(key * LATEST_STRIDE + 2));
      }
    }
    latest.set(key * LATEST_STRIDE, outbox.id);
    latest.set(key * LATEST_STRIDE + 1, at);
    latest.set(key * LATEST_STRIDE + 2, tick.record.changeCount());
  }

  /**
   * A row may overwrite its own replacement, but a copy of the old items means to keep what is
   * there.
   */
  private static boolean overwritesOwn(
      LaneOutbox earlier, int earlierAt, LaneOutbox later, int at) {
    LongList operations = later.operations.values;
    return earlier.id == later.id
        && operations.get(earlierAt) == operations.get(at)
        && later.items.get((int) operations.get(at + 3) - 1) != Entity.NONE;
  }

  /** Two lists of equal items do lose one: each may be the old list with the same item added. */
  private static boolean losesNothing(
      FieldSlot list, LaneOutbox earlier, int earlierAt, LaneOutbox later, int at) {
    int first = (int) earlier.operations.values.get(earlierAt + 3);
    int second = (int) later.operations.values.get(at + 3);
    long size = earlier.items.get(first);
    boolean same = size == 0 || list.field instanceof TextField;
    for (int i = 0; same && i <= size; i++) {
      same = earlier.items.get(first + i) == later.items.get(second + i);
    }
    return same;
  }

  /** Follows the destroys. A clash does not count if its list was destroyed or removed anyway. */
  void requireNoClash() {
    for (int at = 0; at < clashes.size(); at += CLASH_STRIDE) {
      long entity = lists.entity((int) clashes.get(at));
      FieldSlot list = tick.storage.schema.field(lists.id((int) clashes.get(at)));
      if (tick.storage.directory.findLive(entity) != 0
          && !removals.since((int) clashes.get(at + 3), entity, list.component)) {
        throw new IllegalStateException(
            list.field
                + " of entity "
                + Entity.toString(entity)
                + " was replaced twice, by system \""
                + systemOf(clashes.get(at + 1))
                + "\" and then by \""
                + systemOf(clashes.get(at + 2))
                + "\", which would lose the first. "
                + (list.field instanceof TextField
                    ? "Send"
                    : "Use the outbox's add and remove for single items, or send")
                + " messages to one system that decides.");
      }
    }
  }

  private String systemOf(long outbox) {
    return tick.outboxes.get((int) outbox).system.name();
  }
}
