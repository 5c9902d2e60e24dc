package dev.gatun.replication.server;

/** Keeps each row in its cell, and tells the cells' news and traces what becomes of it. */
final class Ledger {
  private final EncodedRows rows;
  private final Cells cells;
  private final News news;
  private final Traces traces;

  Ledger(EncodedRows rows, Cells cells, News news, Traces traces) {
    this.rows = rows;
    this.cells = cells;
    this.news = news;
    this.traces = traces;
  }

  /** Logs a row that was just encoded, and returns whether it changed its place or its audience. */
  boolean place(Batch batch, int i, int cell, int team, int hiddenFrom, long tick) {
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
      news.addNote(cell, row, changes, anew ? Cells.NONE : rows.get(row, EncodedRows.CELL));
    }
    depart(row, anew ? Cells.NONE : cell);
    cells.move(row, cell);
  }

  private void update(int row, int changes, int cell, boolean isHidden) {
    int restricted = isHidden ? changes : changes & rows.shape(row).sheet.teamGroups;
    if (restricted != changes) {
      news.addUpdate(cell, row, changes & ~restricted);
    }
    if (restricted != 0) {
      news.addNote(cell, row, restricted, cell);
    }
  }

  /** Takes a loose row from every client, and frees it. */
  void free(int row) {
    depart(row, Cells.NONE);
    cells.move(row, Cells.NONE);
    rows.remove(row);
  }

  private void depart(int row, int to) {
    int cell = rows.get(row, EncodedRows.CELL);
    if (isHeld(cell)) {
      traces.addDeparture(
          cell,
          Cells.seers(rows.get(row, EncodedRows.HIDDEN_FROM)),
          rows.get(row, EncodedRows.ID),
          rows.get(row, EncodedRows.PLACED),
          to);
      news.flag(cell);
    }
  }

  private boolean isHeld(int cell) {
    return cell != Cells.NONE && cells.holders[cell] > 0;
  }
}
