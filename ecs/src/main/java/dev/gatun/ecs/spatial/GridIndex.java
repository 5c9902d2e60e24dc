package dev.gatun.ecs.spatial;

import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.area.PredictedEntities;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.worker.WorkerPool;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.Pages;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One world's index of a grid. It is built only as far as a tick's searches repay, going by their
 * number so far and in the last tick that had any. No result depends on how far that is. Any thread
 * of a running tick may ask for it.
 */
public final class GridIndex {
  /** Sorting costs about as much as this many scans of all members. */
  private static final int MAX_SCANS = 8;

  /** Gathering all columns in cell order pays from one search for this many members. */
  private static final int MEMBERS_PER_SEARCH = 16;

  /** How far the index is built. */
  enum Level {
    NOTHING,
    /** The coordinates are copied, so a search can scan them all. */
    LISTED,
    /** The members' numbers are sorted, so a search can fetch those nearby. */
    SORTED,
    /** All columns are stored in cell order. */
    GATHERED
  }

  final GridLayout layout;
  final int number;
  final QueryMatch match;
  final MemberReader reader;
  final CellTable cells;

  private final Storage storage;
  private final WorkerPool workers;
  private final boolean isLive;
  private final AtomicLong searches = new AtomicLong();

  /** At first enough for a sort, since scans are very slow until the JVM has compiled them. */
  private long expectedSearches = MAX_SCANS + 1;

  /** What this tick may use. */
  private volatile Level level = Level.NOTHING;

  /** What was built from the state of {@code builtRevision}. */
  private Level built = Level.NOTHING;

  private long builtRevision;
  private long builds;

  /**
   * Makes an empty index.
   *
   * @param number tells it from the world's other indices
   * @param isLive whether it shows the live state, and not the one that the tick began with
   */
  public GridIndex(
      SpatialGrid grid,
      int number,
      boolean isLive,
      Storage storage,
      PredictedEntities predicted,
      WorkerPool workers) {
    this.number = number;
    this.isLive = isLive;
    this.storage = storage;
    this.workers = workers;
    layout = new GridLayout(grid, storage);
    match = storage.tables.match(grid.members());
    reader = new MemberReader(layout, storage, predicted, match, isLive);
    cells = new CellTable(layout, reader, storage);
  }

  public boolean isLive() {
    return isLive;
  }

  public QueryMatch match() {
    return match;
  }

  /** How many times the members have been listed. */
  public long builds() {
    return builds;
  }

  /** Precedes each attempt at a tick. With {@code forget}, nothing is kept from earlier ones. */
  public void beginTick(boolean forget) {
    if (level != Level.NOTHING) {
      expectedSearches = searches.getAndSet(0);
      level = Level.NOTHING;
    }
    if (forget || isLive) {
      built = Level.NOTHING;
    }
  }

  /** Builds the whole index, which then no longer reads the tables, and returns its size. */
  public int buildNow() {
    buildTo(Level.GATHERED);
    return reader.count;
  }

  /** The members' locations in cell order, to be read after {@link #buildNow}. */
  public int[] sortedLocations() {
    return cells.sorted.columns[GridLayout.LOCATION];
  }

  /** Readies the index for one more search by a thread that has made {@code made} in this tick. */
  Level prepare(int made) {
    Level ready = level;
    if (ready == Level.GATHERED) {
      return ready;
    }
    if (ready == Level.NOTHING) {
      buildTo(Level.LISTED);
    }
    long count = Math.max(made, expectedSearches);
    if (count > MAX_SCANS) {
      buildTo(count > reader.count / MEMBERS_PER_SEARCH ? Level.GATHERED : Level.SORTED);
    }
    return level;
  }

  void addSearches(int count) {
    searches.addAndGet(count);
  }

  private void buildTo(Level wanted) {
    if (level.compareTo(wanted) >= 0) {
      return;
    }
    workers.beginJob();
    try {
      if (level == Level.NOTHING && (built == Level.NOTHING || mayHaveChanged())) {
        built = Level.NOTHING;
        reader.list(workers);
        builds++;
        builtRevision = storage.store.revisions().current();
        built = Level.LISTED;
      }
      if (built == Level.LISTED && wanted != Level.LISTED) {
        cells.sort(workers);
        built = Level.SORTED;
      }
      if (built == Level.SORTED && wanted == Level.GATHERED) {
        cells.gather(workers);
        built = Level.GATHERED;
      }
      level = built;
    } finally {
      workers.endJob();
    }
  }

  private boolean mayHaveChanged() {
    PageReader places = reader.places();
    boolean changed =
        match.hasColdTerms() || reader.leftOutAny || match.count(places) != reader.count;
    for (int i = 0; i < match.tableCount() && !changed; i++) {
      Table table = match.table(i);
      changed = reader.leavesOutSome(table);
      for (int ordinal = 0; ordinal * Table.ROWS < table.size(places) && !changed; ordinal++) {
        changed = changed(table.handleColumn(ordinal), Long.BYTES);
        for (FieldSlot field : layout.fields) {
          changed |= changed(field.column(table.chunkId(ordinal)), field.bytes);
        }
      }
    }
    return changed;
  }

  private boolean changed(long column, int pages) {
    boolean changed = false;
    for (int page = Pages.page(column); page < Pages.page(column) + pages; page++) {
      changed |= storage.store.revisions().changedSince(builtRevision, page);
    }
    return changed;
  }
}
