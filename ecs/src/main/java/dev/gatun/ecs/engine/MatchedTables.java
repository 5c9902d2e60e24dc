package dev.gatun.ecs.engine;

import dev.gatun.ecs.storage.QueryMatch;

/** The tables that match a query, in the order in which it visits them. It follows the world. */
public final class MatchedTables {
  private final StateReader state;
  private final QueryMatch match;

  MatchedTables(StateReader state, QueryMatch match) {
    this.state = state;
    this.match = match;
  }

  public int count() {
    return match.tableCount();
  }

  public int table(int index) {
    return match.table(index).id;
  }

  public boolean contains(int table) {
    return match.contains(state.storage.tables.table(table));
  }

  /** Whether the query may refuse some rows of these tables. */
  public boolean hasColdTerms() {
    return match.hasColdTerms();
  }

  public boolean accepts(int table, int row) {
    return match.accepts(state.pages, state.storage.tables.table(table), row);
  }
}
