package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.access.GatheredRows;
import dev.gatun.ecs.area.AreaRows;
import dev.gatun.ecs.area.PredictedEntities;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.buffer.LongList;
import java.util.function.Consumer;

/**
 * A chunk system's runs in a partial tick. A culled table's predicted rows are joined into runs
 * that end where ordinary ones do, so that threads share no more pages than in a whole tick.
 *
 * <pre>
 * run  | table | whether it is gathered | first row, or its number among the predicted | end |
 * </pre>
 */
final class AreaRuns {
  private static final int GATHERED = 1;
  private static final int FIRST = 2;
  private static final int END = 3;
  private static final int STRIDE = 4;
  private static final int RUN_ROWS = Table.SHORT_RUN_ROWS;

  private final Storage storage;
  private final PredictedEntities predicted;
  private final QueryMatch match;
  private final LongList runs;

  AreaRuns(TickState tick, QueryMatch match) {
    storage = tick.storage;
    predicted = tick.predicted;
    this.match = match;
    runs = storage.buffers.newList();
  }

  /** Cuts the runs, and returns their number. */
  int prepare() {
    runs.clear();
    for (int i = 0; i < match.tableCount(); i++) {
      Table table = match.table(i);
      if (predicted.rows().culls(table)) {
        cutPredicted(table);
      } else {
        int size = table.size(storage.store.live());
        for (int first = 0; first < size; first += Table.runRows(size)) {
          add(table, false, first, Math.min(size, first + Table.runRows(size)));
        }
      }
    }
    return runs.size() / STRIDE;
  }

  private void cutPredicted(Table table) {
    AreaRows rows = predicted.rows();
    for (int first = rows.first(table), last = rows.end(table), end; first < last; first = end) {
      end = Math.min(last, first + RUN_ROWS);
      while (end < last && rows.location(end) / RUN_ROWS == rows.location(end - 1) / RUN_ROWS) {
        end++;
      }
      int row = storage.tables.tableRow(rows.location(first));
      // Where the area holds a whole run, it needs no copying.
      if (row % RUN_ROWS == 0
          && end - first <= RUN_ROWS
          && storage.tables.tableRow(rows.location(end - 1)) == row + (end - first) - 1) {
        add(table, false, row, row + end - first);
      } else {
        add(table, true, first, end);
      }
    }
  }

  private void add(Table table, boolean gathered, int first, int end) {
    runs.accept(table.id);
    runs.accept(gathered ? 1 : 0);
    runs.accept(first);
    runs.accept(end);
  }

  /** Shows a lane's chunk the runs from {@code from} up to {@code to}. */
  void visit(LaneChunk chunk, int from, int to, Consumer<? super Chunk> action) {
    for (int at = from * STRIDE; at < to * STRIDE; at += STRIDE) {
      Table table = storage.tables.table((int) runs.get(at));
      int first = (int) runs.get(at + FIRST);
      int end = (int) runs.get(at + END);
      if (runs.get(at + GATHERED) == 0) {
        chunk.visit(match, table, first, end, action);
      } else {
        GatheredRows rows = chunk.rowsToGather();
        rows.list(predicted.rows(), match, table, first, end);
        chunk.visit(match, rows, action);
      }
    }
  }
}
