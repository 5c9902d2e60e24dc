package dev.gatun.ecs.area;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.storage.LeftOutRows;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageReader;
import org.jspecify.annotations.Nullable;

/**
 * What a tick runs on. A <em>partial</em> tick skips the {@link LeftOutRows}, and any other runs on
 * everything.
 */
public final class PredictedEntities {
  /** Whether the running or the next tick is partial. */
  public boolean isPartial;

  /** Whether that tick's record says who issued each event and spawn. */
  public boolean notesIssuers;

  /** What that tick first chooses its entities by. Null unless it is the first that is partial. */
  public @Nullable AreaScan scan;

  private final Storage storage;
  private final AreaRows atStart;
  private final AreaRows afterBarrier;
  private AreaRows current;

  public PredictedEntities(Storage storage) {
    this.storage = storage;
    atStart = new AreaRows(storage);
    afterBarrier = new AreaRows(storage);
    current = atStart;
  }

  /** Begins each attempt at a tick. */
  public void beginTick() {
    if (scan != null) {
      scan.choose();
    }
    current = atStart;
    if (isPartial) {
      atStart.find();
    } else {
      atStart.clear();
    }
  }

  /** Follows a barrier in mid-tick. */
  public void rowsMoved() {
    if (isPartial) {
      afterBarrier.find();
      current = afterBarrier;
    }
  }

  /** The predicted rows of the live state. */
  public AreaRows rows() {
    return current;
  }

  /** The same, or for the base those that the tick began with. */
  public AreaRows rows(PageReader places) {
    return places == storage.store.live() ? current : atStart;
  }

  /** Whether the running tick leaves out a live row of any of these tables. */
  public boolean leavesOut(QueryMatch match) {
    for (int i = 0; isPartial && i < match.tableCount(); i++) {
      if (current.culls(match.table(i))) {
        return true;
      }
    }
    return false;
  }

  /** Whether an event names some entity, and only ones that are left out. */
  public boolean areLeftOut(long source, long target) {
    return isPartial
        && (source != Entity.NONE || target != Entity.NONE)
        && (source == Entity.NONE || isLeftOut(source))
        && (target == Entity.NONE || isLeftOut(target));
  }

  private boolean isLeftOut(long entity) {
    return storage.leftOut.has(storage.store.live(), storage.directory.findLive(entity));
  }
}
