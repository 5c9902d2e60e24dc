package dev.gatun.ecs.access;

import dev.gatun.ecs.Changes;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.storage.ChangeWatch;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageReader;

/** One view's access to the changes of one component. */
public final class ChangesView implements Changes {
  private final Storage storage;
  private final ComponentSlot component;
  private final ChangeWatch watch;
  private final PageReader state;
  private final Permit permit;
  private final Entities added;
  private final Entities changed;
  private final Removed removed;

  ChangesView(Storage storage, ComponentSlot component, PageReader state, Permit permit) {
    ChangeWatch found = component.watch();
    if (found == null) {
      throw new IllegalArgumentException(
          "The changes of " + component + " are not kept. Add it to watches(...) of a system.");
    }
    this.storage = storage;
    this.component = component;
    this.watch = found;
    this.state = state;
    this.permit = permit;
    added = new Listed(watch.added);
    changed = new Listed(watch.changed);
    removed = new LastValues();
  }

  @Override
  public Entities added() {
    return added;
  }

  @Override
  public Entities changed() {
    return changed;
  }

  @Override
  public Removed removed() {
    return removed;
  }

  public sealed class Listed implements Entities {
    private final ChangeWatch.Handles handles;

    Listed(ChangeWatch.Handles handles) {
      this.handles = handles;
    }

    @Override
    public final int size() {
      permit.requireOpen();
      return handles.size(state);
    }

    @Override
    public final long entity(int row) {
      return handles.get(state, checkRow(row));
    }

    @Override
    public int rowOf(long entity) {
      if (this instanceof Removed) {
        return Entities.super.rowOf(entity); // Only the other lists are sorted by index.
      }
      for (int low = 0, high = size() - 1; low <= high; ) {
        int row = (low + high) >>> 1;
        long found = handles.get(state, row);
        if (Entity.index(found) == Entity.index(entity)) {
          return found == entity ? row : -1;
        } else if (Entity.index(found) < Entity.index(entity)) {
          low = row + 1;
        } else {
          high = row - 1;
        }
      }
      return -1;
    }

    final int checkRow(int row) {
      if (row < 0 || row >= size()) {
        throw new IndexOutOfBoundsException(
            "These changes of "
                + component
                + " have "
                + size()
                + " rows, so none is number "
                + row
                + ".");
      }
      return row;
    }
  }

  public final class LastValues extends Listed implements Removed, ViewSource {
    LastValues() {
      super(watch.removed);
    }

    @Override
    public HeldViews views() {
      return permit.views;
    }

    @Override
    public long bits(int row, Field field) {
      return state.read(watch.lastValue(slot(field), checkRow(row)), field.bytes());
    }

    @Override
    public ListView read(int row, ListField field) {
      return items(row, field);
    }

    @Override
    public Text read(int row, TextField field) {
      return items(row, field).text();
    }

    private ItemList items(int row, Field field) {
      FieldSlot list = slot(field);
      return permit.lists().readRemoved(state, watch.lastValue(list.place(), checkRow(row)), list);
    }

    private FieldSlot slot(Field field) {
      FieldSlot slot = storage.schema.slot(field);
      if (!slot.component.equals(component)) {
        throw new IllegalArgumentException(
            field
                + " is not a field of the removed "
                + component
                + ". Watch its own component too.");
      }
      return slot;
    }
  }
}
