package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.memory.page.Base;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;

/** Finds the entities whose component differs from the base's, looking only at marked pages. */
final class ChangedEntities {
  private final Storage storage;
  private final PageMap live;
  private final Base base;
  private final ComponentSlot component;
  private final QueryMatch holders;
  private final MemorySegment before;
  private final BitSet found;
  private final FieldSlot[] fields;

  ChangedEntities(Storage storage, ComponentSlot component, BitSet found) {
    this.storage = storage;
    this.component = component;
    this.found = found;
    live = storage.store.live();
    base = storage.store.base();
    holders = storage.tables.match(Query.all(component.component));
    before = storage.store.pool().takeScratch(Pages.BYTES);
    fields = Arrays.copyOf(component.fields, component.component.fields().size());
  }

  /** Adds the index of each changed entity, apart from those that gained the component. */
  void find(BitSet added) {
    if (component.home == ComponentSlot.Home.COLD) {
      for (FieldSlot field : fields) {
        findByIndex(field, added);
      }
      return;
    }
    for (int i = 0; i < holders.tableCount() && fields.length > 0; i++) {
      Table table = holders.table(i);
      for (int first = 0, size = table.size(live); first < size; first += Table.ROWS) {
        int end = Math.min(size, first + Table.ROWS);
        // A row that moved may hold the very value of the row that it replaced.
        findInColumn(table, table.handleAddress(first), Long.BYTES, first, end, added);
        for (FieldSlot field : fields) {
          findInColumn(
              table,
              field.column(table.chunkId(first / Table.ROWS)),
              field.bytes,
              first,
              end,
              added);
        }
      }
    }
  }

  private void findByIndex(FieldSlot field, BitSet added) {
    for (int first = 0; first < field.byIndex.capacity(); first += Pages.BYTES / field.bytes) {
      long page = field.byIndex.address(first);
      for (int at = firstDifference(page); at >= 0; at = nextDifference(page, at, field.bytes)) {
        int index = first + at / field.bytes;
        if (component.side.read(live, index) != 0 && !added.get(index)) {
          found.set(index);
        }
      }
    }
  }

  private void findInColumn(
      Table table, long column, int bytes, int firstRow, int end, BitSet added) {
    for (int first = firstRow; first < end; first += Pages.BYTES / bytes) {
      long page = column + (long) bytes * (first - firstRow);
      for (int at = firstDifference(page);
          at >= 0 && first + at / bytes < end;
          at = nextDifference(page, at, bytes)) {
        int row = first + at / bytes;
        long entity = live.read(table.handleAddress(row), Long.BYTES);
        int index = Entity.index(entity);
        if (!found.get(index)
            && !added.get(index)
            && (base.read(table.handleAddress(row), Long.BYTES) == entity
                || differs(entity, table.location(row)))) {
          found.set(index);
        }
      }
    }
  }

  private boolean differs(long entity, int location) {
    int earlier = storage.directory.locate(base, entity);
    for (FieldSlot field : fields) {
      if (storage.cells.read(live, entity, location, field, field.bytes)
          != storage.cells.read(base, entity, earlier, field, field.bytes)) {
        return true;
      }
    }
    return false;
  }

  private int firstDifference(long page) {
    if (!storage.store.isMarked(Pages.page(page))) {
      return -1;
    }
    base.copy(Pages.page(page), before, 0);
    return nextDifference(page, -1, 1);
  }

  /** The first differing byte after the value that holds the byte {@code previous}, or -1. */
  private int nextDifference(long page, int previous, int bytes) {
    int from = (previous & -bytes) + bytes;
    long start = live.offset(page);
    long skipped =
        MemorySegment.mismatch(
            before, from, Pages.BYTES, live.slab(page), start + from, start + Pages.BYTES);
    return skipped < 0 ? -1 : from + (int) skipped;
  }
}
