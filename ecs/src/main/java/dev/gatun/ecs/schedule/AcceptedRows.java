package dev.gatun.ecs.schedule;

import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.RowMask;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.Pages;
import dev.gatun.memory.page.Revisions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of each run pass a chunk system's cold terms. An answer is kept until the run's
 * handles or who has those components change. Each run is asked about by one thread at a time.
 */
final class AcceptedRows {
  private static final class Answer {
    final RowMask mask = new RowMask();
    long revision = -1;
    int rows;
  }

  private final Storage storage;
  private final QueryMatch match;

  /** By the first location of a run, in steps of the shortest run. */
  private @Nullable Answer[] answers = new Answer[0];

  private long termsRevision;

  AcceptedRows(Storage storage, QueryMatch match) {
    this.storage = storage;
    this.match = match;
  }

  /** Precedes the system, on the stepping thread. */
  void prepare() {
    int runs = (int) (storage.tables.locationLimit() / Table.SHORT_RUN_ROWS);
    if (answers.length < runs) {
      answers = Arrays.copyOf(answers, 2 * runs);
    }
    if (match.coldTermsChangedSince(termsRevision)) {
      termsRevision = storage.store.revisions().current();
    }
  }

  RowMask of(Table table, int from, int rows) {
    int run = table.location(from) / Table.SHORT_RUN_ROWS;
    Answer answer = answers[run];
    if (answer == null) {
      answer = new Answer();
      answers[run] = answer;
    }
    Revisions revisions = storage.store.revisions();
    boolean stale = answer.revision < termsRevision || answer.rows != rows;
    for (int page = Pages.page(table.handleAddress(from));
        page <= Pages.page(table.handleAddress(from + rows - 1));
        page++) {
      stale |= revisions.changedSince(answer.revision, page);
    }
    if (stale) {
      match.accept(storage.store.live(), table, from, rows, answer.mask);
      answer.revision = revisions.current();
      answer.rows = rows;
    }
    return answer.mask;
  }
}
