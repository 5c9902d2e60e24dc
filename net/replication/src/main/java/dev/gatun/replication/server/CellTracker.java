package dev.gatun.replication.server;

/** Keeps each row in its cell, and tells the cells' updates and history what becomes of it. */
final class CellTracker {
  private final EncodedRows rows;
  private final InterestCells cells;
  private final CellUpdates updates;
  private final CellHistory cellHistory;

  CellTracker(EncodedRows rows, InterestCells cells, CellUpdates updates, CellHistory cellHistory) {
    this.rows = rows;
    this.cells = cells;
    this.updates = updates;
    this.cellHistory = cellHistory;
  }

  /** Logs a row that was just encoded, and returns whether it changed its place or its audience. */
  boolean place(EntityBatch batch, int i, int cell, int team, int hiddenFrom, long tick) {
    int row = batch.rows[i];
    // Some clients would get other groups, so all are given the entity anew.
    boolean anew =
        batch.present[i] != batch.presentBefore[i]
            || team != rows.team(row)
            || hiddenFrom != rows.get(row, EncodedRows.HIDDEN_FROM);
    if (anew || cell != rows.get(row, EncodedRows.CELL)) {
      move(row, batch.changes[i], cell, anew);
      rows.setTeam(row, team);
      rows.set(row, EncodedRows.HIDDEN_FROM, hiddenFrom);
      rows.set(row, EncodedRows.PLACED, (int) tick);
      return true;
    }
    if (batch.changes[i] != 0 && isHeld(cell)) {
      update(row, batch.changes[i], cell, hiddenFrom != 0);
    }
    return false;
  }

  private void move(int row, int changes, int cell, boolean anew) {
    if (isHeld(cell)) {
      updates.addNote(
          cell, row, changes, anew ? InterestCells.NONE : rows.get(row, EncodedRows.CELL));
    }
    depart(row, anew ? InterestCells.NONE : cell);
    cells.move(row, cell);
  }

  private void update(int row, int changes, int cell, boolean isHidden) {
    int restricted = isHidden ? changes : changes & rows.shape(row).encoding.teamGroups;
    if (restricted != changes) {
      updates.addUpdate(cell, row, changes & ~restricted);
    }
    if (restricted != 0) {
      updates.addNote(cell, row, restricted, cell);
    }
  }

  /** Takes a loose row from every client, and frees it. */
  void free(int row) {
    depart(row, InterestCells.NONE);
    cells.move(row, InterestCells.NONE);
    rows.remove(row);
  }

  private void depart(int row, int to) {
    int cell = rows.get(row, EncodedRows.CELL);
    if (isHeld(cell)) {
      cellHistory.addDeparture(
          cell,
          InterestCells.visibleTo(rows.get(row, EncodedRows.HIDDEN_FROM)),
          rows.get(row, EncodedRows.ID),
          rows.get(row, EncodedRows.PLACED),
          to);
      updates.flag(cell);
    }
  }

  private boolean isHeld(int cell) {
    return cell != InterestCells.NONE && cells.holders[cell] > 0;
  }
}
