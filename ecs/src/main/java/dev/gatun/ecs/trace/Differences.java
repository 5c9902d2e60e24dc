package dev.gatun.ecs.trace;

import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.spatial.GridIndex;
import dev.gatun.ecs.storage.IndexedColumn;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.storage.TableColumn;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.Divergence;
import dev.gatun.memory.page.Pages;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Says what the pages in which two timelines differ mean for the systems of the next tick. */
public final class Differences {
  private final Storage storage;
  private final Divergence outdated;
  private final DifferingEntities entities;
  private final RunMarks marks;
  private final IntPredicate pageDiffers;
  private final IntPredicate isMarkedAlready = this::isMarkedAlready;
  private final IntConsumer noteDifference = this::noteDifference;
  private long singletons;
  private long changes;
  private long commands;
  private boolean anyCells;
  private boolean entitiesKnown;

  public Differences(Storage storage, RunMarks marks, List<GridIndex> grids) {
    this.marks = marks;
    this.storage = storage;
    outdated = storage.store.divergence();
    entities = new DifferingEntities(storage, grids);
    pageDiffers = outdated::differs;
  }

  /** Whether a difference in a page of this owner can reach any system. */
  static boolean matters(@Nullable Object owner) {
    return owner instanceof TableColumn
        || (owner instanceof IndexedColumn column && column.role() != IndexedColumn.Role.UNSEEN);
  }

  /**
   * Marks the runs whose own rows differ, and notes what else does.
   *
   * @param correctedSeats the {@link RunReads#seatBit} of each command that differs
   */
  public void find(long correctedSeats) {
    commands = correctedSeats;
    singletons = 0;
    changes = 0;
    anyCells = false;
    entitiesKnown = false;
    outdated.compare(isMarkedAlready, noteDifference);
  }

  private boolean isMarkedAlready(int page) {
    return storage.store.owner(page) instanceof TableColumn column
        && column.bytes * RunMarks.BLOCK_ROWS >= Pages.BYTES
        && marks.isMarked(storage.store.firstElement(page));
  }

  private void noteDifference(int page) {
    Object owner = storage.store.owner(page);
    if (owner instanceof IndexedColumn column) {
      findIn(page, column);
    } else if (owner instanceof TableColumn column) {
      int blockBytes = RunMarks.BLOCK_ROWS * column.bytes;
      for (int at = outdated.nextDifference(page, 0);
          at >= 0;
          at = outdated.nextDifference(page, (at | (blockBytes - 1)) + 1)) {
        markRow(storage.store.firstElement(page) + at / column.bytes);
      }
    }
  }

  private void markRow(int location) {
    long handle = storage.tables.at(location).handleAddress(storage.tables.tableRow(location));
    boolean sameEntity =
        outdated.read(handle, Long.BYTES) == storage.store.live().read(handle, Long.BYTES);
    marks.mark(location, RerunCounts.NO_SYSTEM, sameEntity ? Cause.OWN_VALUES : Cause.STRUCTURE);
  }

  private void findIn(int page, IndexedColumn column) {
    if (column.role() == IndexedColumn.Role.CELLS) {
      anyCells = true;
    } else if (column.role() == IndexedColumn.Role.CHANGES) {
      changes |= 1L << column.component().id;
    } else if (column.role() != IndexedColumn.Role.SOURCES
        && !column.equals(storage.directory.networkIds())) {
      int bytes = column.bytes();
      for (int at = outdated.nextDifference(page, 0);
          at >= 0;
          at = outdated.nextDifference(page, (at | (bytes - 1)) + 1)) {
        int element = storage.store.firstElement(page) + at / bytes;
        if (column.role() == IndexedColumn.Role.SINGLETON) {
          singletons |= 1L << column.component().fields[element].ordinal;
        } else if (column.role() == IndexedColumn.Role.TABLE_SIZES) {
          markIfCutOtherwise(storage.tables.table(element));
        } else if (storage.directory.locationAt(element) != 0) {
          markRow(storage.directory.locationAt(element));
        }
      }
    }
  }

  private void markIfCutOtherwise(Table table) {
    int size = table.size(storage.store.live());
    if (Table.runRows(size) != Table.runRows(table.size(outdated))) {
      for (int row = 0; row < size; row += RunMarks.BLOCK_ROWS) {
        marks.mark(table.location(row), RerunCounts.NO_SYSTEM, Cause.STRUCTURE);
      }
    }
  }

  /**
   * How a difference reaches a traced run through what it read, or null if none does.
   *
   * @param lookedUp the {@link #lookupMask} of the run's system
   */
  public @Nullable Cause reach(LongList runs, int run, int lookedUp) {
    if ((runs.get(run + TracedRun.FLAGS) & TracedRun.UNTRACED) != 0) {
      return Cause.UNTRACED;
    }
    if ((runs.get(run + TracedRun.COMMANDS) & commands) != 0) {
      return Cause.COMMAND;
    }
    if ((runs.get(run + TracedRun.SINGLETONS) & singletons) != 0
        || (anyCells && TracedRun.readCells(runs, run, pageDiffers))) {
      return Cause.SINGLETON;
    }
    if ((runs.get(run + TracedRun.CHANGES) & changes) != 0) {
      return Cause.CHANGES;
    }
    if (runs.get(run + TracedRun.READS) == 0 || outdated.size() == 0) {
      return null;
    }
    if (!entitiesKnown) {
      entities.find();
      entitiesKnown = true;
    }
    return entities.reach(runs, run, lookedUp);
  }

  /** Stands for the components that a system looks up. */
  public int lookupMask(List<Component<?>> lookedUp) {
    return lookedUp.stream()
        .mapToInt(component -> DifferingEntities.bit(storage.schema.slot(component)))
        .reduce(DifferingEntities.IDENTITY, (a, b) -> a | b);
  }
}
