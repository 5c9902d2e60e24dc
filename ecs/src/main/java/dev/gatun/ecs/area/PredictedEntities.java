package dev.gatun.ecs.area;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageReader;
import java.util.BitSet;
import java.util.List;

/**
 * Which entities a <em>partial</em> tick runs on: all of most tables, but of the <em>culled</em>
 * tables only those that an {@link AreaScan} chose, and those that have come there since.
 *
 * <p>They are kept by handle, and their rows are found anew for each tick. So no abort or restore
 * has to be followed: a handle that it took back is dead, or goes to another predicted spawn.
 */
public final class PredictedEntities {
  /** Whether the running or the next tick is partial. */
  public boolean isPartial;

  /** Whether that tick's record says who issued each event and spawn. */
  public boolean notesIssuers;

  private final Storage storage;
  private final LongList inside;
  private final BitSet insideIndices = new BitSet();
  private final AreaRows atStart;
  private final AreaRows afterBarrier;
  private AreaRows current;
  private List<QueryMatch> culled = List.of();

  public PredictedEntities(Storage storage) {
    this.storage = storage;
    inside = storage.buffers.newList();
    atStart = new AreaRows(storage);
    afterBarrier = new AreaRows(storage);
    current = atStart;
  }

  /** Leaves out every entity of these tables, until it is added. */
  void restart(List<QueryMatch> culled) {
    this.culled = culled;
    for (int i = 0; i < inside.size(); i++) {
      insideIndices.clear(Entity.index(inside.get(i)));
    }
    inside.clear();
  }

  void add(long entity) {
    inside.accept(entity);
    insideIndices.set(Entity.index(entity));
  }

  /** The entities of culled tables that are predicted. Some may be dead, or listed twice. */
  public LongList inside() {
    return inside;
  }

  public boolean isCulled(Table table) {
    for (int i = 0; i < culled.size(); i++) {
      if (culled.get(i).contains(table)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the running tick leaves out some rows of a table. */
  public boolean culls(Table table) {
    return isPartial && isCulled(table);
  }

  /** Whether an entity was in a culled table as the tick began, and is not predicted. */
  public boolean isLeftOut(long entity) {
    return !insideIndices.get(Entity.index(entity)) && wasCulled(entity);
  }

  /** Whether an event names some entity, and only such ones. */
  public boolean areLeftOut(long source, long target) {
    return (source != Entity.NONE || target != Entity.NONE)
        && (source == Entity.NONE || isLeftOut(source))
        && (target == Entity.NONE || isLeftOut(target));
  }

  private boolean wasCulled(long entity) {
    int location = storage.directory.find(storage.store.base(), entity);
    return location != 0 && isCulled(storage.tables.at(location));
  }

  /** Precedes each attempt at a tick. */
  public void beginTick() {
    if (isPartial) {
      atStart.find(inside);
      current = atStart;
    }
  }

  /** Follows an entity's spawn or change of components. One that was predicted stays so. */
  public void changed(long entity) {
    if (!wasCulled(entity)) {
      add(entity);
    }
  }

  /** Follows a barrier in mid-tick. */
  public void rowsMoved() {
    afterBarrier.find(inside);
    current = afterBarrier;
  }

  /** The predicted rows of the culled tables: the live ones, or else as the tick began. */
  public AreaRows rows(PageReader places) {
    return places == storage.store.live() ? current : atStart;
  }

  /** Whether the running tick leaves out a live row of any of these tables. */
  public boolean leavesOut(QueryMatch match) {
    for (int i = 0; i < match.tableCount(); i++) {
      Table table = match.table(i);
      if (culls(table)
          && current.end(table) - current.first(table) < table.size(storage.store.live())) {
        return true;
      }
    }
    return false;
  }
}
