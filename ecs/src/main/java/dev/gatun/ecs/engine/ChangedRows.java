package dev.gatun.ecs.engine;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.TableColumn;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.util.Arrays;

/**
 * Says which columns may have changed between two updates, for each group of {@link #GROUP_ROWS}
 * rows. It compares revisions and no values, and a restore counts as a change.
 */
public final class ChangedRows {
  /** As many as a page holds floats. A table's rows are grouped from its first. */
  public static final int GROUP_ROWS = Pages.WORDS;

  /** The flag of a group in which some row may hold another entity. */
  public static final int ENTITIES = 1 << 31;

  private final Storage storage;
  private final int[] flagsByField;
  private int[] flagsByGroup = new int[0];
  private long revision;

  public ChangedRows(StateReader world) {
    storage = world.storage;
    flagsByField = new int[storage.schema.fieldCount()];
  }

  /** Reports a change of this field's column by these flags. */
  public void watch(Field field, int flags) {
    flagsByField[storage.schema.slot(field).ordinal] |= flags;
  }

  /** Replaces the flags by those of the changes since the last update. */
  public void update() {
    int groups = (int) (storage.tables.locationLimit() / GROUP_ROWS);
    if (groups > flagsByGroup.length) {
      flagsByGroup = new int[2 * groups];
    }
    Arrays.fill(flagsByGroup, 0, groups, 0);
    PageStore store = storage.store;
    for (int page = store.revisions().nextChangedSince(revision, 0);
        page >= 0;
        page = store.revisions().nextChangedSince(revision, page + 1)) {
      if (store.owner(page) instanceof TableColumn column) {
        int flags = column.field == null ? ENTITIES : flagsByField[column.field.ordinal];
        int first = store.firstElement(page) / GROUP_ROWS;
        for (int group = 0; group * column.bytes < Float.BYTES; group++) {
          flagsByGroup[first + group] |= flags;
        }
      }
    }
    revision = store.revisions().current();
  }

  /** The flags of a location's group. */
  public int flagsAt(int location) {
    return flagsByGroup[location / GROUP_ROWS];
  }
}
