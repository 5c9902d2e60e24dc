package dev.gatun.ecs.storage;

import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import org.jspecify.annotations.Nullable;

/** The owner of the pages of one column of a table. A page's first element is a row's location. */
public final class TableColumn {
  public final Table table;

  /** Null for the handles. */
  public final @Nullable FieldSlot field;

  public final int bytes;

  /**
   * Whether a rerun may leave its live pages behind. The engine reads handles, lists, relations and
   * watched components unannounced, and a page of a narrow column spans several runs.
   */
  private final boolean mayLag;

  TableColumn(Table table, @Nullable FieldSlot field) {
    this.table = table;
    this.field = field;
    bytes = field == null ? Long.BYTES : field.bytes;
    mayLag =
        field != null
            && bytes >= Integer.BYTES
            && !(field.field instanceof GrowingField)
            && !field.isIndexed
            && field.component.watch == null;
  }

  /**
   * Takes the pages of this column in one chunk.
   *
   * @param firstNumber the first page's number in its table, whatever the layout, for the hash
   */
  void own(PageStore store, long address, int chunk, long tableKey, long firstNumber) {
    if (field != null) {
      field.setColumn(chunk, address);
    }
    for (int i = 0; i < bytes; i++) {
      int page = Pages.page(address) + i;
      int first = Directory.location(chunk, i * Pages.BYTES / bytes);
      store.setOwner(page, this, first);
      if (field == null || !field.isPlace) {
        store.setKey(page, SplitMix.key(tableKey, firstNumber + i));
      }
      if (mayLag) {
        store.lagging().allow(page, first / Table.SHORT_RUN_ROWS);
      }
      // A page of a narrow column spans several runs, which threads may write at once.
      if (field != null && (field.component.isLookedUp || bytes < Integer.BYTES)) {
        store.base().pin(page);
      }
    }
  }
}
