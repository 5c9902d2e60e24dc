package dev.gatun.ecs.trace;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.spatial.DifferingCells;
import dev.gatun.ecs.spatial.GridIndex;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.IndexedColumn;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.TableColumn;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.Divergence;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities that two timelines disagree about, as lookups and searches would see them. */
final class DifferingEntities {
  /** The bit for whether an entity lives, what it has, and where its row is. */
  static final int IDENTITY = 1;

  private final Storage storage;
  private final PageStore store;
  private final Divergence outdated;
  private final DifferingCells[] grids;
  private final boolean[] searched;
  private final LongList indices = new LongList();

  /** By entity index: what differs. Several components may share a bit. */
  private byte[] masks = new byte[0];

  DifferingEntities(Storage storage, List<GridIndex> grids) {
    this.storage = storage;
    store = storage.store;
    outdated = store.divergence();
    this.grids = grids.stream().map(DifferingCells::new).toArray(DifferingCells[]::new);
    searched = new boolean[grids.size()];
  }

  static int bit(ComponentSlot component) {
    return 2 << (component.id % (Byte.SIZE - 1));
  }

  void find() {
    for (int i = 0; i < indices.size(); i++) {
      masks[(int) indices.get(i)] = 0;
    }
    indices.clear();
    for (DifferingCells grid : grids) {
      grid.clear();
    }
    for (int i = 0; i < outdated.size(); i++) {
      Object owner = store.owner(outdated.page(i));
      if (owner instanceof TableColumn column) {
        findInTable(outdated.page(i), column);
      } else if (owner instanceof IndexedColumn column
          && column.role() == IndexedColumn.Role.IDENTITY) {
        findByIndex(outdated.page(i), column.bytes(), IDENTITY);
      } else if (owner instanceof IndexedColumn column
          && (column.role() == IndexedColumn.Role.COLD_VALUES
              || column.role() == IndexedColumn.Role.SOURCES)) {
        findByIndex(outdated.page(i), column.bytes(), bit(column.component()));
      }
    }
  }

  private void findInTable(int page, TableColumn column) {
    FieldSlot field = column.field;
    boolean seen = field == null || field.component.isLookedUp;
    for (int grid = 0; grid < grids.length; grid++) {
      searched[grid] =
          (field == null || grids[grid].carries(field)) && grids[grid].covers(column.table);
      seen |= searched[grid];
    }
    int mask = field == null ? IDENTITY : bit(field.component);
    for (int at = seen ? outdated.nextDifference(page, 0) : -1;
        at >= 0;
        at = outdated.nextDifference(page, (at | (column.bytes - 1)) + 1)) {
      int location = store.firstElement(page) + at / column.bytes;
      long handle = column.table.handleAddress(storage.tables.tableRow(location));
      addRow(outdated, handle, location, mask);
      addRow(store.base(), handle, location, mask);
    }
  }

  private void addRow(PageReader state, long handle, int location, int mask) {
    long entity = state.read(handle, Long.BYTES);
    if (entity != Entity.NONE) {
      add(Entity.index(entity), mask);
      for (int grid = 0; grid < grids.length; grid++) {
        if (searched[grid]) {
          grids[grid].add(state, location);
        }
      }
    }
  }

  private void findByIndex(int page, int bytes, int mask) {
    for (int at = outdated.nextDifference(page, 0);
        at >= 0;
        at = outdated.nextDifference(page, (at | (bytes - 1)) + 1)) {
      int index = store.firstElement(page) + at / bytes;
      add(index, mask);
      int location = storage.directory.locationAt(index);
      for (DifferingCells grid : grids) {
        if (mask == IDENTITY
            && location != 0
            && grid.hasColdTerms()
            && grid.covers(storage.tables.at(location))) {
          grid.add(store.base(), location);
        }
      }
    }
  }

  private void add(int index, int mask) {
    if (index >= masks.length) {
      masks = Arrays.copyOf(masks, 2 * Math.max(index + 1, storage.directory.slots(store.live())));
    }
    if (masks[index] == 0) {
      indices.accept(index);
    }
    masks[index] |= (byte) mask;
  }

  @Nullable Cause reach(LongList runs, int run, int lookedUp) {
    for (int at = run + TracedRun.HEADER, end = at + (int) runs.get(run + TracedRun.READS);
        at < end;
        at++) {
      long read = runs.get(at);
      if (TracedRun.kind(read) == TracedRun.SEARCH) {
        long least = runs.get(++at);
        long most = runs.get(++at);
        if (grids[TracedRun.highest(read)].anyWithin(
            (int) (least >> 32), (int) least, (int) (most >> 32), (int) most)) {
          return Cause.SEARCH;
        }
      } else if (TracedRun.kind(read) == TracedRun.ENTITIES
          && anyBetween(TracedRun.lowest(read), TracedRun.highest(read), lookedUp)) {
        return Cause.LOOKUP;
      }
    }
    return null;
  }

  private boolean anyBetween(int lowest, int highest, int mask) {
    if (lowest == highest) {
      return lowest < masks.length && (masks[lowest] & mask) != 0;
    }
    for (int i = 0; i < indices.size(); i++) {
      int index = (int) indices.get(i);
      if (index >= lowest && index <= highest && (masks[index] & mask) != 0) {
        return true;
      }
    }
    return false;
  }
}
