package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;

/** The tables that match a query, ordered by their sorted component ids and never by age. */
public final class QueryMatch {
  static final Comparator<Table> ORDER = (a, b) -> Arrays.compare(a.componentIds, b.componentIds);

  private final Query query;
  private final PageMap live;
  private final List<ComponentSlot> required;
  private final List<ComponentSlot> excluded;
  private final ComponentSlot[] coldRequired;
  private final ComponentSlot[] coldExcluded;
  private final boolean[] named;
  private final List<Table> tables = new ArrayList<>();

  QueryMatch(Query query, Schema schema, PageMap live) {
    this.live = live;
    this.query = query;
    required = query.requiredTerms().stream().map(schema::slot).toList();
    excluded = query.excludedTerms().stream().map(schema::slot).toList();
    coldRequired = required.stream().filter(QueryMatch::isCold).toArray(ComponentSlot[]::new);
    coldExcluded = excluded.stream().filter(QueryMatch::isCold).toArray(ComponentSlot[]::new);
    named = new boolean[schema.componentCount()];
    for (int id = 0; id < named.length; id++) {
      // No query can name these, so the permit alone decides.
      named[id] =
          schema.component(id).home == ComponentSlot.Home.VOLATILE
              || schema.component(id).component.isSingleton();
    }
    required.forEach(slot -> named[slot.id] = true);
    query.optionalTerms().forEach(component -> named[schema.slot(component).id] = true);
  }

  void offer(Table table) {
    if (required.stream().allMatch(slot -> isCold(slot) || table.has(slot.id))
        && excluded.stream().noneMatch(slot -> table.has(slot.id))) {
      tables.add(-1 - Collections.binarySearch(tables, table, ORDER), table);
    }
  }

  public int tableCount() {
    return tables.size();
  }

  public Table table(int index) {
    return tables.get(index);
  }

  public boolean contains(Table table) {
    return Collections.binarySearch(tables, table, ORDER) >= 0;
  }

  /** Whether the query gives access to the component. */
  public boolean offers(ComponentSlot component) {
    return named[component.id];
  }

  public boolean hasColdTerms() {
    return coldRequired.length + coldExcluded.length > 0;
  }

  /**
   * Whether any entity may have gained or lost the component of a cold term after this revision.
   */
  public boolean coldTermsChangedSince(long revision) {
    boolean changed = false;
    for (ComponentSlot slot : coldRequired) {
      changed |= slot.side.changedSince(revision);
    }
    for (ComponentSlot slot : coldExcluded) {
      changed |= slot.side.changedSince(revision);
    }
    return changed;
  }

  /** Whether a row of a matching table also passes the cold terms. */
  public boolean accepts(PageReader state, Table table, int row) {
    if (!hasColdTerms()) {
      return true;
    }
    int index = Entity.index(state.read(table.handleAddress(row), Long.BYTES));
    for (ComponentSlot slot : coldRequired) {
      if (slot.side.read(state, index) == 0) {
        return false;
      }
    }
    for (ComponentSlot slot : coldExcluded) {
      if (slot.side.read(state, index) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Sets bit n if row {@code from + n} passes the cold terms, for rows of one chunk. */
  public void accept(PageReader state, Table table, int from, int rows, RowMask accepted) {
    for (int first = 0; first < rows; first += Long.SIZE) {
      int count = Math.min(Long.SIZE, rows - first);
      long passed = 0;
      if (state == live) {
        passed = acceptLive(table.handleAddress(from + first), count);
      } else {
        for (int i = 0; i < count; i++) {
          passed |= accepts(state, table, from + first + i) ? 1L << i : 0;
        }
      }
      accepted.words[first / Long.SIZE] = passed;
    }
  }

  private long acceptLive(long handles, int count) {
    long passed = -1;
    for (ComponentSlot slot : coldRequired) {
      passed &= slot.side.liveFlags(live.slab(handles), live.offset(handles), count);
    }
    for (ComponentSlot slot : coldExcluded) {
      passed &= ~slot.side.liveFlags(live.slab(handles), live.offset(handles), count);
    }
    return passed;
  }

  public int runCount(PageReader state) {
    int runs = 0;
    for (int i = 0; i < tables.size(); i++) {
      int size = tables.get(i).size(state);
      runs += Math.ceilDiv(size, Table.runRows(size));
    }
    return runs;
  }

  public int count(PageReader state) {
    int count = 0;
    for (int i = 0; i < tables.size(); i++) {
      int size = tables.get(i).size(state);
      count += size;
      for (int row = 0; hasColdTerms() && row < size; row++) {
        count -= accepts(state, tables.get(i), row) ? 0 : 1;
      }
    }
    return count;
  }

  public void forEach(PageReader state, LongConsumer action) {
    for (int i = 0; i < tables.size(); i++) {
      Table table = tables.get(i);
      for (int row = 0, size = table.size(state); row < size; row++) {
        if (accepts(state, table, row)) {
          action.accept(state.read(table.handleAddress(row), Long.BYTES));
        }
      }
    }
  }

  private static boolean isCold(ComponentSlot slot) {
    return slot.home == ComponentSlot.Home.COLD;
  }

  @Override
  public String toString() {
    return query.toString();
  }
}
