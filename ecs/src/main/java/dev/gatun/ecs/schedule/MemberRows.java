package dev.gatun.ecs.schedule;

import dev.gatun.ecs.area.AreaRows;
import dev.gatun.ecs.area.PredictedEntities;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.spatial.GridIndex;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.PageMap;
import java.util.Arrays;

/**
 * The rows of a system that runs on each member of a grid: which they are, and their query order.
 */
final class MemberRows {
  static final int NONE = -1;

  final GridIndex grid;

  private final Storage storage;
  private final PredictedEntities predicted;
  private final QueryMatch match;
  private final FieldSlot[] written;

  /** By chunk: how many rows of the query come before it, or {@link #NONE}. */
  private int[] rowsBefore = new int[0];

  MemberRows(TickState tick, SystemDeclaration system, QueryMatch match, GridIndex grid) {
    storage = tick.storage;
    predicted = tick.predicted;
    this.match = match;
    this.grid = grid;
    written =
        system.writes().stream()
            .flatMap(type -> type.fields().stream())
            .filter(field -> !(field instanceof GrowingField))
            .map(storage.schema::slot)
            .toArray(FieldSlot[]::new);
  }

  /**
   * Builds the grid, and returns how many members it has. It marks all that the system may write,
   * since every thread will write in every page.
   */
  int prepare() {
    int chunks = (int) (storage.tables.locationLimit() / Table.ROWS);
    if (rowsBefore.length < chunks) {
      rowsBefore = new int[2 * chunks];
    }
    Arrays.fill(rowsBefore, NONE);
    AreaRows rows = predicted.rows();
    int before = 0;
    for (int i = 0; i < match.tableCount(); i++) {
      Table table = match.table(i);
      int size = grid.match().contains(table) ? table.size(storage.store.live()) : 0;
      for (int first = 0; first < size; first += Table.ROWS) {
        rowsBefore[table.chunkId(first / Table.ROWS)] = before + first;
        if (!rows.culls(table)) {
          mark(table.location(first), Math.min(Table.ROWS, size - first));
        }
      }
      if (size > 0 && rows.culls(table)) {
        for (int row = rows.first(table), end = rows.end(table); row < end; row++) {
          mark(rows.location(row), 1);
        }
      }
      before += size;
    }
    return before == 0 ? 0 : grid.buildNow();
  }

  private void mark(int location, int rows) {
    PageMap live = storage.store.live();
    for (FieldSlot field : written) {
      if (field.column(Directory.chunk(location)) == 0) {
        continue;
      }
      long address = EntityFields.address(field, location, field.bytes);
      if (rows == 1) {
        storage
            .store
            .base()
            .beforeWrite(address, field.bytes, live.slab(address), live.offset(address));
      } else {
        storage.store.base().beforeWrites(address, (long) field.bytes * rows);
      }
    }
  }

  /**
   * The place of a member's row in the order of the query, or {@link #NONE} if the system skips it.
   */
  int source(int location) {
    int before = rowsBefore[Directory.chunk(location)];
    return before == NONE
            || (match.hasColdTerms()
                && !match.accepts(
                    storage.store.live(),
                    storage.tables.at(location),
                    storage.tables.tableRow(location)))
        ? NONE
        : before + Directory.row(location);
  }
}
